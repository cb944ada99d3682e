/* Moves circles by collide and slide. One look-up shows that most meet nothing. The rest are pushed
 * out of any wall that they start in, and then slid (move_slide.c). */
#include "bodies.h"
#include "circle.h"
#include "leg.h"
#include "plan.h"

/* A body is at least a few floats wide wherever it can meet a wall, so that rounding its position
 * never takes its centre into one. */
INLINE vf least_radius(const hm_mask *mask, vf x, vf y, vf dx, vf dy)
{
    const vf furthest = max_f(abs_f(x), abs_f(y)) + abs_f(dx) + abs_f(dy);
    const vf scale = min_f(furthest, splat((float)max_int(mask->width, mask->height)));
    return (scale + 1.0f) * 0x1p-21f;
}

/* Keeps the chosen lanes of the vector at `i`, after the `kept` before them. */
INLINE size_t keep_bodies(struct bodies *bodies, size_t kept, size_t i, vmask lanes, vi rows)
{
    float *const columns[] = {bodies->x, bodies->y, bodies->r, bodies->dx, bodies->dy};
    for (size_t k = 0; k < sizeof columns / sizeof *columns; k++)
        append(columns[k] + kept, lanes, load(columns[k] + i));
    append_i(bodies->row + kept, lanes, rows);
    return kept + count_lanes(lanes);
}

/* Of `count` rows from `next` on, moves the bodies that have nothing in their way. The others stay
 * where they are, and join the list. */
static NOINLINE void KERNEL(list_near_bodies)(const struct query *arguments, size_t next,
                                              size_t count, struct bodies *bodies)
{
    const struct query query = *arguments;
    const struct terrain terrain = terrain_for(&query);
    const size_t listed = bodies->count;
    struct circles swept;
    for (size_t i = 0; i < count; i += LANES) {
        const struct rows rows = load_moves(&query, next + i);
        const vf r = max_f(rows.r, least_radius(query.mask, rows.x, rows.y, rows.dx, rows.dy));
        put_circles(&terrain, &swept, i, rows.live, rows.x + 0.5f * rows.dx,
                    rows.y + 0.5f * rows.dy,
                    r + 0.5f * length_of(rows.dx, rows.dy) + CONTACT_SLACK);
        store(bodies->x + listed + i, rows.x);
        store(bodies->y + listed + i, rows.y);
        store(bodies->r + listed + i, r);
        store(bodies->dx + listed + i, rows.dx);
        store(bodies->dy + listed + i, rows.dy);
    }
    fetch_circles(&terrain, &swept, count);

    size_t kept = listed;
    for (size_t i = 0; i < count; i += LANES) {
        const vmask open = estimate_touch(&terrain, &swept, i).possible;
        const struct rows rows = {.x = load(bodies->x + listed + i),
                                  .y = load(bodies->y + listed + i),
                                  .dx = pick(open, splat(0), load(bodies->dx + listed + i)),
                                  .dy = pick(open, splat(0), load(bodies->dy + listed + i)),
                                  .live = live_circles(&swept, i)};
        store_unhindered_moves(&query, next + i, &rows);
        kept = keep_bodies(bodies, kept, listed + i, open, row_numbers(next - bodies->first + i));
    }
    end_bodies(bodies, kept);
}

/* Whether a push from (x, y) took the centre over a solid pixel, or started in one. */
INLINE bool crosses_wall(const struct query *query, float x, float y, float dx, float dy)
{
    float distance;
    const struct query ray = {query->plan, query->mask,          NULL, 1, &x, &y, .dx = &dx,
                              .dy = &dy,   .distance = &distance};
    KERNEL(ray_exact)(&ray);
    return distance < sqrtf(dx * dx + dy * dy);
}

/* Keeps a coordinate `margin` or more from the edges of its own pixel. */
INLINE float off_pixel_edges(float v, float margin)
{
    return greater_f(floorf(v) + margin, lesser_f(v, floorf(v) + 1 - margin));
}

/* Puts body i back where it started, as the largest circle that fits there. If its centre is in a
 * solid pixel its place becomes NaN, and it does not move. */
