/* Moves circles. One look-up shows that most meet nothing. The rest are freed, and then slid. */
#include "move.h"

#include "circle.h"
#include "plan.h"
#include "push.h"

/* The rows of a batch that may meet a wall. Their circles are in a `struct pushes`. */
struct near_bodies {
    LIST(int32_t, row);
    LIST(float, dx);
    LIST(float, dy);
};

/* A body is at least a few floats wide wherever it can meet a wall, so that rounding its position
 * never takes its centre into one. */
INLINE vf radius_to_move(const hm_mask *mask, const struct rows *rows)
{
    const vf furthest = max_f(abs_f(rows->x), abs_f(rows->y)) + abs_f(rows->dx) + abs_f(rows->dy);
    const vf scale = min_f(furthest, splat((float)max_int(mask->width, mask->height)));
    return max_f(rows->r, (scale + 1.0f) * 0x1p-21f);
}

/* Answers as if nothing were in the way, and lists the bodies for which something may be. */
static NOINLINE void KERNEL(list_near_bodies)(const struct query *arguments, size_t first,
                                              struct pushes *bodies, struct near_bodies *near_wall,
                                              bool *all_valid)
{
    const struct query query = *arguments;
    const struct terrain terrain = terrain_of(query.mask, query.index);
    const size_t count = at_most_batch(query.count - first);
    struct circles swept;
    bool valid = true;
    for (size_t i = 0; i < count; i += LANES) {
        const struct rows rows = load_moves(&query, first + i, &valid);
        const vf r = radius_to_move(query.mask, &rows);
        put_circles(&terrain, &swept, i, rows.live, rows.x + 0.5f * rows.dx,
                    rows.y + 0.5f * rows.dy,
                    r + 0.5f * length_of(rows.dx, rows.dy) + CONTACT_SLACK);
        store(bodies->x + i, rows.x);
        store(bodies->y + i, rows.y);
        store(bodies->r + i, r);
        store(near_wall->dx + i, rows.dx);
        store(near_wall->dy + i, rows.dy);
        store_unhindered_moves(&query, first + i, &rows);
    }
    *all_valid &= valid;
    fetch_circles(&terrain, &swept, count);

    float *const columns[] = {bodies->x, bodies->y, bodies->r, near_wall->dx, near_wall->dy};
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const vmask open = estimate_touch(&terrain, &swept, i).possible;
        for (size_t k = 0; k < sizeof columns / sizeof *columns; k++)
            append(columns[k] + kept, open, load(columns[k] + i));
        store(bodies->reach + kept, splat(query.plan->reach));
        kept = list_lanes(near_wall->row, kept, open, i);
    }
    end_pushes(bodies, kept);
}

/* Stores the places that are not NaN, as a push leaves those that it could not free. */
INLINE void store_places(const struct query *query, size_t first, const struct pushes *bodies,
                         const int32_t *rows)
{
    for (size_t i = 0; i < bodies->count; i++) {
        if (!isnan(bodies->x[i])) {
            query->end_x[first + (size_t)rows[i]] = bodies->x[i] + 0.0f;
            query->end_y[first + (size_t)rows[i]] = bodies->y[i] + 0.0f;
        }
    }
}

INLINE void drop_stuck_bodies(struct pushes *bodies, struct near_bodies *near_wall)
{
    float *const columns[] = {bodies->x, bodies->y, bodies->r, near_wall->dx, near_wall->dy};
    size_t kept = 0;
    for (size_t i = 0; i < bodies->count; i += LANES) {
        const vmask freed =
            both(first_lanes(bodies->count - i), equal(load(bodies->x + i), load(bodies->x + i)));
        for (size_t k = 0; k < sizeof columns / sizeof *columns; k++)
            append(columns[k] + kept, freed, load(columns[k] + i));
        append_i(near_wall->row + kept, freed, load_i(near_wall->row + i));
        kept += count_lanes(freed);
    }
    end_pushes(bodies, kept);
}

static NOINLINE void KERNEL(slide_bodies)(const struct query *query, size_t first,
                                          struct pushes *bodies,
                                          const struct near_bodies *near_wall)
{
    LIST(float, nx);
    LIST(float, ny);
    const struct sliders sliders = {bodies->count, bodies->x,     bodies->y, bodies->r,
                                    near_wall->dx, near_wall->dy, nx,        ny};
    KERNEL(slide_circles)(query->mask, query->index, query->plan->slides, &sliders);
    for (size_t i = 0; i < sliders.count; i++) {
        query->nx[first + (size_t)near_wall->row[i]] = nx[i] + 0.0f;
        query->ny[first + (size_t)near_wall->row[i]] = ny[i] + 0.0f;
    }
}

bool KERNEL(move_exact)(const struct query *query)
{
    bool all_valid = true;
    for (size_t first = 0; first < query->count; first += BATCH) {
        struct pushes bodies;
        struct near_bodies near_wall;
        KERNEL(list_near_bodies)(query, first, &bodies, &near_wall, &all_valid);
        if (bodies.count == 0)
            continue;
        /* Each stage stores its places, so a body stays at the last good one if the next fails. */
        store_places(query, first, &bodies, near_wall.row);
        KERNEL(push_circles)(query->mask, query->index, &bodies);
        drop_stuck_bodies(&bodies, &near_wall);
        store_places(query, first, &bodies, near_wall.row);
        KERNEL(slide_bodies)(query, first, &bodies, &near_wall);
        /* A last, tiny push undoes any rounding into a wall. */
        for (size_t i = 0; i < bodies.count; i += LANES)
            store(bodies.reach + i,
                  rounding_slack(load(bodies.x + i), load(bodies.y + i), load(bodies.r + i)));
        KERNEL(push_circles)(query->mask, query->index, &bodies);
        store_places(query, first, &bodies, near_wall.row);
    }
    return all_valid;
}
