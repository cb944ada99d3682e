/* Rays in double precision, for the few rows that floats cannot answer: those that start very far
 * away, those from a pixel's centre that stop at a corner, and very long lines between centres.
 *
 * This is Amanatides and Woo's DDA, with jumps over the mask's free blocks. Its time is scaled by
 * |dx| |dy|, which turns divisions into products. From a pixel's centre those are exact, so a ray
 * through a corner meets both grid lines at the same time. */
#include "ray_jump.h"
#include "ray_rows.h"

/* Mirrored, as in ray_axis.h. */
struct precise_axis {
    double origin, pace;
    int32_t flip, pixel;
    int32_t low, high; /* the mask's two edges */
    bool crossed;      /* whether the ray has only just entered `pixel` */
};

struct precise_ray {
    struct precise_axis x, y;
    double time;
    double unit; /* the time that it takes to go (dx, dy) */
};

INLINE struct precise_axis precise_axis_of(double origin, double direction, double other,
                                           int32_t side)
{
    const int32_t flip = -(direction < 0);
    const double pace = other == 0 ? 1 : fabs(other);
    return (struct precise_axis){.origin = flip ? -origin : origin,
                                 .pace = direction == 0 ? INFINITY : pace,
                                 .flip = flip,
                                 .pixel = (int32_t)floor(origin) ^ flip,
                                 .low = -side & flip,
                                 .high = side & ~flip};
}

INLINE struct precise_ray precise_ray_of(const hm_mask *mask, double x, double y, double dx,
                                         double dy)
{
    return (struct precise_ray){precise_axis_of(x, dx, dy, mask->width),
                                precise_axis_of(y, dy, dx, mask->height), 0,
                                (dx == 0 ? 1 : fabs(dx)) * (dy == 0 ? 1 : fabs(dy))};
}

INLINE double time_at(const struct precise_axis *axis, int32_t line)
{
    return (line - axis->origin) * axis->pace;
}

INLINE void advance_axis(struct precise_axis *axis, double time)
{
    const int32_t line = (int32_t)floor(axis->origin + time / axis->pace + 0.5);
    axis->crossed = line > axis->pixel && time_at(axis, line) == time;
    axis->pixel = line - (time < time_at(axis, line));
}

/* When a ray in a free pixel next enters one that may be solid. */
INLINE double next_time(const hm_mask *mask, const struct precise_axis *x,
                        const struct precise_axis *y)
{
    if (x->pixel >= x->high || y->pixel >= y->high)
        return INFINITY;
    if (x->pixel < x->low || y->pixel < y->low) {
        const double enter = x->pixel < x->low ? time_at(x, x->low) : time_at(y, y->low);
        return enter < fmin(time_at(x, x->high), time_at(y, y->high)) ? enter : INFINITY;
    }
    const int32_t clearance = mask_clearance(mask, x->pixel ^ x->flip, y->pixel ^ y->flip);
    const int32_t side = max_int((int32_t)((float)clearance * PER_DIAGONAL), 1);
    return fmin(time_at(x, x->pixel + side), time_at(y, y->pixel + side));
}

INLINE bool is_solid_behind(const hm_mask *mask, const struct precise_ray *ray, int32_t columns,
                            int32_t rows)
{
    return mask_solid(mask, (ray->x.pixel - columns) ^ ray->x.flip,
                      (ray->y.pixel - rows) ^ ray->y.flip);
}

/* Returns whether a wall stops the ray before the time `end`. The ray is then at that wall. */
static bool KERNEL(follow_precisely)(const hm_mask *mask, struct precise_ray *ray, double end)
{
    while (!is_solid_behind(mask, ray, 0, 0)) {
        if (ray->x.crossed && ray->y.crossed && is_solid_behind(mask, ray, 1, 0) &&
            is_solid_behind(mask, ray, 0, 1)) {
            ray->x.pixel--;
            break;
        }
        ray->time = next_time(mask, &ray->x, &ray->y);
        if (ray->time >= end)
            return false;
        advance_axis(&ray->x, ray->time);
        advance_axis(&ray->y, ray->time);
    }
    return true;
}

