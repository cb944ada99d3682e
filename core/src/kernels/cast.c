/* Swept circles in a batch, by conservative advancement (sphere tracing). In each round, every
 * listed circle moves on by its clearance a few times, which lets the cache misses overlap. Those
 * that are then near a wall take a leg (cast_legs.c), and new rows take the places of those that
 * are done. */
#include "cast_batch.h"
#include "gap.h"
#include "query_one.h"

#define STEPS_A_ROUND 3

/* How far circles at (x, y) can safely go on; negative near a wall. */
INLINE vf room_to_move(const struct terrain *terrain, vf x, vf y, vf padded, vi known)
{
    return clearance_around(terrain, x, y, padded, known) - padded;
}

/* Answers 0 for those of the `unsure` movers that hit where they start. */
static NOINLINE void KERNEL(test_starts)(const struct query *query, struct movers *movers,
                                         const int32_t *unsure, size_t count)
{
    struct gaps gaps;
    LIST(float, r);
    gaps.count = count;
    store(gaps.x + count, splat(0));
    store(gaps.y + count, splat(0));
    store(r + count, splat(0));
    for (size_t k = 0; k < count; k++) {
        gaps.x[k] = MOVERS(movers, x).floats[unsure[k]];
        gaps.y[k] = MOVERS(movers, y).floats[unsure[k]];
        r[k] = MOVERS(movers, r).floats[unsure[k]];
    }
    for (size_t i = 0; i < count; i += LANES)
        store(gaps.limit + i, limit_for(load(r + i)));
    KERNEL(gaps)(query->mask, query->index, &gaps, FIND_GAPS);
    for (size_t i = 0; i < count; i += LANES) {
        const vmask hit =
            both(first_lanes(count - i), circles_hit(query->mask, &gaps, i, load(r + i)));
        for (unsigned lanes = lane_bits(hit); lanes; lanes &= lanes - 1) {
            const int32_t mover = unsure[i + (size_t)zeros_below(lanes)];
            query->distance[row_of_mover(movers, mover)] = 0;
            MOVERS(movers, clear).floats[mover] = MOVERS(movers, end).floats[mover];
        }
    }
}

/* Answers 0 for the circles that surely hit already, and the cap for the others. It lists those
 * as movers, and the ones among them that may yet hit as `unsure`, whose count it returns. Points
 * are left to cast_points. */
static NOINLINE size_t KERNEL(list_movers)(const struct query *query, size_t first, size_t count,
                                           struct movers *movers, int32_t *unsure)
{
    const struct query batch = *query;
    const struct terrain terrain = terrain_for(query);
    struct circles circles;
    LIST(float, ux);
    LIST(float, uy);
    for (size_t i = 0; i < count; i += LANES) {
        const struct rows rows = load_rays(&batch, first + i);
        const vf scale = 1.0f / sqrt_f(rows.dx * rows.dx + rows.dy * rows.dy);
        store(ux + i, rows.dx * scale);
        store(uy + i, rows.dy * scale);
        put_circles(&terrain, &circles, i, rows.live, rows.x, rows.y, rows.r);
    }
    fetch_circles(&terrain, &circles, count);
    size_t listed = movers->count, unsure_count = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = load(circles.x + i), y = load(circles.y + i), r = load(circles.r + i);
        const struct touch touch = estimate_touch(&terrain, &circles, i);
        const vmask live = live_circles(&circles, i),
                    moves = without(less(splat(0), r), touch.certain);
        const vf end = cast_end(batch.plan, batch.mask, x, y, r, load(ux + i), load(uy + i));
        const vf room =
            room_to_move(&terrain, x, y, padded_radius(x, y, r, end), load_i(circles.known + i));
        const vf clear = pick(less(splat(0), room), room, splat(0));
        const struct moving_circle mover = {x, y,   load(ux + i), load(uy + i),
                                            r, end, clear,        row_numbers(first + i)};
        store_distances(&batch, first + i, live, pick(moves, splat(batch.plan->cap), splat(0)));
        const vmask in_doubt = without(touch.possible, less(splat(0), room));
        const vmask may_hit =
            both(first_lanes(count_lanes(moves)), is_odd(compress(moves, ones_where(in_doubt))));
        unsure_count = list_lanes(unsure, unsure_count, may_hit, listed);
        listed = put_rows(movers->list, listed, moves, &mover, sizeof mover);
    }
    movers->count = listed;
    return unsure_count;
}

/* Moves every circle on by its clearance, and marks those that had little. Returns whether any
 * other has further to go. */
