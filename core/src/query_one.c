/* The public queries for one row, in plain values. Each runs a batch of one, or takes the fast path
 * in query_one.h to the same answer. */
#include "query_one.h"

#include "polygon.h"

/* An index that is out of date is left out, so that the answer is right all the same. */
static const hm_index *unless_stale(const hm_mask *mask, const hm_index *index)
{
    return index && index->mask == mask && index->generation != mask->generation ? NULL : index;
}

static void report(hm_status *status, hm_status result)
{
    if (status)
        *status = result;
}

static hm_status as_if_with(const hm_mask *mask, const hm_index *index, hm_status result)
{
    return result == HM_OK && unless_stale(mask, index) != index ? HM_STALE : result;
}

/* Runs a batch query on the caller's `plan`, `mask` and `index`, and sets its `status`. */
#define RUN_BATCH(query, ...) \
    report(status,            \
           as_if_with(mask, index, query(plan, mask, unless_stale(mask, index), __VA_ARGS__)))

SLOW_PATH bool point_as_batch(const hm_plan *plan, const hm_mask *mask, float x, float y,
                              hm_status *status)
{
    uint8_t hit = 0;
    report(status, hm_point(plan, mask, 1, &x, &y, &hit));
    return hit;
}

bool hm_point_one(const hm_plan *plan, const hm_mask *mask, float x, float y, hm_status *status)
{
    if (!USUALLY(is_ready(plan, mask, NULL) && mask_holds(mask, x, y)))
        return point_as_batch(plan, mask, x, y, status);
    report(status, HM_OK);
    return mask_solid(mask, (int32_t)x, (int32_t)y);
}

SLOW_PATH bool circle_as_batch(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                               float x, float y, float r, hm_status *status)
{
    uint8_t hit = 0;
    RUN_BATCH(hm_circle, 1, &x, &y, &r, &hit);
    return hit;
}

bool hm_circle_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                   float y, float r, hm_status *status)
{
    if (!USUALLY(is_ready(plan, mask, index) && is_circle_on_mask(mask, x, y, r)))
        return circle_as_batch(plan, mask, index, x, y, r, status);
    report(status, HM_OK);
    return circle_hits(plan, mask, index, x, y, r);
}

SLOW_PATH float distance_as_batch(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                  float x, float y, float r, hm_status *status)
{
    float distance = NAN;
    RUN_BATCH(hm_distance, 1, &x, &y, r == 0 ? NULL : &r, &distance);
    return distance;
}

float hm_distance_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                      float y, float r, hm_status *status)
{
    if (!USUALLY(is_ready(plan, mask, index) && is_circle_on_mask(mask, x, y, r)))
        return distance_as_batch(plan, mask, index, x, y, r, status);
    report(status, HM_OK);
    return plan->kernels->distance_one(plan, mask, index, x, y, r);
}

SLOW_PATH hm_wall_point nearest_as_batch(const hm_plan *plan, const hm_mask *mask,
                                         const hm_index *index, float x, float y, hm_status *status)
{
    hm_wall_point wall = {NAN, NAN, NAN};
    RUN_BATCH(hm_nearest, 1, &x, &y, &wall.distance, &wall.x, &wall.y);
    return wall;
}

hm_wall_point hm_nearest_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                             float x, float y, hm_status *status)
{
    if (!USUALLY(is_ready(plan, mask, index) && mask_holds(mask, x, y)))
        return nearest_as_batch(plan, mask, index, x, y, status);
    report(status, HM_OK);
    return plan->kernels->nearest_one(plan, mask, index, x, y);
}

SLOW_PATH float ray_as_batch(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                             float x, float y, float dx, float dy, hm_status *status)
{
    float distance = NAN;
    RUN_BATCH(hm_ray, 1, &x, &y, &dx, &dy, &distance);
    return distance;
}

float hm_ray_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x, float y,
                 float dx, float dy, hm_status *status)
{
    const float distance =
        is_ready(plan, mask, index) ? plan->kernels->ray_one(plan, mask, x, y, dx, dy) : -1;
    if (RARELY(distance < 0))
        return ray_as_batch(plan, mask, index, x, y, dx, dy, status);
    report(status, HM_OK);
    return distance;
}

