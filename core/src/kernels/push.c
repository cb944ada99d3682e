/* Depenetration: pushes each circle straight out of its nearest wall, up to a few times. If one
 * push frees it, that is the nearest free place. Otherwise a pixel corner may be nearer, and
 * is searched for (push_search.h). */
#include "circle.h"
#include "plan.h"
#include "push_search.h"

#define MOST_PUSHES 4
/* A circle that its second push takes further than this, and does not free, is in a place too
 * narrow for it. More pushes would only send it back and forth. */
#define LONGEST_RETRY 1.0f
/* How far past the least that it could be a free corner is first sought. */
#define FIRST_SEARCH 8.0f

/* The circles that are not yet known to be free. Their places are in a `struct gaps`. */
struct embedded {
    LIST(int32_t, row);
    LIST(float, r);
};

/* A few float roundings of a place at that distance from a wall. */
INLINE vf push_margin(vf x, vf y, vf r)
{
    return (max_f(abs_f(x), abs_f(y)) + r + 0x1p-30f) * 0x1p-22f;
}

/* Keeps only the circles that still hit. Any of those that are marked `stuck` are dropped too, and
 * get NaN for their place. */
INLINE void keep_embedded(const struct query *query, struct gaps *gaps, struct embedded *embedded,
                          const vmask *stuck, struct bodies *bodies)
{
    const size_t count = gaps->count;
    for (size_t i = 0; i < count; i += LANES)
        store(gaps->limit + i, limit_for(load(embedded->r + i)));
    KERNEL(gaps)(query->mask, query->index, gaps, FIND_GAPS);
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        vmask hit =
            both(first_lanes(count - i), circles_hit(query->mask, gaps, i, load(embedded->r + i)));
        if (stuck) {
            for (unsigned lanes = lane_bits(both(hit, stuck[i / LANES])); lanes; lanes &= lanes - 1)
                bodies->x[embedded->row[i + (size_t)zeros_below(lanes)]] = NAN;
            hit = without(hit, stuck[i / LANES]);
        }
        append(gaps->x + kept, hit, load(gaps->x + i));
        append(gaps->y + kept, hit, load(gaps->y + i));
        append(embedded->r + kept, hit, load(embedded->r + i));
        append_i(embedded->row + kept, hit, load_i(embedded->row + i));
        kept += count_lanes(hit);
    }
    gaps->count = kept;
    store(gaps->x + kept, splat(0));
    store(gaps->y + kept, splat(0));
    store(embedded->r + kept, splat(0));
}

/* For points that lie just on a wall's surface: toward the free pixels that they touch. Between two
 * that touch only at that point, it is toward the upper one. */
INLINE struct direction out_of_surface(const hm_mask *mask, vf x, vf y)
{
    const struct terrain terrain = terrain_of(mask, NULL);
    vi solid[4];
    for (int k = 0; k < 4; k++)
        solid[k] = 1 & solid_bit(&terrain, onto_border(&terrain, k & 1 ? floor_i(x) : ~floor_i(-x),
                                                       k & 2 ? floor_i(y) : ~floor_i(-y)));
    const vi upper = solid[0] - solid[1], across = upper + solid[2] - solid[3];
    const vi down = solid[0] + solid[1] - solid[2] - solid[3];
    const vmask pinched = is_zero(across | down);
    return direction_of(to_float(pick_i(pinched, upper, across)),
                        to_float(pick_i(pinched, -upper * upper, down)));
}

/* Puts each circle at r from its nearest wall's surface, on the free side. Afterward `squared`
 * holds how far that is, and (nx, ny) a solid point. A circle with no way to go stays. */
