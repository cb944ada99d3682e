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
                                         const int32_t *unsure, size_t count, size_t next)
{
    struct gaps gaps;
    LIST(float, r);
    gaps.count = count;
    store(gaps.x + count, splat(0));
    store(gaps.y + count, splat(0));
    store(r + count, splat(0));
    for (size_t k = 0; k < count; k++) {
        gaps.x[k] = movers->column[MOVER_X][unsure[k]];
        gaps.y[k] = movers->column[MOVER_Y][unsure[k]];
        r[k] = movers->column[MOVER_R][unsure[k]];
    }
    for (size_t i = 0; i < count; i += LANES)
        store(gaps.limit + i, limit_for(load(r + i)));
    KERNEL(gaps)(query->mask, query->index, &gaps, FIND_GAPS);
    for (size_t i = 0; i < count; i += LANES) {
        const vmask hit =
            both(first_lanes(count - i), circles_hit(query->mask, &gaps, i, load(r + i)));
        for (unsigned lanes = lane_bits(hit); lanes; lanes &= lanes - 1) {
            const int32_t mover = unsure[i + (size_t)zeros_below(lanes)];
            query->distance[whole_row_number(movers->row[mover], next)] = 0;
            movers->column[MOVER_CLEAR][mover] = movers->column[MOVER_END][mover];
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
        const vf mover[] = {x, y, load(ux + i), load(uy + i), r, end, clear};
        store_distances(&batch, first + i, live, pick(moves, splat(batch.plan->cap), splat(0)));
        for (int k = 0; k < MOVER_COLUMNS; k++)
            append(movers->column[k] + listed, moves, mover[k]);
        append_i(movers->row + listed, moves, row_numbers(first + i));
        const vmask in_doubt = without(touch.possible, less(splat(0), room));
        const vmask may_hit =
            both(first_lanes(count_lanes(moves)), is_odd(compress(moves, ones_where(in_doubt))));
        unsure_count = list_lanes(unsure, unsure_count, may_hit, listed);
        listed += count_lanes(moves);
    }
    movers->count = listed;
    return unsure_count;
}

INLINE vf mover_at(const struct movers *movers, size_t i, int start, int direction)
{
    return load(movers->column[start] + i) +
           load(movers->column[MOVER_CLEAR] + i) * load(movers->column[direction] + i);
}

/* Moves every circle on by its clearance, and marks those that had little. Returns whether any
 * other has further to go. */
INLINE bool step_movers(const struct terrain *terrain, struct movers *movers, vmask *near_wall)
{
    const size_t count = movers->count;
    LIST(int32_t, offsets);
    LIST(int32_t, known);
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = mover_at(movers, i, MOVER_X, MOVER_UX);
        const vf y = mover_at(movers, i, MOVER_Y, MOVER_UY);
        put_look_ups(terrain, offsets + i, circle_offset(terrain, x, y));
    }
    fetch(known, clearance_table(terrain), offsets, count);
    vmask travels = first_lanes(0);
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = mover_at(movers, i, MOVER_X, MOVER_UX);
        const vf y = mover_at(movers, i, MOVER_Y, MOVER_UY);
        const vf end = load(movers->column[MOVER_END] + i);
        const vf r =
            padded_radius(load(movers->column[MOVER_X] + i), load(movers->column[MOVER_Y] + i),
                          load(movers->column[MOVER_R] + i), end);
        const vf room = room_to_move(terrain, x, y, r, load_i(known + i));
        const vf before = load(movers->column[MOVER_CLEAR] + i);
        const vf clear = min_f(before + max_f(room, splat(0)), end);
        const vmask open = less(clear, end);
        store(movers->column[MOVER_CLEAR] + i, clear);
        near_wall[i / LANES] = both(open, at_most(clear, before + CAST_NEAR_WALL));
        travels = either(travels, without(open, near_wall[i / LANES]));
    }
    return any(travels);
}

/* Returns whether any circle is then near a wall. */
static NOINLINE bool KERNEL(approach_walls)(const struct query *query, struct movers *movers,
                                            vmask *near_wall)
{
    for (int k = 0; k < MOVER_COLUMNS; k++)
        store(movers->column[k] + movers->count, splat(0));
    store_i(movers->row + movers->count, splat_i(0));
    const struct terrain terrain = terrain_for(query);
    for (int step = 0; step < STEPS_A_ROUND && step_movers(&terrain, movers, near_wall);)
        step++;
    vmask near = first_lanes(0);
    for (size_t i = 0; i < movers->count; i += LANES)
        near = either(near, near_wall[i / LANES]);
    return any(near);
}

INLINE void drop_finished_movers(struct movers *movers)
{
    size_t kept = 0;
    for (size_t i = 0, count = movers->count; i < count; i += LANES) {
        const vmask open =
            less(load(movers->column[MOVER_CLEAR] + i), load(movers->column[MOVER_END] + i));
        for (int k = 0; k < MOVER_COLUMNS; k++)
            append(movers->column[k] + kept, open, load(movers->column[k] + i));
        append_i(movers->row + kept, open, load_i(movers->row + i));
        kept += count_lanes(open);
    }
    movers->count = kept;
}

static NOINLINE void KERNEL(cast_batch)(const struct query *arguments)
{
    const struct query query = *arguments;
    struct movers movers;
    movers.count = 0;
    for (size_t next = 0; next < query.count || movers.count > LAST_CASTS;) {
        const size_t room = (BATCH - movers.count) / LANES * LANES, left = query.count - next;
        const size_t count = left < room ? left : room;
        if (count > 0 && room >= BATCH / 4) {
            LIST(int32_t, unsure);
            const size_t doubts = KERNEL(list_movers)(&query, next, count, &movers, unsure);
            next += count;
            if (doubts > 0)
                KERNEL(test_starts)(&query, &movers, unsure, doubts, next);
        }
        vmask near_wall[BATCH / LANES];
        if (KERNEL(approach_walls)(&query, &movers, near_wall))
            KERNEL(cast_legs)(&query, &movers, near_wall, next);
        drop_finished_movers(&movers);
    }
    for (size_t i = 0; i < movers.count; i++) {
        const size_t row = whole_row_number(movers.row[i], query.count);
        KERNEL(cast_row)(&query, row, movers.column[MOVER_CLEAR][i]);
    }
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