hm_ray_stop hm_ray_hit_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                           float y, float dx, float dy, hm_status *status)
{
    hm_ray_stop stop = {NAN, HM_NO_PIXEL, HM_NO_PIXEL, NAN, NAN};
    const hm_ray_hits hits = {&stop.distance, &stop.pixel_x, &stop.pixel_y, &stop.nx, &stop.ny};
    RUN_BATCH(hm_ray_hit, 1, &x, &y, &dx, &dy, &hits);
    return stop;
}

SLOW_PATH bool sight_as_batch(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                              float x1, float y1, float x2, float y2, hm_status *status)
{
    uint8_t hit = 0;
    RUN_BATCH(hm_sight, 1, &x1, &y1, &x2, &y2, &hit);
    return hit;
}

bool hm_sight_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x1,
                  float y1, float x2, float y2, hm_status *status)
{
    const int hit =
        is_ready(plan, mask, index) ? plan->kernels->sight_one(mask, x1, y1, x2, y2) : -1;
    if (RARELY(hit < 0))
        return sight_as_batch(plan, mask, index, x1, y1, x2, y2, status);
    report(status, HM_OK);
    return hit;
}

SLOW_PATH float cast_as_batch(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                              float x, float y, float r, float dx, float dy, hm_status *status)
{
    float distance = NAN;
    RUN_BATCH(hm_cast, 1, &x, &y, &r, &dx, &dy, &distance);
    return distance;
}

float hm_cast_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x, float y,
                  float r, float dx, float dy, hm_status *status)
{
    if (!USUALLY(is_ready(plan, mask, index) && is_valid_cast(x, y, r, dx, dy)))
        return cast_as_batch(plan, mask, index, x, y, r, dx, dy, status);
    report(status, HM_OK);
    return plan->kernels->cast_one(plan, mask, index, x, y, r, dx, dy);
}

uint32_t hm_overlap_one(const hm_plan *plan, const hm_mask *mask, const hm_mask *sprite, float x,
                        float y, hm_status *status)
{
    uint32_t pixels = 0;
    report(status, hm_overlap(plan, mask, sprite, 1, &x, &y, &pixels));
    return pixels;
}

SLOW_PATH hm_move_end move_as_batch(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                    float x, float y, float r, float dx, float dy,
                                    hm_status *status)
{
    hm_move_end end = {NAN, NAN, NAN, NAN};
    RUN_BATCH(hm_move, 1, &(hm_circles){&x, &y, &r}, &dx, &dy,
              &(hm_moves){&end.x, &end.y, &end.nx, &end.ny});
    return end;
}

hm_move_end hm_move_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                        float y, float r, float dx, float dy, hm_status *status)
{
    if (!USUALLY(is_ready(plan, mask, index) && is_move_on_mask(mask, x, y, r, dx, dy)))
        return move_as_batch(plan, mask, index, x, y, r, dx, dy, status);
    report(status, HM_OK);
    return move_circle(plan, mask, index, x, y, r, dx, dy);
}

SLOW_PATH hm_vector push_as_batch(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                  float x, float y, float r, hm_status *status)
{
    hm_vector place = {NAN, NAN};
    RUN_BATCH(hm_push, 1, &x, &y, &r, &place.x, &place.y);
    return place;
}

hm_vector hm_push_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                      float y, float r, hm_status *status)
{
    if (!USUALLY(is_ready(plan, mask, index) && is_circle_on_mask(mask, x, y, r)) ||
        circle_hits(plan, mask, index, x, y, r))
        return push_as_batch(plan, mask, index, x, y, r, status);
    report(status, HM_OK);
    return (hm_vector){x, y};
}

SLOW_PATH hm_move_end box_move_as_batch(const hm_plan *plan, const hm_mask *mask,
                                        const hm_index *index, float x, float y, float width,
                                        float height, float dx, float dy, hm_status *status)
{
    hm_move_end end = {NAN, NAN, NAN, NAN};
    RUN_BATCH(hm_box_move, 1, &(hm_boxes){&x, &y, &width, &height}, &dx, &dy,
              &(hm_moves){&end.x, &end.y, &end.nx, &end.ny});
    return end;
}

