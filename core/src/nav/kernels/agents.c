/* Moves agents on a grid by table look-up: each cell has a byte of open moves, and a policy picks
 * one. A batch takes all of its ticks at once, while its cells are in cache. */
#include "exclusive.h"
#include "kernels/terrain.h"

INLINE struct pixels place_of_cell(vi cell, int32_t stride)
{
    /* The quotient is right or one too large. */
    const vi row = floor_i(to_float(cell) * (1.0f / (float)stride) + 0.5f);
    const vi column = cell - row * stride, too_large = column >> 31;
    return (struct pixels){column + (too_large & stride), row + too_large};
}

/* Turns cells back into columns and rows. */
INLINE void store_cells(const struct crowd *crowd, size_t first, size_t count,
                        const struct walkers *walkers)
{
    const int32_t stride = crowd->grid->stride, outside = (int32_t)grid_cells(crowd->grid);
    int32_t *xs = crowd->x + first, *ys = crowd->y + first;
    for (size_t i = 0; i < count; i += LANES) {
        const vi cell = load_i(walkers->cell + i);
        const struct pixels at = place_of_cell(cell, stride);
        const vmask stays = equal_i(cell, splat_i(outside));
        store_some(xs + i, pick_i(stays, load_some(xs + i, count - i), at.x), count - i);
        store_some(ys + i, pick_i(stays, load_some(ys + i, count - i), at.y), count - i);
    }
}

/* Looks the agents' moves up in `table`, unless that is NULL because they are known. */
INLINE void take_tick(const hm_grid *grid, const uint8_t *table, hm_policy policy, uint32_t shift,
                      size_t count, struct walkers *walkers)
{
    const int32_t directions = grid->directions; /* which no store to the walkers can alias */
    if (table)
        fetch(walkers->moves, table, walkers->cell, count);
    for (size_t i = 0; i < count; i += LANES) {
        vi random = draws(policy) ? (vi)((vu)load_i(walkers->hash + i) >> shift) : splat_i(0);
        vi heading = reads_heading(policy) ? load_i(walkers->heading + i) : splat_i(0);
        vi moves = allowed_moves(policy, load_i(walkers->moves + i) & 0xff, heading);
        vi direction = choose(policy, directions, moves, random, heading);
        vmask stays = is_zero(moves);
        vi cell = load_i(walkers->cell + i);
        store_i(walkers->cell + i, pick_i(stays, cell, cell + lookup8(grid->offsets, direction)));
        if (policy == HM_POLICY_PERSISTENT)
            store_i(walkers->heading + i, pick_i(stays, heading, direction));
    }
}

/* Takes all the random ticks of one hash at once. An agent with a free block on every side cannot
 * be blocked in that many ticks, so it just adds up its draws. Returns whether enough agents were
 * in the open for this to save time. */
static bool KERNEL(skip_through_open)(const hm_grid *shared, size_t count, struct walkers *walkers)
{
    _Static_assert(TICKS_PER_HASH <= BLOCK, "a skip must stay within the next block");
    const hm_grid grid = *shared;
    const struct terrain terrain = terrain_of(grid.mask, NULL);
    LIST(int32_t, blocks);
    LIST(int32_t, clearances);
    LIST(int32_t, from_edge);
    for (size_t i = 0; i < count; i += LANES) {
        const struct pixels at = place_of_cell(load_i(walkers->cell + i), grid.stride);
        store_i(blocks + i, block_offset(&terrain, at));
        store_i(from_edge + i,
                min_i(min_i(at.x, grid.width - 1 - at.x), min_i(at.y, grid.height - 1 - at.y)));
    }
    fetch(clearances, terrain.clearance, blocks, count);

    int32_t offsets[8];
    for (int d = 0; d < 8; d++)
        offsets[d] = grid.offsets[d & (grid.directions - 1)];
    struct walkers near;
    LIST(int32_t, places);
    size_t near_count = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const vi cell = load_i(walkers->cell + i), hash = load_i(walkers->hash + i);
        const vmask open = both(less_i(splat_i(BLOCK), load_i(clearances + i) & 0xff),
                                less_i(splat_i(TICKS_PER_HASH - 1), load_i(from_edge + i)));
        vi end = cell;
        UNROLL(8)
        for (int tick = 0; tick < TICKS_PER_HASH; tick++)
            end += lookup8(offsets, hash >> 4 * tick);
        store_i(walkers->cell + i, pick_i(open, end, cell));
        const vmask is_near = without(first_lanes(count - i), open);
        append_i(near.cell + near_count, is_near, cell);
        append_i(near.hash + near_count, is_near, hash);
        near_count = list_lanes(places, near_count, is_near, i);
    }
    store_i(near.cell + near_count, splat_i(0));
    store_i(near.hash + near_count, splat_i(0));
    for (uint32_t tick = 0; tick < TICKS_PER_HASH; tick++)
        take_tick(&grid, grid.moves, HM_POLICY_RANDOM, 4 * tick, near_count, &near);
    for (size_t i = 0; i < near_count; i++)
        walkers->cell[places[i]] = near.cell[i];
    return 4 * near_count < 3 * count;
}

