/* Casts one circle by sphere tracing and exact times of impact, whatever its size and whatever it
 * touches. */
#include "cast.h"
#include "query_one.h"

/* The least and the greatest float that a caller's move may give on one axis. */
INLINE void landing_floats(struct cast_axis axis, float distance, float range[2])
{
    range[0] = (float)position(axis, distance * (1 - 0x1p-22));
    range[1] = (float)position(axis, distance * (1 + 0x1p-22));
}

/* A circle that grazed a corner may end within the margin of a face. Only the exact test, at each
 * float that the caller's move may give, can then say whether it is free. */
static NOINLINE bool KERNEL(may_land_in_wall)(const struct query *query, size_t row,
                                              const struct cast *cast)
{
    float xs[2], ys[2];
    landing_floats(cast->x, (float)cast->distance, xs);
    landing_floats(cast->y, (float)cast->distance, ys);
    for (int k = 0; k < 4; k++)
        if (KERNEL(circle_one)(query->mask, query->index, xs[k & 1], ys[k >> 1], query->r[row]))
            return true;
    return false;
}

INLINE float finish_cast(const struct query *query, const struct terrain *terrain, size_t row,
                         struct cast *cast, float clear)
{
    const double end = cast->distance;
    if (cast->r > 0) {
        if (cast->x.direction == 0 || cast->y.direction == 0)
            clear = KERNEL(clear_band)(cast, clear);
        if (clear < cast->distance)
            KERNEL(cast_circle)(cast, terrain, clear);
        if (cast->first_graze < cast->distance && KERNEL(may_land_in_wall)(query, row, cast))
            return (float)cast->first_graze;
    } else {
        const struct query ray = some_casts(query, row, 1);
        KERNEL(ray_exact)(&ray);
        cast->distance = lesser(*ray.distance, end);
        KERNEL(cast_point)(cast);
    }
    return cast->distance < end ? (float)cast->distance : query->plan->cap;
}

INLINE void start_single_cast(struct cast *cast, const struct query *query, size_t row)
{
    start_cast(cast, query, row);
    const vf end = cast_end(query, splat(query->x[row]), splat(query->y[row]), splat(query->r[row]),
                            splat((float)cast->x.direction), splat((float)cast->y.direction));
    cast->distance = LANE(end, 0);
}

void KERNEL(cast_row)(const struct query *query, size_t row, float clear)
{
    const struct terrain terrain = terrain_of(query->mask, query->index);
    struct cast cast;
    start_single_cast(&cast, query, row);
    query->distance[row] = finish_cast(query, &terrain, row, &cast, clear);
}

INLINE bool is_valid_cast(const struct query *query, size_t row)
{
    const float x = query->x[row], y = query->y[row], r = query->r[row];
    const float dx = query->dx[row], dy = query->dy[row], most = HM_MAX_COORDINATE;
    return fabsf(x) <= most && fabsf(y) <= most && r >= 0 && r <= most && fabsf(dx) <= most &&
           fabsf(dy) <= most && (dx != 0 || dy != 0);
}

INLINE bool starts_in_wall(const struct query *query, size_t row)
{
    const float x = query->x[row], y = query->y[row], r = query->r[row];
    return is_circle_on_mask(query->mask, x, y, r)
               ? circle_hits(query->plan, query->mask, query->index, x, y, r)
               : KERNEL(circle_one)(query->mask, query->index, x, y, r);
}

bool KERNEL(cast_singly)(const struct query *query)
{
    const struct terrain terrain = terrain_of(query->mask, query->index);
    bool all_valid = true;
    for (size_t row = 0; row < query->count; row++) {
        if (!is_valid_cast(query, row)) {
            query->distance[row] = NAN;
            all_valid = false;
            continue;
        }
        if (starts_in_wall(query, row)) {
            query->distance[row] = 0;
            continue;
        }
        struct cast cast;
        start_single_cast(&cast, query, row);
        const float clear = KERNEL(clear_way)(&terrain, &cast, 0);
        query->distance[row] = clear < cast.distance
                                   ? finish_cast(query, &terrain, row, &cast, clear)
                                   : query->plan->cap;
    }
    return all_valid;
}
