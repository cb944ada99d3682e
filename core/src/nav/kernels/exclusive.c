/* Moves agents that may not share a cell. Each move depends on those before it, but seldom: vectors
 * work out where each agent of a batch would go if it were alone, and then the agents go there one
 * by one. Only one that finds its way held chooses again. */
#include "walkers.h"

/* Set in the caller's `exclusive` bytes, beside its own marks, where an agent stands. */
#define HELD 0x80

/* A batch's moves in one tick. A place is an index into `exclusive`. */
struct turns {
    LIST(int32_t, from);
    LIST(int32_t, to);
    LIST(int32_t, direction);
    int32_t offsets[8]; /* from a place to its neighbour, by direction */
};

/* Also narrows the walkers' moves to those that the policy allows, and shifts their draws down. */
INLINE void plan_turns(const struct crowd *crowd, hm_policy policy, uint32_t shift, size_t first,
                       size_t count, struct walkers *walkers, struct turns *turns)
{
    const int32_t width = crowd->grid->width, directions = crowd->grid->directions;
    const int32_t *xs = crowd->x + first, *ys = crowd->y + first;
    for (size_t i = 0; i < count; i += LANES) {
        const vi random = draws(policy) ? (vi)((vu)load_i(walkers->hash + i) >> shift) : splat_i(0);
        const vi heading = reads_heading(policy) ? load_i(walkers->heading + i) : splat_i(0);
        const vi moves = allowed_moves(policy, load_i(walkers->moves + i) & 0xff, heading);
        const vi direction = choose(policy, directions, moves, random, heading);
        const vu from =
            (vu)load_some(ys + i, count - i) * (uint32_t)width + (vu)load_some(xs + i, count - i);
        store_i(walkers->hash + i, random);
        store_i(walkers->moves + i, moves);
        store_i(turns->direction + i, direction);
        store_i(turns->from + i, (vi)from);
        store_i(turns->to + i, (vi)(from + (vu)lookup8(turns->offsets, direction)));
    }
}

/* Those of `moves` that lead to no held cell. A closed move reads the agent's own place, since its
 * neighbour may be outside. */
INLINE int32_t unheld_moves(const uint8_t *place, const int32_t *offsets, int32_t directions,
                            int32_t moves)
{
    int32_t unheld = 0;
    UNROLL(8)
    for (int32_t d = 0; d < directions; d++)
        unheld |= (place[offsets[d] & -(moves >> d & 1)] == 0) << d;
    return unheld;
}

/* Leaves no moves to a walker that stays. */
INLINE void take_turns(uint8_t *held, hm_policy policy, int32_t directions, size_t count,
                       struct walkers *walkers, struct turns *turns)
{
    for (size_t i = 0; i < count; i++) {
        if (!walkers->moves[i])
            continue;
        uint8_t *from = held + turns->from[i], *to = held + turns->to[i];
        /* A uniform draw depends on every neighbour. */
        if (policy == HM_POLICY_UNIFORM || RARELY(*to)) {
            const int32_t moves = unheld_moves(from, turns->offsets, directions, walkers->moves[i]);
            walkers->moves[i] = moves;
            if (!moves)
                continue;
            const vi heading = splat_i(reads_heading(policy) ? walkers->heading[i] : 0);
            const vi random = splat_i((int32_t)walkers->hash[i]);
            const vi direction = choose(policy, directions, splat_i(moves), random, heading);
            turns->direction[i] = LANE(direction, 0);
            to = from + turns->offsets[LANE(direction, 0)];
        }
        *from &= (uint8_t)~HELD;
        *to = HELD;
    }
}

INLINE void store_turns(const struct crowd *crowd, hm_policy policy, size_t first, size_t count,
                        const struct walkers *walkers, const struct turns *turns)
{
    int32_t *xs = crowd->x + first, *ys = crowd->y + first;
    for (size_t i = 0; i < count; i += LANES) {
        const vmask stays = is_zero(load_i(walkers->moves + i));
        const vi direction = load_i(turns->direction + i);
        const vi dx = pick_i(stays, splat_i(0), lookup8(direction_x, direction));
        const vi dy = pick_i(stays, splat_i(0), lookup8(direction_y, direction));
        store_some(xs + i, load_some(xs + i, count - i) + dx, count - i);
        store_some(ys + i, load_some(ys + i, count - i) + dy, count - i);
        if (policy == HM_POLICY_PERSISTENT)
            store_some_bytes(crowd->heading + first + i,
                             pick_i(stays, load_i(walkers->heading + i), direction), count - i);
    }
}