INLINE void push_once(const struct query *query, struct gaps *gaps, const struct embedded *embedded,
                      const float *reaches)
{
    LIST(int32_t, solid);
    store(gaps->limit + gaps->count, splat(0));
    for (size_t i = 0; i < gaps->count; i++)
        gaps->limit[i] = reaches[embedded->row[i]];
    for (size_t i = 0; i < gaps->count; i += LANES)
        store(gaps->limit + i, limit_for(max_f(load(gaps->limit + i), load(embedded->r + i))));
    KERNEL(signed_gaps)(query->mask, query->index, gaps, solid);
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vf r = load(embedded->r + i), limit = load(gaps->limit + i),
                 squared = load(gaps->squared + i);
        const vmask found = both(first_lanes(gaps->count - i), less(squared, limit * limit));
        const vf x = pick(found, load(gaps->nx + i), load(gaps->x + i));
        const vf y = pick(found, load(gaps->ny + i), load(gaps->y + i));
        const vf sign = pick(is_zero(load_i(solid + i)), splat(1), splat(-1));
        const struct direction away = away_from_nearest(gaps, i, found);
        vf out_x = sign * away.x, out_y = sign * away.y;
        const vmask on_surface = both(found, equal(abs_f(away.x) + abs_f(away.y), splat(0)));
        if (any(on_surface)) {
            const struct direction out = out_of_surface(query->mask, x, y);
            out_x = pick(on_surface, out.x, out_x);
            out_y = pick(on_surface, out.y, out_y);
        }
        /* The margin is left out where rounding allows, so that a circle fits a gap of its width.
         */
        const vf gap = length_of(x + r * out_x - x, y + r * out_y - y);
        const vf length =
            pick(both(at_most(r, gap), less(splat(0), gap)), r, r + push_margin(x, y, r));
        store(gaps->x + i, x + length * out_x);
        store(gaps->y + i, y + length * out_y);
        store(gaps->nx + i, x);
        store(gaps->ny + i, y);
        store(gaps->squared + i, r - sign * pick(found, sqrt_f(squared), limit));
    }
}

/* By row: what the straight pushes have shown. */
struct push_history {
    LIST(float, least); /* no free place is nearer to the start than this */
    /* The solid points that it was first and last pushed from. */
    _Alignas(64) float solid_x[2][BATCH + LANES], solid_y[2][BATCH + LANES];
};

/* Makes the places that are beyond their reach NaN. Returns the lanes that need a search, and how
 * far the place is that it must beat. */
INLINE vmask plan_searches(struct bodies *bodies, const struct push_history *history, size_t i,
                           vf *furthest)
{
    const vf x = load(bodies->from_x + i), y = load(bodies->from_y + i),
             least = load(history->least + i);
    const vf gone = length_of(load(bodies->x + i) - x, load(bodies->y + i) - y);
    const vmask within_reach = at_most(gone, load(bodies->reach + i));
    *furthest = pick(within_reach, gone, load(bodies->reach + i));
    store(bodies->x + i, pick(within_reach, load(bodies->x + i), splat(NAN)));
    store(bodies->y + i, pick(within_reach, load(bodies->y + i), splat(NAN)));
    /* A corner counts only with 0.01 pixels to spare, so it is that much further than `least`. */
    return without(both(first_lanes(bodies->count - i), at_most(least, *furthest)),
                   both(within_reach, at_most(gone, least + 0.009f)));
}

/* Holds each pushed circle to its reach, and takes a free corner if one is nearer. */
static NOINLINE void KERNEL(finish_pushes)(const struct query *query, struct bodies *bodies,
                                           const struct push_history *history,
                                           struct gaps *working_space)
{
    for (size_t i = 0; i < bodies->count; i += LANES) {
        vf furthest;
        unsigned lanes = lane_bits(plan_searches(bodies, history, i, &furthest));
        for (; lanes; lanes &= lanes - 1) {
            const size_t row = i + (size_t)zeros_below(lanes);
            struct corner_search search = {
                .mask = query->mask,
                .index = query->index,
                .gaps = working_space,
                .x = bodies->from_x[row],
                .y = bodies->from_y[row],
                .r = bodies->r[row],
                .solid_x = {history->solid_x[0][row], history->solid_x[1][row]},
                .solid_y = {history->solid_y[0][row], history->solid_y[1][row]},
                .free_x = bodies->x[row],
                .free_y = bodies->y[row],
                .squared = LANE(furthest, row - i) * LANE(furthest, row - i),
                .order = isnan(bodies->x[row]) ? UINT64_MAX : 0,
            };
            if (!query->index ||
                !KERNEL(look_up_free_corner)(&search, history->least[row] + FIRST_SEARCH))
                KERNEL(find_free_corner)(&search);
            bodies->x[row] = search.free_x;
            bodies->y[row] = search.free_y;
        }
    }
}

