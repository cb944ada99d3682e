/* Frees circles by pushing each straight out of its nearest wall, a few times over. One push gives
 * the nearest free place there is. After more than one, or none that works, a pixel corner may be
 * nearer, and is searched for. */
#include "push.h"

#include "circle.h"
#include "plan.h"

#define MOST_PUSHES 4
/* How far past the least that it could be a free corner is first sought. */
#define FIRST_SEARCH 8.0f

/* The circles that are not yet known to be free. Their places are in a `struct gaps`. */
struct sunken {
    LIST(int32_t, row);
    LIST(float, r);
};

/* By row: what the pushes have shown about a circle that was in a wall. */
struct push_history {
    LIST(float, x); /* where it started */
    LIST(float, y);
    LIST(float, least);   /* no free place is nearer to that than this */
    LIST(float, first_x); /* the solid points that it was first and last pushed from */
    LIST(float, first_y);
    LIST(float, last_x);
    LIST(float, last_y);
};

/* A few float roundings of a place at that distance from a wall. */
INLINE vf push_margin(vf x, vf y, vf r)
{
    return (max_f(abs_f(x), abs_f(y)) + r + 0x1p-30f) * 0x1p-22f;
}

/* Keeps only the circles that hit. */
INLINE void keep_sunken(const hm_mask *mask, const hm_index *index, struct gaps *gaps,
                        struct sunken *sunken)
{
    const size_t count = gaps->count;
    for (size_t i = 0; i < count; i += LANES)
        store(gaps->limit + i, limit_for(load(sunken->r + i)));
    KERNEL(gaps)(mask, index, gaps);
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const vmask hit =
            both(first_lanes(count - i), circles_hit(mask, gaps, i, load(sunken->r + i)));
        append(gaps->x + kept, hit, load(gaps->x + i));
        append(gaps->y + kept, hit, load(gaps->y + i));
        append(sunken->r + kept, hit, load(sunken->r + i));
        append_i(sunken->row + kept, hit, load_i(sunken->row + i));
        kept += count_lanes(hit);
    }
    gaps->count = kept;
    store(gaps->x + kept, splat(0));
    store(gaps->y + kept, splat(0));
    store(sunken->r + kept, splat(0));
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
INLINE void push_once(const hm_mask *mask, const hm_index *index, struct gaps *gaps,
                      const struct sunken *sunken, const float *reaches)
{
    LIST(int32_t, solid);
    store(gaps->limit + gaps->count, splat(0));
    for (size_t i = 0; i < gaps->count; i++)
        gaps->limit[i] = reaches[sunken->row[i]];
    for (size_t i = 0; i < gaps->count; i += LANES)
        store(gaps->limit + i, limit_for(max_f(load(gaps->limit + i), load(sunken->r + i))));
    KERNEL(signed_gaps)(mask, index, gaps, solid);
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vf r = load(sunken->r + i), limit = load(gaps->limit + i),
                 squared = load(gaps->squared + i);
        const vmask found = both(first_lanes(gaps->count - i), less(squared, limit * limit));
        const vf x = pick(found, load(gaps->nx + i), load(gaps->x + i));
        const vf y = pick(found, load(gaps->ny + i), load(gaps->y + i));
        const vf sign = pick(is_zero(load_i(solid + i)), splat(1), splat(-1));
        const struct direction away = away_from_nearest(gaps, i, found);
        vf out_x = sign * away.x, out_y = sign * away.y;
        const vmask on_surface = both(found, equal(abs_f(away.x) + abs_f(away.y), splat(0)));
        if (any(on_surface)) {
            const struct direction out = out_of_surface(mask, x, y);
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

/* Checks a pushed circle against its reach, and takes a free corner if one is nearer. */
static void KERNEL(finish_push)(struct corner_search *search, struct pushes *pushes,
                                const struct push_history *history, int32_t row)
{
    const float x = history->x[row], y = history->y[row], r = pushes->r[row];
    const float dx = pushes->x[row] - x, dy = pushes->y[row] - y, gone = sqrtf(dx * dx + dy * dy);
    const bool within_reach = gone <= pushes->reach[row];
    /* A corner counts only if it has 0.01 pixels to spare, so it is that much further than `least`.
     */
    if (within_reach && gone <= history->least[row] + 0.009f)
        return;
    const float furthest = within_reach ? gone : pushes->reach[row], least = history->least[row];
    search->x = x;
    search->y = y;
    search->r = r;
    search->solid_x[0] = history->first_x[row];
    search->solid_y[0] = history->first_y[row];
    search->solid_x[1] = history->last_x[row];
    search->solid_y[1] = history->last_y[row];
    search->free_x = within_reach ? pushes->x[row] : NAN;
    search->free_y = within_reach ? pushes->y[row] : NAN;
    search->squared = furthest * furthest;
    search->order = within_reach ? 0 : UINT64_MAX;
    if (least <= furthest &&
        !(search->index && KERNEL(look_up_free_corner)(search, least + FIRST_SEARCH)))
        KERNEL(find_free_corner)(search);
    pushes->x[row] = search->free_x;
    pushes->y[row] = search->free_y;
}

void KERNEL(push_circles)(const hm_mask *mask, const hm_index *index, struct pushes *pushes)
{
    struct gaps gaps;
    struct sunken sunken;
    gaps.count = pushes->count;
    for (size_t i = 0; i < gaps.count; i += LANES) {
        store(gaps.x + i, load(pushes->x + i));
        store(gaps.y + i, load(pushes->y + i));
        store(sunken.r + i, load(pushes->r + i));
        store_i(sunken.row + i, lane_numbers() + (int32_t)i);
    }
    keep_sunken(mask, index, &gaps, &sunken);
    const size_t count = gaps.count;
    LIST(int32_t, rows);
    memcpy(rows, sunken.row, count * sizeof *rows);

    struct push_history history;
    for (int round = 0; round < MOST_PUSHES && gaps.count > 0; round++) {
        push_once(mask, index, &gaps, &sunken, pushes->reach);
        for (size_t i = 0; i < gaps.count; i++) {
            const int32_t row = sunken.row[i];
            if (round == 0) {
                history.x[row] = pushes->x[row];
                history.y[row] = pushes->y[row];
                history.least[row] = gaps.squared[i];
                history.first_x[row] = gaps.nx[i];
                history.first_y[row] = gaps.ny[i];
            }
            history.last_x[row] = gaps.nx[i];
            history.last_y[row] = gaps.ny[i];
            pushes->x[row] = gaps.x[i];
            pushes->y[row] = gaps.y[i];
        }
        keep_sunken(mask, index, &gaps, &sunken);
    }
    for (size_t i = 0; i < gaps.count; i++)
        pushes->x[sunken.row[i]] = NAN;
    struct corner_search search = {mask, index, .gaps = &gaps};
    for (size_t i = 0; i < count; i++)
        KERNEL(finish_push)(&search, pushes, &history, rows[i]);
}

/* Answers that every circle of a batch stays, and lists those that may be in a wall. */
static NOINLINE void KERNEL(list_pushes)(const struct query *query, size_t first,
                                         struct pushes *pushes, int32_t *rows, bool *all_valid)
{
    const struct terrain terrain = terrain_of(query->mask, query->index);
    const size_t count = at_most_batch(query->count - first);
    struct circles circles;
    size_t listed = 0;
    look_up_circles(query, &terrain, first, count, &circles, all_valid);
    for (size_t i = 0; i < count; i += LANES) {
        const vmask open = estimate_touch(&terrain, &circles, i).possible;
        store_answers(query, query->end_x, first + i, live_circles(&circles, i),
                      load(circles.x + i));
        store_answers(query, query->end_y, first + i, live_circles(&circles, i),
                      load(circles.y + i));
        append(pushes->x + listed, open, load(circles.x + i));
        append(pushes->y + listed, open, load(circles.y + i));
        append(pushes->r + listed, open, load(circles.r + i));
        store(pushes->reach + listed, splat(query->plan->reach));
        listed = list_lanes(rows, listed, open, i);
    }
    end_pushes(pushes, listed);
}

bool KERNEL(push_exact)(const struct query *query)
{
    bool all_valid = true;
    for (size_t first = 0; first < query->count; first += BATCH) {
        struct pushes pushes;
        LIST(int32_t, rows);
        KERNEL(list_pushes)(query, first, &pushes, rows, &all_valid);
        KERNEL(push_circles)(query->mask, query->index, &pushes);
        for (size_t i = 0; i < pushes.count; i++) {
            query->end_x[first + (size_t)rows[i]] = pushes.x[i] + 0.0f;
            query->end_y[first + (size_t)rows[i]] = pushes.y[i] + 0.0f;
        }
    }
    return all_valid;
}
