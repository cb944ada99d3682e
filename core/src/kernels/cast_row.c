/* Casts one circle by sphere tracing and exact times of impact, whatever its size and whatever it
 * touches. */
#include "cast.h"
#include "gap.h"
#include "query_one.h"

/* The least and the greatest float that a caller's move may give on one axis. */
INLINE void landing_floats(struct cast_axis axis, float distance, float range[2])
{
    range[0] = (float)position(axis, distance * (1 - 0x1p-22));
    range[1] = (float)position(axis, distance * (1 + 0x1p-22));
}

/* A circle that grazed a corner may end within the margin of a face. Only the exact test, at each
 * float that the caller's move may give, can then say whether it is free. */
static NOINLINE bool KERNEL(may_land_in_wall)(const hm_index *index, const struct cast *cast)
{
    float xs[2], ys[2];
    landing_floats(cast->x, (float)cast->distance, xs);
    landing_floats(cast->y, (float)cast->distance, ys);
    for (int k = 0; k < 4; k++)
        if (KERNEL(circle_one)(cast->mask, index, xs[k & 1], ys[k >> 1], (float)cast->r))
            return true;
    return false;
}

/* Sets up a cast, with its end for its distance. */
INLINE void start_single_cast(struct cast *cast, const hm_plan *plan, const hm_mask *mask, float x,
                              float y, float r, float dx, float dy)
{
    start_cast(cast, mask, x, y, r, dx, dy);
    const vf end = cast_end(plan, mask, splat(x), splat(y), splat(r),
                            splat((float)cast->x.direction), splat((float)cast->y.direction));
    cast->distance = LANE(end, 0);
}

INLINE float finish_cast(const hm_plan *plan, const hm_index *index, struct cast *cast, float clear)
{
    const struct terrain terrain = terrain_of(cast->mask, index);
    const double end = cast->distance;
    if (cast->x.direction == 0 || cast->y.direction == 0)
        clear = KERNEL(clear_band)(cast, clear);
    if (clear < cast->distance)
        KERNEL(cast_circle)(cast, &terrain, clear);
    if (cast->first_graze < cast->distance && KERNEL(may_land_in_wall)(index, cast))
        return (float)cast->first_graze;
    return cast->distance < end ? (float)cast->distance : plan->cap;
}

void KERNEL(cast_row)(const struct query *query, size_t row, float clear)
{
    struct cast cast;
    start_single_cast(&cast, query->plan, query->mask, query->x[row], query->y[row], query->r[row],
                      query->dx[row], query->dy[row]);
    query->distance[row] = finish_cast(query->plan, query->index, &cast, clear);
}

float KERNEL(cast_one)(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                       float y, float r, float dx, float dy)
{
    if (r == 0)
        return KERNEL(cast_point)(plan, mask, index, x, y, dx, dy);
    struct cast cast;
    start_single_cast(&cast, plan, mask, x, y, r, dx, dy);
    const struct terrain terrain = terrain_of(mask, index);
    /* Beside a wall, a look-up would be too rough to show that the circle leaves it. Vectors find
     * the exact gap so quickly that it does not pay to try one first. */
    const float limit = 1.01f * r + 4;
    const bool is_open =
        LANES == 1 && mask_holds(mask, x, y) && is_in_the_open(mask, index, x, y, limit);
    const float gap =
        is_open ? limit : lesser_f(sqrtf(KERNEL(squared_gap_one)(mask, index, x, y, limit)), limit);
    if (gap < r)
        return 0;
    const float clear = KERNEL(clear_way)(&terrain, &cast, 0, gap);
    return clear < cast.distance ? finish_cast(plan, index, &cast, clear) : plan->cap;
}