INLINE bool step_movers(const struct terrain *terrain, struct movers *movers)
{
    const size_t count = movers->count;
    LIST(int32_t, offsets);
    LIST(int32_t, known);
    struct moving_circle mover;
    for (size_t i = 0; i < count; i += LANES) {
        get_rows(movers->list, i, &mover, sizeof mover);
        const vf x = mover.x + mover.clear * mover.ux, y = mover.y + mover.clear * mover.uy;
        put_look_ups(terrain, offsets + i, circle_offset(terrain, x, y));
    }
    fetch(known, clearance_table(terrain), offsets, count);
    vmask travels = first_lanes(0);
    for (size_t i = 0; i < count; i += LANES) {
        get_rows(movers->list, i, &mover, sizeof mover);
        const vf x = mover.x + mover.clear * mover.ux, y = mover.y + mover.clear * mover.uy;
        const vf r = padded_radius(mover.x, mover.y, mover.r, mover.end);
        const vf room = room_to_move(terrain, x, y, r, load_i(known + i));
        const vf clear = min_f(mover.clear + max_f(room, splat(0)), mover.end);
        const vmask open = less(clear, mover.end);
        store(MOVERS(movers, clear).floats + i, clear);
        movers->near_wall[i / LANES] = both(open, at_most(clear, mover.clear + CAST_NEAR_WALL));
        travels = either(travels, without(open, movers->near_wall[i / LANES]));
    }
    return any(travels);
}

/* Returns whether any circle is then near a wall. */
static NOINLINE bool KERNEL(approach_walls)(const struct query *query, struct movers *movers)
{
    const struct moving_circle none = {0};
    put_rows(movers->list, movers->count, first_lanes(LANES), &none, sizeof none);
    const struct terrain terrain = terrain_for(query);
    for (int step = 0; step < STEPS_A_ROUND && step_movers(&terrain, movers);)
        step++;
    vmask near = first_lanes(0);
    for (size_t i = 0; i < movers->count; i += LANES)
        near = either(near, movers->near_wall[i / LANES]);
    return any(near);
}

INLINE void drop_finished_movers(struct movers *movers)
{
    size_t kept = 0;
    for (size_t i = 0, count = movers->count; i < count; i += LANES) {
        struct moving_circle mover;
        get_rows(movers->list, i, &mover, sizeof mover);
        kept = put_rows(movers->list, kept, less(mover.clear, mover.end), &mover, sizeof mover);
    }
    movers->count = kept;
}

INLINE void cast_alone(const struct query *query, struct movers *movers, int32_t mover)
{
    KERNEL(cast_row)(query, row_of_mover(movers, mover), MOVERS(movers, clear).floats[mover]);
    MOVERS(movers, clear).floats[mover] = INFINITY;
}

static NOINLINE void KERNEL(cast_batch)(const struct query *arguments)
{
    const struct query query = *arguments;
    struct movers movers;
    for (movers.count = movers.next = 0; movers.next < query.count || movers.count > LAST_CASTS;) {
        const size_t room = (BATCH - movers.count) / LANES * LANES;
        const size_t left = query.count - movers.next, count = left < room ? left : room;
        LIST(int32_t, chosen);
        if (count > 0 && room >= BATCH / 4) {
            const size_t doubts = KERNEL(list_movers)(&query, movers.next, count, &movers, chosen);
            movers.next += count;
            if (doubts > 0)
                KERNEL(test_starts)(&query, &movers, chosen, doubts);
        }
        if (KERNEL(approach_walls)(&query, &movers))
            for (size_t k = 0, alone = KERNEL(cast_legs)(&query, &movers, chosen); k < alone; k++)
                cast_alone(&query, &movers, chosen[k]);
        drop_finished_movers(&movers);
    }
    for (size_t i = 0; i < movers.count; i++)
        cast_alone(&query, &movers, (int32_t)i);
}

static void KERNEL(cast_singly)(const struct query *query)
{
    for (size_t row = 0; row < query->count; row++) {
        const float x = query->x[row], y = query->y[row], r = query->r[row];
        const float dx = query->dx[row], dy = query->dy[row];
        const bool valid = is_valid_cast(x, y, r, dx, dy);
        query->distance[row] =
            valid ? KERNEL(cast_one)(query->plan, query->mask, query->index, x, y, r, dx, dy) : NAN;
        if (!valid)
            *query->status = HM_INVALID_ROWS;
    }
}

void KERNEL(cast_exact)(const struct query *query)
{
    if (query->count <= FEW_CASTS) {
        KERNEL(cast_singly)(query);
        return;
    }
    size_t points = 0;
    for (size_t i = 0; i < query->count; i += LANES)
        points += count_lanes(points_among(query, i));
    if (points < query->count)
        KERNEL(cast_batch)(query);
    if (points == query->count)
        KERNEL(cast_as_points)(query);
    else if (points > 0)
        KERNEL(cast_points)(query);
}