static NOINLINE void KERNEL(shrink_body)(const struct query *query, struct bodies *bodies, size_t i)
{
    const hm_mask *mask = query->mask;
    const float x = bodies->from_x[i], y = bodies->from_y[i];
    if (mask_solid(mask, (int32_t)floorf(x), (int32_t)floorf(y))) {
        bodies->x[i] = bodies->y[i] = NAN;
        return;
    }
    const float limit = LANE(limit_for(splat(bodies->r[i])), 0);
    const float gap = sqrtf(KERNEL(squared_gap_one)(mask, query->index, x, y, limit));
    const float least =
        LANE(least_radius(mask, splat(x), splat(y), splat(bodies->dx[i]), splat(bodies->dy[i])), 0);
    bodies->x[i] = gap < least ? off_pixel_edges(x, 1.25f * least) : x;
    bodies->y[i] = gap < least ? off_pixel_edges(y, 1.25f * least) : y;
    bodies->r[i] = greater_f(gap, least);
}

/* Pushes each body out of its wall, if that takes its centre no further than its diameter and over
 * no solid pixel. The others are shrunk. */
static NOINLINE void KERNEL(free_bodies)(const struct query *query, struct bodies *bodies)
{
    const float *x = bodies->from_x, *y = bodies->from_y;
    const vf reach = splat(lesser_f(query->plan->cap, HM_MAX_REACH));
    for (size_t i = 0; i < bodies->count; i += LANES)
        store(bodies->reach + i, min_f(2.0f * load(bodies->r + i), reach));
    KERNEL(push_circles)(query, bodies);
    for (size_t i = 0; i < bodies->count; i += LANES) {
        const vf dx = load(bodies->x + i) - load(x + i), dy = load(bodies->y + i) - load(y + i);
        const vf r = load(bodies->r + i);
        /* A push that starts inside the freed circle has met no wall. */
        const vmask in_doubt =
            without(first_lanes(bodies->count - i), less(dx * dx + dy * dy, 0.99f * r * r));
        for (unsigned lanes = lane_bits(in_doubt); lanes; lanes &= lanes - 1) {
            const size_t k = i + (size_t)zeros_below(lanes);
            if (isnan(bodies->x[k]) ||
                crosses_wall(query, x[k], y[k], bodies->x[k] - x[k], bodies->y[k] - y[k]))
                KERNEL(shrink_body)(query, bodies, k);
        }
    }
}

/* Stores the places that are not NaN. A body that could not be freed has NaN. */
INLINE void store_places(const struct query *query, const struct bodies *bodies)
{
    float *const end_x = query->end_x + bodies->first, *const end_y = query->end_y + bodies->first;
    for (size_t i = 0, count = bodies->count; i < count; i++) {
        if (!isnan(bodies->x[i])) {
            end_x[bodies->row[i]] = bodies->x[i] + 0.0f;
            end_y[bodies->row[i]] = bodies->y[i] + 0.0f;
        }
    }
}

/* Finishes buried bodies, and those whose move clearly leads away from every wall. A free circle
 * meets nothing on its way to a place whose squared gap is r^2 + |move|^2 or more, since the
 * squared gap is concave once |p|^2 is subtracted. Within one leg, rounding cannot change that. */
static NOINLINE void KERNEL(finish_leaving_bodies)(const struct query *query, struct bodies *bodies)
{
    const struct terrain terrain = terrain_for(query);
    const size_t count = bodies->count;
    struct circles ends;
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = load(bodies->x + i), y = load(bodies->y + i), r = load(bodies->r + i);
        const vf dx = load(bodies->dx + i), dy = load(bodies->dy + i);
        const vmask freed = both(first_lanes(count - i), equal(x, x));
        const vf squared = dx * dx + dy * dy;
        const vf needed = sqrt_f(r * r + squared) + CONTACT_SLACK;
        put_circles(&terrain, &ends, i, freed, pick(freed, x + dx, splat(0)),
                    pick(freed, y + dy, splat(0)),
                    pick(less(squared, splat(LEG_LENGTH * LEG_LENGTH)), needed, splat(INFINITY)));
    }
    fetch_circles(&terrain, &ends, count);

    vmask slides[BATCH / LANES];
    for (size_t i = 0; i < count; i += LANES) {
        slides[i / LANES] = estimate_touch(&terrain, &ends, i).possible;
        const vmask leaves = without(live_circles(&ends, i), slides[i / LANES]);
        store(bodies->x + i, pick(leaves, load(ends.x + i), load(bodies->x + i)));
        store(bodies->y + i, pick(leaves, load(ends.y + i), load(bodies->y + i)));
    }
    store_places(query, bodies);
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES)
        kept = keep_bodies(bodies, kept, i, slides[i / LANES], load_i(bodies->row + i));
    end_bodies(bodies, kept);
}