/* Corrects a row's distance, and its pixel and face if the query has those. */
static void KERNEL(retrace_ray)(const struct query *query, size_t row, float x, float y, double dx,
                                double dy)
{
    struct precise_ray ray = precise_ray_of(query->mask, x, y, dx, dy);
    const double speed = sqrt(dx * dx + dy * dy) / ray.unit;
    const float cap = query->plan->cap;
    const bool met = KERNEL(follow_precisely)(query->mask, &ray, cap / speed);
    const float distance = met ? lesser_f((float)(ray.time * speed), cap) + 0.0f : cap;
    /* Where both agree on the wall, the distance keeps the bits that any other ray's would have. */
    if (!(distance < cap && fabsf(distance - query->distance[row]) < distance * 0x1p-21f))
        query->distance[row] = distance;
    if (!query->nx)
        return;
    const bool stopped = query->distance[row] < cap;
    query->pixel_x[row] = stopped ? ray.x.pixel ^ ray.x.flip : HM_NO_PIXEL;
    query->pixel_y[row] = stopped ? ray.y.pixel ^ ray.y.flip : HM_NO_PIXEL;
    query->nx[row] = stopped && ray.x.crossed && !ray.y.crossed ? (float)-(ray.x.flip | 1) : 0;
    query->ny[row] = stopped && ray.y.crossed ? (float)-(ray.y.flip | 1) : 0;
}

INLINE vf from_grid_line(vf v)
{
    return abs_f(v - to_float(floor_i(v + 0.5f)));
}

/* Rounding takes a ray through one of the two pixels beside a corner, which may stop it wrongly. A
 * diagonal ray is not rounded. */
INLINE vmask stops_at_corner(const struct ray_rows *rays, vf distance)
{
    const struct rows *rows = &rays->rows;
    const vmask stopped = less(distance, min_f(rays->reach, splat(LONGEST_TRACE)));
    const vf gone = pick(stopped, distance, splat(0)) / rays->length;
    const vf miss =
        max_f(from_grid_line(rows->x + gone * rows->dx), from_grid_line(rows->y + gone * rows->dy));
    return without(both(stopped, less(miss, rounding_slack(rows->x, rows->y, gone))),
                   equal(abs_f(rows->dx), abs_f(rows->dy)));
}

void KERNEL(retrace_rays)(const struct query *query)
{
    /* A single call is spared loading its row as part of a vector, which is slow. */
    if (query->count == 1 && mask_holds(query->mask, *query->x, *query->y) &&
        *query->x - (float)(int32_t)*query->x != 0.5f)
        return;
    for (size_t i = 0; i < query->count; i += LANES) {
        const struct rows from = load_rows(query, i);
        const vmask far = is_far(from.x, from.y), centred = is_centre(from.x, from.y);
        if (USUALLY(!any(either(far, centred))))
            continue;
        const struct ray_rows rays = load_ray_rows(FROM_RAYS, query, NULL, i);
        const vmask cornered =
            both(centred, stops_at_corner(&rays, load_column(query->distance, i, query->count)));
        for (unsigned lanes = lane_bits(both(rays.rows.live, either(far, cornered))); lanes;
             lanes &= lanes - 1) {
            const size_t row = i + (size_t)zeros_below(lanes);
            KERNEL(retrace_ray)
            (query, row, query->x[row], query->y[row], query->dx[row], query->dy[row]);
        }
    }
}

void KERNEL(retrace_beams)(const struct query *query)
{
    for (size_t i = 0; i < query->count;
         i = next_rays(FROM_SCANS, place_of_rays(FROM_SCANS, query, i))) {
        const struct rows rows = load_beams(query, i).rows;
        for (unsigned lanes = lane_bits(both(rows.live, is_far(rows.x, rows.y))); lanes;
             lanes &= lanes - 1) {
            const int k = zeros_below(lanes);
            KERNEL(retrace_ray)
            (query, i + (size_t)k, LANE(rows.x, k), LANE(rows.y, k), LANE(rows.dx, k),
             LANE(rows.dy, k));
        }
    }
}

void KERNEL(retrace_sight_lines)(const struct query *query)
{
    const size_t count = query->count;
    for (size_t i = 0; i < count; i += LANES) {
        const struct rows from = load_rows(query, i);
        if (USUALLY(!any(is_centre(from.x, from.y))))
            continue;
        const struct query far_ends = {.count = count, .x = query->x2, .y = query->y2};
        const struct rows to = load_rows(&far_ends, i);
        const vmask is_long =
            either(at_most(splat(LARGEST_EXACT_AREA), abs_f((to.x - from.x) * (to.y - from.y))),
                   either(is_far(from.x, from.y), is_far(to.x, to.y)));
        unsigned lanes =
            lane_bits(both(is_long, both(is_centre(from.x, from.y), is_centre(to.x, to.y))));
        for (; lanes; lanes &= lanes - 1) {
            const size_t row = i + (size_t)zeros_below(lanes);
            const double x = query->x[row], y = query->y[row];
            struct precise_ray ray =
                precise_ray_of(query->mask, x, y, query->x2[row] - x, query->y2[row] - y);
            query->hit[row] = KERNEL(follow_precisely)(query->mask, &ray, ray.unit);
        }
    }
}
