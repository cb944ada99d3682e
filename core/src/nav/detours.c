/* Finds a goal's paths by detour numbers (Hadlock, "A shortest path algorithm for grid graphs",
 * Networks, 1977), a word of cells at a time.
 *
 * The search runs from the goal toward an *anchor*, where an agent stands. A path from the goal to
 * a cell, and on to the anchor as if there were no walls, is longer than the direct way by some
 * number of detours, of two steps each. The fewest is the cell's *level*. Steps toward the anchor
 * keep the level, so they are flooded together, and the search can stop soon after the anchor's
 * level, as A* would. A search for the whole grid has the goal for its anchor, and counts detours
 * on the way from it.
 *
 * Neighbours' levels are so close that their lowest bit says which moves are
 * best, or their lowest two with the tolls of lanes. */
#include "detours.h"

#include <stdlib.h>
#include <string.h>

#include "box.h"

/* For each direction, the cells from which the search goes that way at no toll. Agents walk its
 * paths backwards, so these are the lanes of the opposite direction. */
static const uint64_t toll_free[4] = {0xff00ff00ff00ff00u, 0x00ff00ff00ff00ffu, LEFT_COLUMN * 0x55,
                                      LEFT_COLUMN * 0xaa};

struct flooding {
    struct flood flood;
    struct anchor anchor;
    uint64_t *table;
    uint32_t ends[LEVELS_AHEAD]; /* of the queues */
};

void hm_flood_read_grid(struct flood *flood, const hm_grid *grid)
{
    memset(flood->open, 0, (size_t)flood->tiles * sizeof *flood->open);
    for (int32_t y = 0; y < grid->height; y++)
        for (int32_t x = 0; x < grid->width; x++)
            flood->open[(y >> 3) * flood->columns + (x >> 3)] |=
                (grid->moves[y * grid->stride + x] != 0) * cell_bit(x, y);
}

/* Moves cells one step within their tile. */
INLINE uint64_t step_within(uint64_t cells, int direction)
{
    return look_within(cells, opposite_direction(direction));
}

/* Moves the cells at a tile's edge one step, into the next tile. */
INLINE uint64_t step_across(uint64_t cells, int direction)
{
    return look_across(0, cells, -direction_x[direction]) |
           look_down(0, cells, -direction_y[direction]);
}

/* A tile enters a level's queue with its first seed. */
INLINE void sow(struct flooding *search, int32_t level, int32_t tile, uint64_t cells)
{
    const struct flood *flood = &search->flood;
    const int ring = level & (LEVELS_AHEAD - 1);
    const uint64_t old = flood->seeds[ring][tile];
    cells &= flood->unseen[tile];
    flood->seeds[ring][tile] = old | cells;
    flood->queues[ring][search->ends[ring] & flood->queue_mask] = tile;
    search->ends[ring] += (old == 0) & (cells != 0);
}

/* A tile's first `count` columns, or rows. */
INLINE uint64_t tile_columns(int32_t count)
{
    return LEFT_COLUMN * ((1u << clamp_int(count, 0, 8)) - 1);
}

INLINE uint64_t tile_rows(int32_t count)
{
    const int half = 4 * clamp_int(count, 0, 8);
    return ~(UINT64_MAX << half << half);
}

