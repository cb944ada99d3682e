/* Exact rays and lines of sight one by one, each rasterised against the mask (ray_sweep.h). */
#include "ray_rows.h"
#include "ray_sweep.h"

INLINE bool can_start_sweep(const hm_mask *mask, float x, float y)
{
    return mask_holds(mask, x, y) && lesser_f(x, y) >= NEAREST_SWEEP;
}

/* As load_rays and ray_axis_of do it for a batch. `direction` is scaled already. */
INLINE struct sweep_axis start_sweep_axis(float origin, float direction, float length)
{
    const int32_t flip = -(direction < 0);
    const float pace = length / fabsf(direction);
    return (struct sweep_axis){origin * (float)(flip | 1),
                               RARELY(pace > SLOWEST_PACE) && flip ? SLOWEST_PACE : pace,
                               fabsf(direction), (int32_t)origin ^ flip, flip};
}

struct sweep_start {
    struct sweep_axis x, y;
};

INLINE struct sweep_start start_sweep(float x, float y, float dx, float dy)
{
    const float larger = greater_f(fabsf(dx), fabsf(dy));
    dx /= larger;
    dy /= larger;
    const float length = sqrtf(dx * dx + dy * dy);
    return (struct sweep_start){start_sweep_axis(x, dx, length), start_sweep_axis(y, dy, length)};
}

INLINE float leave_mask(struct sweep_axis axis, int32_t side)
{
    return sweep_crossing(axis, side & ~axis.flip);
}

INLINE float trace_one_ray(const hm_plan *plan, const hm_mask *mask, float x, float y, float dx,
                           float dy)
{
    if (mask_solid(mask, (int32_t)x, (int32_t)y))
        return 0;
    const struct sweep_start ray = start_sweep(x, y, dx, dy);
    const float leave = lesser_f(leave_mask(ray.x, mask->width), leave_mask(ray.y, mask->height));
    return lesser_f(sweep_ray(mask, ray.x, ray.y, 0, lesser_f(leave, plan->cap)), plan->cap);
}

/* As distance_along in ray_start.h. */
INLINE float sweep_length(struct sweep_axis axis, float span)
{
    return axis.pace < SLOWEST_PACE ? fabsf(span) * axis.pace : INFINITY;
}

INLINE bool is_line_blocked(const hm_mask *mask, float x1, float y1, float x2, float y2)
{
    if (mask_solid(mask, (int32_t)x1, (int32_t)y1) || mask_solid(mask, (int32_t)x2, (int32_t)y2))
        return true;
    if (x1 == x2 && y1 == y2)
        return false;
    const float xs[] = {x1, x2}, ys[] = {y1, y2};
    const int from = (y2 < y1) | ((y2 == y1) & (x2 < x1));
    const float dx = xs[!from] - xs[from], dy = ys[!from] - ys[from];
    struct sweep_start ray = start_sweep(xs[from], ys[from], dx, dy);
    if (any(is_centre(splat(x1), splat(y1))) && any(is_centre(splat(x2), splat(y2))) &&
        dx * dy != 0) {
        const struct direction pace = exact_paces(splat(dx), splat(dy));
        ray.x.pace = LANE(pace.x, 0);
        ray.y.pace = LANE(pace.y, 0);
    }
    const float length = lesser_f(sweep_length(ray.x, dx), sweep_length(ray.y, dy));
    return sweep_ray(mask, ray.x, ray.y, 0, length) < length;
}

bool KERNEL(few_rays)(const struct query *query)
{
    for (size_t i = 0; i < query->count; i++) {
        const float x = query->x[i], y = query->y[i], dx = query->dx[i], dy = query->dy[i];
        const float size = fabsf(dx) + fabsf(dy);
        if (query->count > SWEPT_RAYS || !can_start_sweep(query->mask, x, y) ||
            !(size > 0 && size <= HM_MAX_COORDINATE))
            return false;
        query->distance[i] = trace_one_ray(query->plan, query->mask, x, y, dx, dy);
    }
    return true;
}

bool KERNEL(few_sight_lines)(const struct query *query)
{
    for (size_t i = 0; i < query->count; i++) {
        const float x1 = query->x[i], y1 = query->y[i], x2 = query->x2[i], y2 = query->y2[i];
        if (query->count > SWEPT_RAYS || !can_start_sweep(query->mask, x1, y1) ||
            !can_start_sweep(query->mask, x2, y2) ||
            fabsf((x2 - x1) * (y2 - y1)) >= LARGEST_EXACT_AREA)
            return false;
        query->hit[i] = is_line_blocked(query->mask, x1, y1, x2, y2);
    }
    return true;
}
