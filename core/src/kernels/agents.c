/* Moves agents on a grid. A batch takes all of its ticks while its cells are in cache. */
#include "grid.h"
#include "kernel.h"

/* One hash serves this many ticks of a policy that draws a direction, at a nibble each. */
#define TICKS_PER_HASH 8

INLINE uint32_t tick_key(uint64_t seed, uint64_t tick)
{
    uint64_t z = seed;
    for (int round = 0; round < 2; round++, z += tick * 0x9e3779b97f4a7c15u) {
        z = (z ^ z >> 32) * 0xd6e8feb86659fd93u;
        z = (z ^ z >> 32) * 0xd6e8feb86659fd93u;
    }
    return (uint32_t)((z ^ z >> 32) * 0xd6e8feb86659fd93u >> 32);
}

INLINE vu hash_agents(vu agents, uint32_t key)
{
    vu h = agents * 0x9e3779b9u ^ key;
    h = (h ^ h >> 16) * 0x21f0aaadu;
    h = (h ^ h >> 15) * 0x735a2d97u;
    return h ^ h >> 15;
}

INLINE bool draws(hm_policy policy)
{
    return policy != HM_POLICY_CHASE && policy != HM_POLICY_FIRST_FREE;
}

/* Where in the stream of hashes a tick's draw is. */
struct draw {
    uint64_t hash;
    uint32_t shift;
};

INLINE struct draw draw_for(hm_policy policy, uint64_t tick)
{
    if (policy == HM_POLICY_UNIFORM)
        return (struct draw){tick, 8};
    return (struct draw){tick / TICKS_PER_HASH, (uint32_t)(tick % TICKS_PER_HASH) * 4};
}

/* The direction that a policy takes among `moves`; anything where there are none. */
INLINE vi choose(hm_policy policy, int32_t directions, vi moves, vi random, vi heading)
{
    if (policy == HM_POLICY_UNIFORM) {
        vi skip = random * count_ones((vu)moves) >> 24;
        for (int32_t i = 0; i < directions - 1; i++)
            moves = pick_i(less_i(splat_i(i), skip), moves & (moves - 1), moves);
    }
    if (policy != HM_POLICY_RANDOM && policy != HM_POLICY_PERSISTENT)
        return trailing_zeros((vu)moves);
    vi drawn = random & (directions - 1);
    vi direction =
        (drawn + trailing_zeros((vu)((moves | moves << directions) >> drawn))) & (directions - 1);
    if (policy == HM_POLICY_PERSISTENT)
        direction = pick_i(is_odd(moves >> min_i(heading, splat_i(8))), heading, direction);
    return direction;
}

/* A batch's agents, between ticks. */
struct walkers {
    LIST(int32_t, cell);
    LIST(int32_t, moves);
    LIST(int32_t, heading);
    LIST(uint32_t, hash);
};

/* Finds each agent's cell. One that is outside waits past the last cell, where there are no moves.
 */
INLINE void enter(const struct crowd *crowd, size_t first, size_t count, struct walkers *walkers)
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

/* Turns cells back into columns and rows. */
INLINE void leave(const struct crowd *crowd, size_t first, size_t count,
                  const struct walkers *walkers)
{
    const int32_t stride = crowd->grid->stride, outside = (int32_t)grid_cells(crowd->grid);
    const float per_stride = 1.0f / (float)stride;
    int32_t *xs = crowd->x + first, *ys = crowd->y + first;
    for (size_t i = 0; i < count; i += LANES) {
        /* The quotient is right or one too large. */
        vi cell = load_i(walkers->cell + i), row = floor_i(to_float(cell) * per_stride + 0.5f);
        vi column = cell - row * stride, too_large = column >> 31;
        vmask stays = equal_i(cell, splat_i(outside));
        store_some(xs + i,
                   pick_i(stays, load_some(xs + i, count - i), column + (too_large & stride)),
                   count - i);
        store_some(ys + i, pick_i(stays, load_some(ys + i, count - i), row + too_large), count - i);
    }
}

/* Whether every agent stands on a free cell. Only one with no move to make may not. */
INLINE bool all_stand_free(const struct crowd *crowd, size_t first, size_t count,
                           const struct walkers *walkers)
{
    LIST(int32_t, idle);
    size_t idle_count = 0;
    for (size_t i = 0; i < count; i += LANES) {
        vmask lanes = both(is_zero(load_i(walkers->moves + i) & 0xff), first_lanes(count - i));
        append_i(idle + idle_count, lanes, lane_numbers() + (int32_t)i);
        idle_count += count_lanes(lanes);
    }
    for (size_t i = 0; i < idle_count; i++) {
        size_t agent = first + (size_t)idle[i];
        if (!crowd->grid->moves[walkers->cell[idle[i]]] &&
            !hm_grid_is_free(crowd->grid, crowd->x[agent], crowd->y[agent]))
            return false;
    }
    return true;
}

INLINE void take_tick(const hm_grid *grid, hm_policy policy, uint32_t shift, size_t count,
                      struct walkers *walkers)
{
    const int32_t directions = grid->directions;
    int32_t offsets[8];
    memcpy(offsets, grid->offsets, sizeof offsets);
    for (size_t i = 0; i < count; i += LANES) {
        vi moves = load_i(walkers->moves + i) & 0xff;
        vi random = draws(policy) ? (vi)((vu)load_i(walkers->hash + i) >> shift) : splat_i(0);
        vi heading = policy == HM_POLICY_PERSISTENT ? load_i(walkers->heading + i) : splat_i(0);
        vi direction = choose(policy, directions, moves, random, heading);
        vmask stays = is_zero(moves);
        vi cell = load_i(walkers->cell + i);
        store_i(walkers->cell + i, pick_i(stays, cell, cell + lookup8(offsets, direction)));
        if (policy == HM_POLICY_PERSISTENT)
            store_i(walkers->heading + i, pick_i(stays, heading, direction));
    }
}