INLINE bool walk(const struct crowd *crowd, size_t first, size_t count, hm_policy policy,
                 size_t *pause)
{
    const hm_step_options options = crowd->options;
    const uint8_t *table = policy == HM_POLICY_CHASE ? options.flow->steps : crowd->grid->moves;
    struct walkers walkers;
    const bool all_valid = load_walkers(crowd, policy, table, first, count, &walkers);
    for (uint32_t tick = 0; tick < options.ticks; tick++) {
        const struct draw draw = draw_for(policy, options.first_tick + tick);
        if (draws(policy) && (tick == 0 || draw.shift == 0 || policy == HM_POLICY_UNIFORM))
            hash_walkers(&options, draw, first, count, &walkers);
        if (policy == HM_POLICY_RANDOM && draw.shift == 0 &&
            options.ticks - tick >= TICKS_PER_HASH && (*pause)-- == 0) {
            *pause = KERNEL(skip_through_open)(crowd->grid, count, &walkers) ? 0 : SKIP_PAUSE;
            tick += TICKS_PER_HASH - 1;
            continue;
        }
        take_tick(crowd->grid, tick > 0 ? table : NULL, policy, draw.shift, count, &walkers);
    }
    store_cells(crowd, first, count, &walkers);
    for (size_t i = 0; policy == HM_POLICY_PERSISTENT && i < count; i += LANES)
        store_some_bytes(crowd->heading + first + i, load_i(walkers.heading + i), count - i);
    return all_valid;
}

INLINE hm_status move_agents(const struct crowd *crowd, hm_policy policy)
{
    if (crowd->options.exclusive)
        return walk_in_turn(crowd, policy);
    bool all_valid = true;
    /* The mask's blocks say where a grid is open only if its cells are the mask's pixels. */
    size_t pause =
        LANES > 1 && crowd->grid->cell == 1 && crowd->grid->clearance == 0 ? 0 : SIZE_MAX;
    for (size_t first = 0; first < crowd->count; first += BATCH)
        all_valid &= walk(crowd, first, at_most_batch(crowd->count - first), policy, &pause);
    return all_valid ? HM_OK : HM_INVALID_ROWS;
}

hm_status KERNEL(agents)(const struct crowd *crowd)
{
    /* A constant policy gives each its own loops. */
    switch (crowd->options.policy) {
    case HM_POLICY_FIRST_FREE:
        return move_agents(crowd, HM_POLICY_FIRST_FREE);
    case HM_POLICY_RANDOM:
        return move_agents(crowd, HM_POLICY_RANDOM);
    case HM_POLICY_PERSISTENT:
        return move_agents(crowd, HM_POLICY_PERSISTENT);
    case HM_POLICY_UNIFORM:
        return move_agents(crowd, HM_POLICY_UNIFORM);
    case HM_POLICY_CHOSEN:
        return move_agents(crowd, HM_POLICY_CHOSEN);
    default:
        return move_agents(crowd, HM_POLICY_CHASE);
    }
}