/* Floods a tile from its seeds, and sows the cells next to those that it reaches. */
INLINE void flood_tile(struct flooding *search, bool has_lanes, int32_t level, int32_t tile,
                       uint64_t cells)
{
    const struct flood *flood = &search->flood;
    const int32_t column = tile % flood->columns, x = search->anchor.x - column * 8;
    const int32_t y = search->anchor.y - tile / flood->columns * 8;
    /* For each direction, the cells from which that is no detour. */
    const uint64_t flip = search->anchor.is_goal ? UINT64_MAX : 0;
    const uint64_t direct[4] = {tile_columns(x) ^ flip, ~tile_columns(x + 1) ^ flip,
                                tile_rows(y) ^ flip, ~tile_rows(y + 1) ^ flip};
    const uint64_t unseen = flood->unseen[tile];
    uint64_t entries[4]; /* the cells that each direction enters without leaving the level */
    UNROLL(4)
    for (int d = 0; d < 4; d++)
        entries[d] = step_within(direct[d] & (has_lanes ? toll_free[d] : UINT64_MAX), d) & unseen;
    for (uint64_t before = 0; cells != before;) {
        before = cells;
        UNROLL(2)
        for (int turn = 0; turn < 2; turn++) {
            cells |= (cells << 1 & entries[HM_RIGHT]) | (cells >> 1 & entries[HM_LEFT]);
            cells |= (cells << 8 & entries[HM_DOWN]) | (cells >> 8 & entries[HM_UP]);
        }
    }
    flood->unseen[tile] = unseen & ~cells;
    for (int bit = 0; bit <= has_lanes; bit++)
        search->table[tile * (1 + has_lanes) + bit] |= level >> bit & 1 ? cells : 0;

    /* Tile -1 is slack, with no open cells. */
    const int32_t beyond[4] = {column + 1 < flood->columns ? tile + 1 : -1, column ? tile - 1 : -1,
                               tile + flood->columns, tile - flood->columns};
    uint64_t later[LEVELS_AHEAD] = {0};
    UNROLL(4)
    for (int d = 0; d < 4; d++) {
        const uint64_t untolled = has_lanes ? cells & toll_free[d] : cells,
                       tolled = cells ^ untolled;
        const int32_t onward = level + !(direct[d] & tile_edge(d));
        later[1] |= step_within(untolled, d);
        sow(search, onward, beyond[d], step_across(untolled, d));
        if (has_lanes) {
            later[1] |= step_within(tolled & direct[d], d);
            later[2] |= step_within(tolled, d);
            sow(search, onward + 1, beyond[d], step_across(tolled, d));
        }
    }
    for (int ahead = 1; ahead <= 1 + has_lanes; ahead++)
        sow(search, level + ahead, tile, later[ahead]);
}

INLINE bool flood_levels(struct flooding *search, bool has_lanes, int32_t margin)
{
    const struct flood *flood = &search->flood;
    const int32_t x = search->anchor.x, y = search->anchor.y;
    const uint64_t *anchor = &flood->unseen[(y >> 3) * flood->columns + (x >> 3)];
    for (int32_t level = 0, idle = 0; idle < LEVELS_AHEAD; level++) {
        const int ring = level & (LEVELS_AHEAD - 1);
        idle = search->ends[ring] ? 0 : idle + 1;
        for (uint32_t next = 0; next != search->ends[ring]; next++) {
            const int32_t tile = flood->queues[ring][next & flood->queue_mask];
            const uint64_t cells = flood->seeds[ring][tile] & flood->unseen[tile];
            flood->seeds[ring][tile] = 0;
            if (cells && margin >= 0)
                flood_tile(search, has_lanes, level, tile, cells);
        }
        search->ends[ring] = 0;
        margin -= !(*anchor & cell_bit(x, y));
    }
    return margin >= 0;
}

bool hm_flood(struct flood *flood, struct targets goal, struct anchor anchor, int32_t margin,
              uint64_t *table)
{
    struct flooding search = {*flood, anchor, table, {0}};
    const size_t bytes = (size_t)flood->tiles * sizeof *flood->open;
    memcpy(flood->unseen, flood->open, bytes);
    memset(table, 0, bytes << flood->has_lanes);
    /* A blocked goal stands on neighbours that are a step nearer to the anchor, or further. */
    const int32_t nearest = abs(*goal.x - anchor.x) + abs(*goal.y - anchor.y) - 1;
    for (uint32_t cell; next_target_cell(&goal, &cell);) {
        const int32_t x = (int32_t)cell % goal.grid->stride, y = (int32_t)cell / goal.grid->stride;
        const int32_t distance = abs(x - anchor.x) + abs(y - anchor.y);
        sow(&search, (distance - nearest) / 2, (y >> 3) * flood->columns + (x >> 3),
            cell_bit(x, y));
    }
    return flood->has_lanes ? flood_levels(&search, true, margin)
                            : flood_levels(&search, false, margin);
}