hm_move_end hm_box_move_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                            float x, float y, float width, float height, float dx, float dy,
                            hm_status *status)
{
    const float middle_x = x + 0.5f * (width + dx), middle_y = y + 0.5f * (height + dy);
    const float across = width + fabsf(dx), down = height + fabsf(dy);
    /* With its middle on the mask, a box that sweeps so little has every number in range. */
    if (!USUALLY(is_ready(plan, mask, index) && width >= 0 && height >= 0 &&
                 mask_holds(mask, middle_x, middle_y) && across + down <= HM_MAX_COORDINATE))
        return box_move_as_batch(plan, mask, index, x, y, width, height, dx, dy, status);
    report(status, HM_OK);
    if (!is_in_the_open(mask, index, middle_x, middle_y,
                        0.5f * sqrtf(across * across + down * down)))
        return plan->kernels->box_move_one(mask, x, y, width, height, dx, dy);
    return (hm_move_end){x + dx + 0.0f, y + dy + 0.0f, 0, 0};
}

hm_move_end hm_walk_one(const hm_plan *plan, const hm_mask *mask, const hm_mask *platforms, float x,
                        float y, float width, float height, float dx, float dy, hm_status *status)
{
    hm_move_end end = {NAN, NAN, NAN, NAN};
    report(status, hm_walk(plan, mask, platforms, 1, &(hm_boxes){&x, &y, &width, &height}, &dx, &dy,
                           &(hm_moves){&end.x, &end.y, &end.nx, &end.ny}));
    return end;
}

SLOW_PATH bool footprint_as_batch(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                  const hm_polygon *polygon, float x, float y, float angle,
                                  hm_status *status)
{
    uint8_t hit = 0;
    RUN_BATCH(hm_footprint, polygon, 1, &x, &y, &angle, &hit);
    return hit;
}

bool hm_footprint_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                      const hm_polygon *polygon, float x, float y, float angle, hm_status *status)
{
    if (!USUALLY(is_ready(plan, mask, index) && polygon && mask_holds(mask, x, y) &&
                 fabsf(angle) <= HM_MAX_COORDINATE))
        return footprint_as_batch(plan, mask, index, polygon, x, y, angle, status);
    report(status, HM_OK);
    return !is_in_the_open(mask, index, x, y, polygon->furthest) &&
           plan->kernels->footprint_one(mask, polygon, x, y, angle);
}

float hm_footprint_distance_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                const hm_polygon *polygon, float x, float y, float angle,
                                hm_status *status)
{
    float distance = NAN;
    RUN_BATCH(hm_footprint_distance, polygon, 1, &x, &y, &angle, &distance);
    return distance;
}

bool hm_motion_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                   const hm_polygon *polygon, float x1, float y1, float angle1, float x2, float y2,
                   float angle2, hm_status *status)
{
    uint8_t hit = 0;
    RUN_BATCH(hm_motion, polygon, 1, &(hm_poses){&x1, &y1, &angle1}, &(hm_poses){&x2, &y2, &angle2},
              &hit);
    return hit;
}

SLOW_PATH hm_gradient signed_as_batch(const hm_plan *plan, const hm_mask *mask,
                                      const hm_index *index, float x, float y, hm_status *status)
{
    hm_gradient slope = {NAN, NAN, NAN};
    RUN_BATCH(hm_signed, 1, &x, &y, &slope.distance, &slope.gx, &slope.gy);
    return slope;
}

hm_gradient hm_signed_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                          float y, hm_status *status)
{
    if (!USUALLY(is_ready(plan, mask, index) && is_in_free_pixel(mask, x, y)))
        return signed_as_batch(plan, mask, index, x, y, status);
    report(status, HM_OK);
    return plan->kernels->signed_one(plan, mask, index, x, y);
}

hm_vector hm_normal_one(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                        float y, float r, hm_status *status)
{
    hm_vector normal = {NAN, NAN};
    RUN_BATCH(hm_normal, 1, &x, &y, &r, &normal.x, &normal.y);
    return normal;
}
