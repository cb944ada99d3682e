/* Casts of radius 0: ray casts, shortened until the end cannot round into a solid pixel. */
#include "cast.h"
#include "direction.h"

/* How far a point that moves by `move` on one axis may round. */
INLINE double rounding_of(double origin, double move)
{
    return 0.5 * CAST_MARGIN * (fabs(origin) + fabs(move) + SMALLEST_SCALE);
}

/* The pixels on one axis that a moved point may round into. It cannot round
 * back past its start. */
struct landing {
    int32_t first, last;
};

INLINE struct landing landing_of(struct cast_axis axis, double distance)
{
    const double at = position(axis, distance),
                 margin = rounding_of(axis.origin, distance * axis.direction);
    return (struct landing){
        whole_below(axis.direction < 0 ? at - margin : greater(at - margin, axis.origin)),
        whole_below(axis.direction > 0 ? at + margin : lesser(at + margin, axis.origin))};
}

/* A distance just short of where a point may first round into a pixel on one axis. */
INLINE double before_line(struct cast_axis axis, int32_t pixel)
{
    const double ahead = axis.direction > 0 ? pixel - axis.origin : axis.origin - (pixel + 1);
    return axis.direction == 0
               ? 0
               : (ahead - 1.01 * rounding_of(axis.origin, ahead)) / fabs(axis.direction);
}

INLINE double before_pixel(const struct cast *cast, int32_t column, int32_t row)
{
    return greater(greater(before_line(cast->x, column), before_line(cast->y, row)), 0);
}

/* Shortens the `distance` that a ray has gone. */
static float KERNEL(back_off)(const struct cast *cast, double distance)
{
    for (double from = INFINITY; distance > 0 && distance < from;) {
        from = distance;
        const struct landing x = landing_of(cast->x, from), y = landing_of(cast->y, from);
        for (int32_t row = y.first; row <= y.last; row++)
            for (int32_t column = x.first; column <= x.last; column++)
                if (mask_solid(cast->mask, column, row))
                    distance = lesser(distance, before_pixel(cast, column, row));
    }
    return (float)distance;
}

float KERNEL(cast_point)(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                         float y, float dx, float dy)
{
    struct cast cast;
    start_cast(&cast, mask, x, y, 0, dx, dy);
    float distance = KERNEL(ray_one)(plan, mask, x, y, dx, dy);
    if (RARELY(distance < 0))
        KERNEL(ray_exact)
    (&(struct query){plan, mask, index, 1, &x, &y, .dx = &dx, .dy = &dy, .distance = &distance});
    return KERNEL(back_off)(&cast, distance);
}

/* Each ray on the axis whose grid lines its end is nearest to. */
struct ray_ends {
    LIST(float, origin);
    LIST(float, along); /* its direction on that axis, and on the other */
    LIST(float, beside);
    LIST(float, ray);  /* 0 unless it has gone some way and ended */
    LIST(float, room); /* how clear it is of the lines that did not stop it, beyond any rounding */
    LIST(float, shortened);
};

/* How far a ray's end is from the lines across one axis, if it moves on that axis. */
INLINE vf off_lines(vf end, vf direction)
{
    return pick(equal(direction, splat(0)), splat(1), abs_f(end - to_float(floor_i(end + 0.5f))));
}

INLINE void place_ray_ends(const struct query *rays, size_t row, struct ray_ends *ends, size_t i)
{
    const vf given = load_column(rays->distance, row, rays->count);
    const vmask ended = both(less(splat(0), given), less(given, splat(INFINITY)));
    const vf x = pick(ended, load_column(rays->x, row, rays->count), splat(0)),
             y = pick(ended, load_column(rays->y, row, rays->count), splat(0));
    const vf dx = pick(ended, load_column(rays->dx, row, rays->count), splat(1)),
             dy = pick(ended, load_column(rays->dy, row, rays->count), splat(0));
    const vf ray = pick(ended, given, splat(0));
    const struct direction way = direction_of(dx, dy);
    const vf off_x = off_lines(x + ray * way.x, dx), off_y = off_lines(y + ray * way.y, dy);
    const vmask upright = less(off_x, off_y), stopped = less(ray, splat(rays->plan->cap));
    const vf off = pick(stopped, max_f(off_x, off_y), min_f(off_x, off_y));
    store(ends->origin + i, pick(upright, x, y));
    store(ends->along + i, pick(upright, dx, dy));
    store(ends->beside + i, pick(upright, dy, dx));
    store(ends->ray + i, ray);
    store(ends->room + i, min_f(off, splat(0.25f)) - rounding_slack(x, y, ray));
}