/* Each stage stores its places, so a body stays at the last good one if the next fails. */
INLINE void move_near_bodies(const struct query *query, struct bodies *bodies)
{
    KERNEL(free_bodies)(query, bodies);
    KERNEL(finish_leaving_bodies)(query, bodies);
    if (bodies->count == 0)
        return;
    KERNEL(slide_bodies)(query, bodies);
    /* A last, tiny push undoes any rounding into a wall. */
    for (size_t i = 0; i < bodies->count; i += LANES)
        store(bodies->reach + i,
              rounding_slack(load(bodies->x + i), load(bodies->y + i), load(bodies->r + i)));
    KERNEL(push_circles)(query, bodies);
    store_places(query, bodies);
}

void KERNEL(move_exact)(const struct query *query)
{
    for (size_t next = 0; next < query->count;) {
        struct bodies bodies;
        bodies.first = next;
        /* Each stage drops some bodies, so the list is first filled from several batches of rows.
         */
        for (bodies.count = 0; next < query->count && bodies.count + LEAST_ROOM <= BATCH &&
                               next - bodies.first < INT32_MAX - BATCH;) {
            const size_t room = (BATCH - bodies.count) / LANES * LANES;
            const size_t count = query->count - next < room ? query->count - next : room;
            KERNEL(list_near_bodies)(query, next, count, &bodies);
            next += count;
        }
        if (bodies.count > 0)
            move_near_bodies(query, &bodies);
    }
}

/* A body that needs a push goes through the lists. */
static NOINLINE hm_move_end KERNEL(move_in_wall)(const hm_plan *plan, const hm_mask *mask,
                                                 const hm_index *index, float x, float y, float r,
                                                 float dx, float dy)
{
    hm_move_end end;
    struct query query = {plan, mask, index, 1, &x, &y, .r = &r, .dx = &dx, .dy = &dy};
    query.end_x = &end.x;
    query.end_y = &end.y;
    query.nx = &end.nx;
    query.ny = &end.ny;
    KERNEL(move_exact)(&query);
    return end;
}

/* One body can afford the exact gaps at both ends of its move. It meets nothing if it is free at
 * both, and their two discs cover the way between. As in finish_leaving_bodies, it may start by
 * touching a wall if the move is short. */
hm_move_end KERNEL(move_one)(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                             float x, float y, float r, float dx, float dy)
{
    r = greater_f(r, LANE(least_radius(mask, splat(x), splat(y), splat(dx), splat(dy)), 0));
    const float length = sqrtf(dx * dx + dy * dy), limit = 1.01f * r + LEG_LENGTH;
    const float start = KERNEL(squared_gap_one)(mask, index, x, y, limit);
    if (sqrtf(start) < r)
        return KERNEL(move_in_wall)(plan, mask, index, x, y, r, dx, dy);
    const float slack =
        CONTACT_SLACK + 2 * LANE(rounding_slack(splat(x), splat(y), splat(limit + length)), 0);
    const float finish = KERNEL(squared_gap_one)(mask, index, x + dx, y + dy, limit);
    /* The squares of how much of the way each disc covers, at the body's whole width. */
    const float padded = (r + slack) * (r + slack);
    const float behind = greater_f(lesser_f(start, limit * limit) - padded, 0);
    const float ahead = lesser_f(finish, limit * limit) - padded;
    /* The roots of those two must add up to the length. This test of that takes no root. */
    const float rest = (length + slack) * (length + slack) - behind - ahead;
    if (ahead > 0 && 4 * behind * ahead > rest * fabsf(rest) && (behind > 0 || length < LEG_LENGTH))
        return (hm_move_end){x + dx + 0.0f, y + dy + 0.0f, 0, 0};
    const hm_move_end end = KERNEL(slide_lone_body)(plan, mask, index, x, y, r, dx, dy);
    return RARELY(KERNEL(circle_one)(mask, index, end.x, end.y, r))
               ? KERNEL(move_in_wall)(plan, mask, index, x, y, r, dx, dy)
               : end;
}