/* One tick of one batch. Says whether each of its agents stands on a free cell. */
INLINE bool step_in_turn(const struct crowd *crowd, hm_policy policy, uint64_t tick, size_t first)
{
    const hm_grid *grid = crowd->grid;
    const size_t count = at_most_batch(crowd->count - first);
    const bool follows_flow = policy == HM_POLICY_CHASE && !crowd->ways;
    const struct draw draw = draw_for(policy, tick);
    struct walkers walkers;
    load_cells(crowd, first, count, &walkers);
    fetch(walkers.moves, follows_flow ? crowd->options.flow->steps : grid->moves, walkers.cell,
          count);
    const bool all_valid = all_stand_free(crowd, first, count, &walkers);
    for (size_t i = 0; policy == HM_POLICY_CHASE && !follows_flow && i < count; i++)
        walkers.moves[i] &= crowd->ways[first + i];
    if (reads_heading(policy))
        load_headings(crowd, first, count, &walkers);
    if (draws(policy))
        hash_walkers(&crowd->options, draw, first, count, &walkers);

    struct turns turns;
    for (int d = 0; d < 8; d++)
        turns.offsets[d] = direction_y[d] * grid->width + direction_x[d];
    plan_turns(crowd, policy, draw.shift, first, count, &walkers, &turns);
    /* A constant count of directions unrolls their loops. */
    if (grid->directions == 8)
        take_turns(crowd->options.exclusive, policy, 8, count, &walkers, &turns);
    else
        take_turns(crowd->options.exclusive, policy, 4, count, &walkers, &turns);
    store_turns(crowd, policy, first, count, &walkers, &turns);
    return all_valid;
}

static bool KERNEL(step_by_policy)(const struct crowd *crowd, uint64_t tick, size_t first)
{
    /* A constant policy gives each its own loop. */
    switch (crowd->options.policy) {
    case HM_POLICY_FIRST_FREE:
        return step_in_turn(crowd, HM_POLICY_FIRST_FREE, tick, first);
    case HM_POLICY_RANDOM:
        return step_in_turn(crowd, HM_POLICY_RANDOM, tick, first);
    case HM_POLICY_PERSISTENT:
        return step_in_turn(crowd, HM_POLICY_PERSISTENT, tick, first);
    case HM_POLICY_UNIFORM:
        return step_in_turn(crowd, HM_POLICY_UNIFORM, tick, first);
    case HM_POLICY_CHOSEN:
        return step_in_turn(crowd, HM_POLICY_CHOSEN, tick, first);
    default:
        return step_in_turn(crowd, HM_POLICY_CHASE, tick, first);
    }
}

/* Marks the cells of the first `count` agents as held, or else clears those marks. It stops at a
 * cell that is held already, and returns how many agents came before it. */
INLINE size_t mark_cells(const struct crowd *crowd, size_t count, bool hold)
{
    const uint32_t width = (uint32_t)crowd->grid->width, height = (uint32_t)crowd->grid->height;
    const int32_t *xs = crowd->x, *ys = crowd->y;
    uint8_t *held = crowd->options.exclusive;
    for (size_t agent = 0; agent < count; agent++) {
        const uint32_t x = (uint32_t)xs[agent], y = (uint32_t)ys[agent];
        if (RARELY(x >= width || y >= height))
            continue;
        uint8_t *place = held + (y * width + x);
        if (hold && RARELY(*place & HELD))
            return agent;
        *place ^= HELD;
    }
    return count;
}

hm_status KERNEL(agents_exclusive)(const struct crowd *crowd)
{
    const size_t held = mark_cells(crowd, crowd->count, true);
    hm_status status = held == crowd->count ? HM_OK : HM_BLOCKED;
    for (uint32_t tick = 0; status != HM_BLOCKED && tick < crowd->options.ticks; tick++)
        for (size_t first = 0; first < crowd->count; first += BATCH)
            if (!KERNEL(step_by_policy)(crowd, crowd->options.first_tick + tick, first))
                status = HM_INVALID_ROWS;
    for (size_t i = 0; status == HM_OK && crowd->options.ticks == 0 && i < crowd->count; i++)
        if (!grid_is_free(crowd->grid, crowd->x[i], crowd->y[i]))
            status = HM_INVALID_ROWS;
    mark_cells(crowd, held, false);
    return status;
}