/* back_off's arithmetic on that one axis, in a loop that compilers turn into vectors. It gives 0
 * for a ray that cannot round across a line. */
INLINE void shorten_on_axis(struct ray_ends *ends, size_t first)
{
    for (size_t i = first; i < first + LANES; i++) {
        struct cast cast;
        start_cast(&cast, NULL, ends->origin[i], 0, 0, ends->along[i], ends->beside[i]);
        const struct landing landing = landing_of(cast.x, ends->ray[i]);
        const double before =
            before_line(cast.x, cast.x.direction < 0 ? landing.first : landing.last);
        ends->shortened[i] =
            (float)lesser(landing.first == landing.last ? 0 : ends->ray[i], before);
    }
}

/* A ray that ends well clear of all grid lines needs no shortening. One that stops at a line, and
 * stays well clear of those across the other axis, can round into only the pixel that stopped it.
 */
static NOINLINE void KERNEL(back_off_rays)(const struct query *arguments, size_t first)
{
    const struct query rays = *arguments;
    const size_t count = at_most_batch(rays.count - first);
    struct ray_ends ends;
    for (size_t i = 0; i < count; i += LANES)
        place_ray_ends(&rays, first + i, &ends, i);
    for (size_t i = 0; i < count; i += LANES)
        shorten_on_axis(&ends, i);
    for (size_t i = 0; i < count; i += LANES) {
        const vf ray = load(ends.ray + i);
        const vf shortened = pick(less(ray, splat(rays.plan->cap)), load(ends.shortened + i), ray);
        const vmask ended = less(splat(0), ray);
        const vmask is_sure =
            both(less(splat(0), shortened), less(ray - shortened, load(ends.room + i)));
        store_distances(&rays, first + i, first_lanes(LANES),
                        pick(ended, shortened, load_column(rays.distance, first + i, rays.count)));
        for (unsigned lanes = lane_bits(without(ended, is_sure)); lanes; lanes &= lanes - 1) {
            const size_t k = first + i + (size_t)zeros_below(lanes);
            struct cast cast;
            start_cast(&cast, rays.mask, rays.x[k], rays.y[k], 0, rays.dx[k], rays.dy[k]);
            rays.distance[k] = KERNEL(back_off)(&cast, ends.ray[k - first]);
        }
    }
}

void KERNEL(cast_as_points)(const struct query *query)
{
    struct query rays = *query;
    rays.r = NULL;
    KERNEL(ray_exact)(&rays);
    for (size_t first = 0; first < rays.count; first += BATCH)
        KERNEL(back_off_rays)(&rays, first);
}

struct point_casts {
    LIST(int32_t, row);
    LIST(float, x);
    LIST(float, y);
    LIST(float, dx);
    LIST(float, dy);
    LIST(float, distance);
};

void KERNEL(cast_points)(const struct query *query)
{
    struct point_casts casts;
    const float *const given[] = {query->x, query->y, query->dx, query->dy};
    float *const listed[] = {casts.x, casts.y, casts.dx, casts.dy};
    struct query rays = {query->plan,
                         query->mask,
                         query->index,
                         0,
                         casts.x,
                         casts.y,
                         .dx = casts.dx,
                         .dy = casts.dy,
                         .distance = casts.distance,
                         .scattered = query->scattered};
    for (size_t next = 0; next < query->count;) {
        const size_t first = next;
        size_t count = 0;
        for (; next < query->count && count + LANES <= BATCH && next - first < INT32_MAX - BATCH;
             next += LANES) {
            const vmask points = points_among(query, next);
            for (size_t k = 0; k < sizeof given / sizeof *given; k++)
                append(listed[k] + count, points, load_column(given[k], next, query->count));
            count = list_lanes(casts.row, count, points, next - first);
        }
        rays.count = count;
        KERNEL(cast_as_points)(&rays);
        for (size_t i = 0; i < count; i++) {
            size_t row = first + (size_t)casts.row[i];
            KEEP_SCALAR(row); /* a scatter is slower */
            query->distance[row] = casts.distance[i];
        }
    }
}