void KERNEL(push_circles)(const struct query *query, struct bodies *bodies)
{
    struct gaps gaps;
    struct embedded embedded;
    struct push_history history;
    gaps.count = bodies->count;
    for (size_t i = 0; i < gaps.count; i += LANES) {
        store(bodies->from_x + i, load(bodies->x + i));
        store(bodies->from_y + i, load(bodies->y + i));
        store(history.least + i, splat(0));
        store(gaps.x + i, load(bodies->x + i));
        store(gaps.y + i, load(bodies->y + i));
        store(embedded.r + i, load(bodies->r + i));
        store_i(embedded.row + i, lane_numbers() + (int32_t)i);
    }
    keep_embedded(query, &gaps, &embedded, NULL, bodies);
    if (gaps.count == 0)
        return;
    for (int round = 0; round < MOST_PUSHES && gaps.count > 0; round++) {
        push_once(query, &gaps, &embedded, bodies->reach);
        for (size_t i = 0; i < gaps.count; i++) {
            const int32_t row = embedded.row[i];
            if (round == 0) {
                history.least[row] = gaps.squared[i];
                history.solid_x[0][row] = gaps.nx[i];
                history.solid_y[0][row] = gaps.ny[i];
            }
            history.solid_x[1][row] = gaps.nx[i];
            history.solid_y[1][row] = gaps.ny[i];
            bodies->x[row] = gaps.x[i];
            bodies->y[row] = gaps.y[i];
        }
        const float longest = round == MOST_PUSHES - 1 ? -INFINITY : LONGEST_RETRY;
        vmask stuck[BATCH / LANES];
        for (size_t i = 0; i < gaps.count; i += LANES)
            stuck[i / LANES] = less(splat(longest), load(gaps.squared + i));
        keep_embedded(query, &gaps, &embedded, round > 0 ? stuck : NULL, bodies);
    }
    KERNEL(finish_pushes)(query, bodies, &history, &gaps);
}

/* Answers that every circle of a batch stays, and lists those that may be in a wall. */
static NOINLINE void KERNEL(list_pushes)(const struct query *query, size_t first,
                                         struct bodies *bodies)
{
    const struct terrain terrain = terrain_for(query);
    const size_t count = at_most_batch(query->count - first);
    struct circles circles;
    size_t listed = 0;
    look_up_circles(query, &terrain, first, count, &circles);
    for (size_t i = 0; i < count; i += LANES) {
        const vmask open = estimate_touch(&terrain, &circles, i).possible;
        store_answers(query, query->end_x, first + i, live_circles(&circles, i),
                      load(circles.x + i));
        store_answers(query, query->end_y, first + i, live_circles(&circles, i),
                      load(circles.y + i));
        append(bodies->x + listed, open, load(circles.x + i));
        append(bodies->y + listed, open, load(circles.y + i));
        append(bodies->r + listed, open, load(circles.r + i));
        store(bodies->reach + listed, splat(query->plan->reach));
        listed = list_lanes(bodies->row, listed, open, i);
    }
    bodies->first = first;
    end_bodies(bodies, listed);
}

void KERNEL(push_exact)(const struct query *query)
{
    for (size_t first = 0; first < query->count; first += BATCH) {
        struct bodies bodies;
        KERNEL(list_pushes)(query, first, &bodies);
        KERNEL(push_circles)(query, &bodies);
        for (size_t i = 0; i < bodies.count; i++) {
            query->end_x[first + (size_t)bodies.row[i]] = bodies.x[i] + 0.0f;
            query->end_y[first + (size_t)bodies.row[i]] = bodies.y[i] + 0.0f;
        }
    }
}
