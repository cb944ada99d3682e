/* What the kernels that move agents share: a batch of agents, and how it is loaded. */
#ifndef HM_WALKERS_H
#define HM_WALKERS_H

#include "nav/flow.h"
#include "policy.h"

/* A batch's agents, between ticks. */
struct walkers {
    LIST(int32_t, cell);
    LIST(int32_t, moves);
    LIST(int32_t, heading);
    LIST(uint32_t, hash);
};

/* Finds each agent's cell. An agent outside the grid gets the spare cell after the last, which has
 * no moves. */
INLINE void load_cells(const struct crowd *crowd, size_t first, size_t count,
                       struct walkers *walkers)
{
    const hm_grid grid = *crowd->grid;
    const int32_t *xs = crowd->x + first, *ys = crowd->y + first;
    for (size_t i = 0; i < count; i += LANES) {
        vi x = load_some(xs + i, count - i), y = load_some(ys + i, count - i);
        vi column = clamp_i(x, 0, grid.width - 1), row = clamp_i(y, 0, grid.height - 1);
        store_i(walkers->cell + i,
                pick_i(both(equal_i(x, column), equal_i(y, row)), row * grid.stride + column,
                       splat_i((int32_t)grid_cells(&grid))));
    }
}

/* Whether every agent stands on a free cell. A blocked cell has no moves, so only agents with none
 * need the test. */
INLINE bool all_stand_free(const struct crowd *crowd, size_t first, size_t count,
                           const struct walkers *walkers)
{
    LIST(int32_t, idle);
    size_t idle_count = 0;
    for (size_t i = 0; i < count; i += LANES) {
        vmask lanes = both(is_zero(load_i(walkers->moves + i) & 0xff), first_lanes(count - i));
        idle_count = list_lanes(idle, idle_count, lanes, i);
    }
    for (size_t i = 0; i < idle_count; i++) {
        size_t agent = first + (size_t)idle[i];
        if (!crowd->grid->moves[walkers->cell[idle[i]]] &&
            !hm_grid_is_free(crowd->grid, crowd->x[agent], crowd->y[agent]))
            return false;
    }
    return true;
}

/* Loads a batch, with its cells' moves from `table`. Says whether each stands on a free cell. */
INLINE bool load_walkers(const struct crowd *crowd, hm_policy policy, const uint8_t *table,
                         size_t first, size_t count, struct walkers *walkers)
{
    load_cells(crowd, first, count, walkers);
    fetch(walkers->moves, table, walkers->cell, count);
    store_i(walkers->heading + count, splat_i(0));
    for (size_t i = 0; reads_heading(policy) && i < count; i++)
        walkers->heading[i] = crowd->heading[first + i];
    return all_stand_free(crowd, first, count, walkers);
}

/* Gives each agent its hash for a draw. */
INLINE void hash_walkers(const hm_step_options *options, struct draw draw, size_t first,
                         size_t count, struct walkers *walkers)
{
    const uint32_t key = tick_key(options->seed, draw.hash);
    const uint32_t first_agent = options->first_agent + (uint32_t)first;
    for (size_t i = 0; i < count; i += LANES) {
        const vu agents = (vu)lane_numbers() + (first_agent + (uint32_t)i);
        store_i(walkers->hash + i, (vi)hash_agents(agents, key));
    }
}

#endif