INLINE bool walk(const struct crowd *crowd, size_t first, size_t count, hm_policy policy)
{
    const hm_step_options options = crowd->options;
    const uint8_t *table = policy == HM_POLICY_CHASE ? options.flow->steps : crowd->grid->moves;
    struct walkers walkers;
    enter(crowd, first, count, &walkers);
    fetch(walkers.moves, table, walkers.cell, count);
    const bool all_valid = all_stand_free(crowd, first, count, &walkers);
    if (policy == HM_POLICY_PERSISTENT) {
        store_i(walkers.heading + count, splat_i(0));
        for (size_t i = 0; i < count; i++)
            walkers.heading[i] = crowd->heading[first + i];
    }
    for (uint32_t tick = 0; tick < options.ticks; tick++) {
        const struct draw draw = draw_for(policy, options.first_tick + tick);
        if (draws(policy) && (tick == 0 || draw.shift == 0 || policy == HM_POLICY_UNIFORM)) {
            const uint32_t key = tick_key(options.seed, draw.hash);
            for (size_t i = 0; i < count; i += LANES) {
                vu agents = (vu)lane_numbers() + (options.first_agent + (uint32_t)(first + i));
                store_i(walkers.hash + i, (vi)hash_agents(agents, key));
            }
        }
        if (tick > 0)
            fetch(walkers.moves, table, walkers.cell, count);
        take_tick(crowd->grid, policy, draw.shift, count, &walkers);
    }
    leave(crowd, first, count, &walkers);
    for (size_t i = 0; policy == HM_POLICY_PERSISTENT && i < count; i += LANES)
        store_some_bytes(crowd->heading + first + i, load_i(walkers.heading + i), count - i);
    return all_valid;
}

bool KERNEL(agents)(const struct crowd *crowd)
{
    bool all_valid = true;
    for (size_t first = 0; first < crowd->count; first += BATCH) {
        size_t count = at_most_batch(crowd->count - first);
        /* A constant policy gives each its own loop. */
        switch (crowd->options.policy) {
        case HM_POLICY_FIRST_FREE:
            all_valid &= walk(crowd, first, count, HM_POLICY_FIRST_FREE);
            break;
        case HM_POLICY_RANDOM:
            all_valid &= walk(crowd, first, count, HM_POLICY_RANDOM);
            break;
        case HM_POLICY_PERSISTENT:
            all_valid &= walk(crowd, first, count, HM_POLICY_PERSISTENT);
            break;
        case HM_POLICY_UNIFORM:
            all_valid &= walk(crowd, first, count, HM_POLICY_UNIFORM);
            break;
        case HM_POLICY_CHASE:
            all_valid &= walk(crowd, first, count, HM_POLICY_CHASE);
            break;
        }
    }
    return all_valid;
}

/* For an agent on a free cell. `random` is its draw for this tick. */
INLINE void step_alone(const struct crowd *crowd, size_t agent, vi random)
{
    const hm_grid *grid = crowd->grid;
    const hm_policy policy = crowd->options.policy;
    const uint8_t *table = policy == HM_POLICY_CHASE ? crowd->options.flow->steps : grid->moves;
    uint8_t *place = &crowd->options.exclusive[crowd->y[agent] * grid->width + crowd->x[agent]];
    int32_t moves = table[crowd->y[agent] * grid->stride + crowd->x[agent]];
    for (int32_t rest = moves; rest; rest &= rest - 1) {
        int d = __builtin_ctz((unsigned)rest);
        moves &= ~((place[direction_y[d] * grid->width + direction_x[d]] != 0) << d);
    }
    if (!moves)
        return;
    vi heading = splat_i(policy == HM_POLICY_PERSISTENT ? crowd->heading[agent] : 0);
    int32_t d = LANE(choose(policy, grid->directions, splat_i(moves), random, heading), 0);
    place[0] = 0;
    place[direction_y[d] * grid->width + direction_x[d]] = 1;
    crowd->x[agent] += direction_x[d];
    crowd->y[agent] += direction_y[d];
    if (policy == HM_POLICY_PERSISTENT)
        crowd->heading[agent] = (uint8_t)d;
}

bool KERNEL(agents_exclusive)(const struct crowd *crowd)
{
    const hm_step_options *options = &crowd->options;
    bool all_valid = true;
    for (size_t agent = 0; agent < crowd->count; agent++)
        all_valid &= hm_grid_is_free(crowd->grid, crowd->x[agent], crowd->y[agent]);
    for (uint32_t tick = 0; tick < options->ticks; tick++) {
        const struct draw draw = draw_for(options->policy, options->first_tick + tick);
        const uint32_t key = tick_key(options->seed, draw.hash);
        for (size_t agent = 0; agent < crowd->count; agent++) {
            if (!all_valid && !hm_grid_is_free(crowd->grid, crowd->x[agent], crowd->y[agent]))
                continue;
            vu number = (options->first_agent + (uint32_t)agent) + (vu){0};
            step_alone(crowd, agent, (vi)(hash_agents(number, key) >> draw.shift));
        }
    }
    return all_valid;
}
