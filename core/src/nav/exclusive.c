/* Moves agents that may not share a cell. Each move depends on the one before, so vectors cannot
 * help: this file is compiled once, with one lane. */
#include "grid.h"
#include "kernels/policy.h"

/* Set in the caller's `exclusive` bytes, beside its own marks, where an agent stands. */
#define HELD 0x80

/* For an agent on a free cell. `random` is its draw for this tick. */
static void step_alone(const struct crowd *crowd, size_t agent, vi random)
{
    const hm_grid *grid = crowd->grid;
    const hm_policy policy = crowd->options.policy;
    const uint8_t *table = policy == HM_POLICY_CHASE ? crowd->options.flow->steps : grid->moves;
    uint8_t *place = &crowd->options.exclusive[crowd->y[agent] * grid->width + crowd->x[agent]];
    const vi heading = reads_heading(policy) ? crowd->heading[agent] : 0;
    int32_t moves =
        allowed_moves(policy, table[crowd->y[agent] * grid->stride + crowd->x[agent]], heading);
    for (int32_t rest = moves; rest; rest &= rest - 1) {
        int d = zeros_below((unsigned)rest);
        moves &= ~((place[direction_y[d] * grid->width + direction_x[d]] != 0) << d);
    }
    if (!moves)
        return;
    int32_t d = choose(policy, grid->directions, moves, random, heading);
    place[0] &= (uint8_t)~HELD;
    place[direction_y[d] * grid->width + direction_x[d]] = HELD;
    crowd->x[agent] += direction_x[d];
    crowd->y[agent] += direction_y[d];
    if (policy == HM_POLICY_PERSISTENT)
        crowd->heading[agent] = (uint8_t)d;
}

/* Says whether every agent stands on a free cell. */
static bool take_ticks(const struct crowd *crowd)
{
    const hm_step_options *options = &crowd->options;
    bool all_valid = true;
    for (size_t agent = 0; agent < crowd->count; agent++)
        all_valid &= grid_is_free(crowd->grid, crowd->x[agent], crowd->y[agent]);
    for (uint32_t tick = 0; tick < options->ticks; tick++) {
        const struct draw draw = draw_for(options->policy, options->first_tick + tick);
        const uint32_t key = tick_key(options->seed, draw.hash);
        for (size_t agent = 0; agent < crowd->count; agent++) {
            if (!all_valid && !grid_is_free(crowd->grid, crowd->x[agent], crowd->y[agent]))
                continue;
            vu number = options->first_agent + (uint32_t)agent;
            step_alone(crowd, agent, (vi)(hash_agents(number, key) >> draw.shift));
        }
    }
    return all_valid;
}

/* An agent's byte of `exclusive`, or NULL if it is outside the grid. */
static uint8_t *exclusive_byte(const struct crowd *crowd, size_t agent)
{
    int32_t x = crowd->x[agent], y = crowd->y[agent];
    if (x < 0 || y < 0 || x >= crowd->grid->width || y >= crowd->grid->height)
        return NULL;
    return &crowd->options.exclusive[y * crowd->grid->width + x];
}

/* Marks the agents' cells as held, up to the first that is held already. Returns how many. */
static size_t hold_cells(const struct crowd *crowd)
{
    for (size_t agent = 0; agent < crowd->count; agent++) {
        uint8_t *place = exclusive_byte(crowd, agent);
        if (place && *place & HELD)
            return agent;
        if (place)
            *place |= HELD;
    }
    return crowd->count;
}

hm_status hm_agents_exclusive(const struct crowd *crowd)
{
    size_t held = hold_cells(crowd);
    hm_status status = HM_BLOCKED;
    if (held == crowd->count)
        status = take_ticks(crowd) ? HM_OK : HM_INVALID_ROWS;
    for (size_t agent = 0; agent < held; agent++) {
        uint8_t *place = exclusive_byte(crowd, agent);
        if (place)
            *place &= (uint8_t)~HELD;
    }
    return status;
}
