/* Moves agents that may not share a cell. Each move depends on those before it, but seldom: vectors
 * work out where each agent of a batch would go if it were alone, and then the agents go there one
 * by one. Only one that finds its way held chooses again. */
#ifndef HM_EXCLUSIVE_H
#define HM_EXCLUSIVE_H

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

/* Those of `moves` that lead to no held cell. Near either end of the array, a closed move reads the
 * agent's own place, since its neighbour may be outside. */
INLINE int32_t unheld_moves(const uint8_t *place, const int32_t *offsets, int32_t directions,
                            int32_t moves, bool near_end)
{
    int32_t unheld = 0;
    UNROLL(8)
    for (int32_t d = 0; d < directions; d++)
        unheld |= (place[near_end ? offsets[d] & -(moves >> d & 1) : offsets[d]] == 0) << d;
    return unheld & moves;
}

/* Leaves no moves to a walker that stays. */
INLINE void take_turns(const struct crowd *crowd, hm_policy policy, int32_t directions,
                       size_t count, struct walkers *walkers, struct turns *turns)
{
    uint8_t *held = crowd->options.exclusive;
    const int32_t width = crowd->grid->width, last_inner = (crowd->grid->height - 1) * width - 2;
    const int32_t offsets[8] = {1, -1, width, -width, width + 1, -width - 1, width - 1, 1 - width};
    for (size_t i = 0; i < count; i++) {
        const int32_t planned = walkers->moves[i], place = turns->from[i];
        if (!planned)
            continue;
        uint8_t *from = held + place, *to = held + turns->to[i];
        int32_t moves = planned;
        /* A uniform draw depends on every neighbour. */
        if (policy == HM_POLICY_UNIFORM || RARELY(*to))
            moves = USUALLY(place > width && place <= last_inner)
                        ? unheld_moves(from, offsets, directions, planned, false)
                        : unheld_moves(from, offsets, directions, planned, true);
        if (RARELY(moves != planned)) {
            walkers->moves[i] = moves;
            const vi heading = splat_i(reads_heading(policy) ? walkers->heading[i] : 0);
            const vi random = splat_i((int32_t)walkers->hash[i]);
            const vi direction = choose(policy, directions, splat_i(moves), random, heading);
            turns->direction[i] = LANE(direction, 0);
            to = from + (turns->offsets[LANE(direction, 0) & 7] & -(moves != 0));
        }
        *from &= (uint8_t)~HELD;
        *to |= HELD;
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
    const uint8_t *table = policy == HM_POLICY_CHASE ? crowd->options.flow->steps : grid->moves;
    const struct draw draw = draw_for(policy, tick);
    struct walkers walkers;
    const bool all_valid = load_walkers(crowd, policy, table, first, count, &walkers);
    if (draws(policy))
        hash_walkers(&crowd->options, draw, first, count, &walkers);

    struct turns turns;
    for (int d = 0; d < 8; d++)
        turns.offsets[d] = direction_y[d] * grid->width + direction_x[d];
    plan_turns(crowd, policy, draw.shift, first, count, &walkers, &turns);
    /* A constant count of directions unrolls their loops. */
    if (grid->directions == 8)
        take_turns(crowd, policy, 8, count, &walkers, &turns);
    else
        take_turns(crowd, policy, 4, count, &walkers, &turns);
    store_turns(crowd, policy, first, count, &walkers, &turns);
    return all_valid;
}

/* Lists the places of those in a batch that are inside the grid, and returns how many. */
INLINE size_t list_places(const struct crowd *crowd, size_t first, int32_t *places)
{
    const uint32_t width = (uint32_t)crowd->grid->width, height = (uint32_t)crowd->grid->height;
    const int32_t *xs = crowd->x + first, *ys = crowd->y + first;
    size_t listed = 0;
    for (size_t i = 0, count = at_most_batch(crowd->count - first); i < count; i += LANES) {
        const vu x = (vu)load_some(xs + i, count - i), y = (vu)load_some(ys + i, count - i);
        const vu signs = x | y | (width - 1 - x) | (height - 1 - y);
        const vmask inside = without(first_lanes(count - i), less_i((vi)signs, splat_i(0)));
        append_i(places + listed, inside, (vi)(y * width + x));
        listed += count_lanes(inside);
    }
    return listed;
}

/* Marks the agents' cells as held, or else clears those marks. Says whether a cell had the mark. */
static bool KERNEL(mark_cells)(const struct crowd *crowd, bool hold)
{
    uint8_t *held = crowd->options.exclusive, marks = 0;
    LIST(int32_t, places);
    for (size_t first = 0; first < crowd->count; first += BATCH) {
        const size_t count = list_places(crowd, first, places);
        UNROLL(4)
        for (size_t i = 0; i < count; i++) {
            uint8_t *place = held + places[i];
            marks |= *place;
            *place = (uint8_t)(hold ? *place | HELD : *place & ~HELD);
        }
    }
    return marks & HELD;
}

INLINE hm_status walk_in_turn(const struct crowd *crowd, hm_policy policy)
{
    hm_status status = KERNEL(mark_cells)(crowd, true) ? HM_BLOCKED : HM_OK;
    for (uint32_t tick = 0; status != HM_BLOCKED && tick < crowd->options.ticks; tick++)
        for (size_t first = 0; first < crowd->count; first += BATCH)
            if (!step_in_turn(crowd, policy, crowd->options.first_tick + tick, first))
                status = HM_INVALID_ROWS;
    for (size_t i = 0; status == HM_OK && crowd->options.ticks == 0 && i < crowd->count; i++)
        if (!grid_is_free(crowd->grid, crowd->x[i], crowd->y[i]))
            status = HM_INVALID_ROWS;
    KERNEL(mark_cells)(crowd, false);
    return status;
}

#endif
