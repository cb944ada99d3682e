/* A goal's paths in one or two bits a cell, for 4 directions and no cell costs. detours.c has the
 * method. */
#ifndef HM_DETOURS_H
#define HM_DETOURS_H

#include "tiles.h"

/* A move adds up to two levels: one as a detour, and one against a lane. So three can be under
 * way at once, which this rounds up to a power of two. */
#define LEVELS_AHEAD 4

/* What the searches of one grid share. Arrays by tile have a row of slack at either end. */
struct flood {
    int32_t columns, tiles;
    bool has_lanes;
    uint64_t *open, *unseen;       /* by tile */
    uint64_t *seeds[LEVELS_AHEAD]; /* by tile: the cells where each level starts */
    int32_t *queues[LEVELS_AHEAD]; /* the tiles that have such seeds */
    uint32_t queue_mask;           /* the queues are rings, whose length is a power of two */
};

/* The cell that a search heads for. */
struct anchor {
    int32_t x, y;
    bool is_goal; /* then it heads away */
};

/* The two moves that keep to the lanes at a cell. The others cost two steps more. */
static inline unsigned lane_moves(int32_t x, int32_t y)
{
    return 1u << (HM_RIGHT + (y & 1)) | 1u << (HM_UP - (x & 1));
}

/* Sets `open` from the grid. */
void hm_flood_read_grid(struct flood *flood, const hm_grid *grid);

/* Finds the levels from one goal, up to `margin` past the anchor's. For each tile, `table` gets a
 * word of their lowest bits, and with lanes one of the next. Returns true only if it left no cell
 * out. */
bool hm_flood(struct flood *flood, struct targets goal, struct anchor anchor, int32_t margin,
              uint64_t *table);

/* For each direction d, bit d of `low` and `high` are the two bits of a number. */
struct by_direction {
    unsigned low, high;
};

/* One bit of the level of each of a cell's four neighbours. `own` gets the cell's, in every place.
 */
INLINE unsigned bits_around(const uint64_t *word, ptrdiff_t across, ptrdiff_t down, int32_t x,
                            int32_t y, unsigned *own)
{
    const unsigned column = (unsigned)x & 7, row = (unsigned)y & 7;
    const uint64_t right = word[column == 7 ? across : 0] >> (row * 8 + ((column + 1) & 7));
    const uint64_t left = word[column == 0 ? -across : 0] >> (row * 8 + ((column - 1) & 7));
    const uint64_t below = word[row == 7 ? down : 0] >> (((row + 1) & 7) * 8 + column);
    const uint64_t above = word[row == 0 ? -down : 0] >> (((row - 1) & 7) * 8 + column);
    *own = 0u - (unsigned)(word[0] >> (row * 8 + column) & 1);
    return (unsigned)((right & 1) | (left & 1) << 1 | (below & 1) << 2 | (above & 1) << 3);
}

/* How many levels each move from a cell stands for. The search made it the other way. */
INLINE struct by_direction move_weights(bool has_lanes, struct anchor anchor, int32_t x, int32_t y)
{
    const unsigned detour =
        (0u - anchor.is_goal) ^ (unsigned)((x < anchor.x) | (x > anchor.x) << 1 |
                                           (y < anchor.y) << 2 | (y > anchor.y) << 3);
    const unsigned against = has_lanes ? ~lane_moves(x, y) : 0;
    return (struct by_direction){detour ^ against, detour & against};
}

/* By how many detours each move from a cell is worse than the best: the neighbour's level, plus the
 * move's weight, less the cell's level. That is at most 2, so low bits are enough. */
INLINE struct by_direction move_losses(const struct flood *flood, bool has_lanes,
                                       const uint64_t *table, struct anchor anchor, int32_t x,
                                       int32_t y)
{
    const ptrdiff_t words = 1 + has_lanes, down = flood->columns * words;
    const uint64_t *word = table + (y >> 3) * down + (x >> 3) * words;
    const struct by_direction weight = move_weights(has_lanes, anchor, x, y);
    unsigned own_low, own_high;
    const unsigned low = bits_around(word, words, down, x, y, &own_low), sum = low ^ weight.low;
    if (!has_lanes)
        return (struct by_direction){sum ^ own_low, 0};
    const unsigned high = bits_around(word + 1, words, down, x, y, &own_high);
    const unsigned carry = low & weight.low, borrow = ~sum & own_low;
    return (struct by_direction){sum ^ own_low, high ^ weight.high ^ carry ^ own_high ^ borrow};
}

#endif
