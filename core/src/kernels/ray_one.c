/* Exact rays and lines of sight one by one, each rasterised against the mask (ray_sweep.h). */
#include "ray_rows.h"
#include "ray_sweep.h"

/* A smaller part of a direction might underflow, and lose its sign, when a batch scales it. */
#define LEAST_PART 0x1p-100f

INLINE bool can_start_sweep(const hm_mask *mask, float x, float y)
{
    return mask_holds(mask, x, y) && lesser_f(x, y) >= NEAREST_SWEEP;
}

INLINE bool is_one_centre(float x, float y)
{
    return x - floorf(x) == 0.5f && y - floorf(y) == 0.5f;
}

/* As load_rays and aim_axis do it for a batch. Only the pace waits for the divisions. */
INLINE struct sweep_axis start_sweep_axis(float origin, float direction, float pace)
{
    /* Tables, since compilers would branch on the sign, which cannot be predicted. */
    const float signs[] = {1, -1}, slowest[] = {INFINITY, SLOWEST_PACE};
    const bool mirrored = direction < 0;
    return (struct sweep_axis){origin * signs[mirrored], lesser_f(pace, slowest[mirrored]),
                               fabsf(direction), (int32_t)origin ^ -mirrored, -mirrored};
}

struct sweep_start {
    struct sweep_axis x, y;
};

INLINE struct sweep_start start_sweep(float x, float y, float dx, float dy)
{
    const float larger = greater_f(fabsf(dx), fabsf(dy));
    const float run = fabsf(dx) / larger, fall = fabsf(dy) / larger,
                length = sqrtf(run * run + fall * fall);
    return (struct sweep_start){start_sweep_axis(x, dx, length / run),
                                start_sweep_axis(y, dy, length / fall)};
}

INLINE float leave_mask(struct sweep_axis axis, int32_t side)
{
    return sweep_crossing(axis, side & ~axis.flip);
}

/* As ray_one, before retrace_rays. */
INLINE float trace_one_ray(const hm_plan *plan, const hm_mask *mask, float x, float y, float dx,
                           float dy)
{
    const float size = fabsf(dx) + fabsf(dy), lesser = lesser_f(fabsf(dx), fabsf(dy));
    if (!USUALLY(can_start_sweep(mask, x, y) && size >= LEAST_PART && size <= HM_MAX_COORDINATE &&
                 (lesser >= LEAST_PART || lesser == 0)))
        return -1;
    if (mask_solid(mask, (int32_t)x, (int32_t)y))
        return 0;
    const struct sweep_start ray = start_sweep(x, y, dx, dy);
    const float leave = lesser_f(leave_mask(ray.x, mask->width), leave_mask(ray.y, mask->height));
    return lesser_f(sweep_ray(mask, ray.x, ray.y, 0, lesser_f(leave, plan->cap)), plan->cap);
}

float KERNEL(ray_one)(const hm_plan *plan, const hm_mask *mask, float x, float y, float dx,
                      float dy)
{
    /* A ray from a pixel's centre may need retracing. */
    return is_one_centre(x, y) ? -1 : trace_one_ray(plan, mask, x, y, dx, dy);
}

/* As distance_along in ray_start.h. */
INLINE float sweep_length(struct sweep_axis axis, float span)
{
    return axis.pace < SLOWEST_PACE ? fabsf(span) * axis.pace : INFINITY;
}

int KERNEL(sight_one)(const hm_mask *mask, float x1, float y1, float x2, float y2)
{
    if (!USUALLY(can_start_sweep(mask, x1, y1) && can_start_sweep(mask, x2, y2) &&
                 fabsf((x2 - x1) * (y2 - y1)) < LARGEST_EXACT_AREA))
        return -1;
    if (mask_solid(mask, (int32_t)x1, (int32_t)y1) || mask_solid(mask, (int32_t)x2, (int32_t)y2))
        return true;
    if (x1 == x2 && y1 == y2)
        return false;
    const float xs[] = {x1, x2}, ys[] = {y1, y2};
    const int from = (y2 < y1) | ((y2 == y1) & (x2 < x1));
    const float dx = xs[!from] - xs[from], dy = ys[!from] - ys[from];
    struct sweep_start ray = start_sweep(xs[from], ys[from], dx, dy);
    if (is_one_centre(x1, y1) && is_one_centre(x2, y2) && dx * dy != 0) {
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
        const float distance = trace_one_ray(query->plan, query->mask, query->x[i], query->y[i],
                                             query->dx[i], query->dy[i]);
        if (distance < 0)
            return false;
        query->distance[i] = distance;
    }
    return true;
}

bool KERNEL(few_sight_lines)(const struct query *query)
{
    for (size_t i = 0; i < query->count; i++) {
        const int hit =
            KERNEL(sight_one)(query->mask, query->x[i], query->y[i], query->x2[i], query->y2[i]);
        if (hit < 0)
            return false;
        query->hit[i] = (uint8_t)hit;
    }
    return true;
}
