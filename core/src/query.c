/* The public queries on points, circles, rays and pairs. */
#include "query_one.h"
#include "workspace.h"

SLOW_PATH hm_status point_batch(const hm_plan *plan, const hm_mask *mask, size_t count,
                                const float *x, const float *y, uint8_t *hit)
{
    struct query query = {plan, mask, NULL, count, x, y, .hit = hit};
    return run_query(QUERY_POINT, LOOKS_NEARBY, &query, hit);
}

hm_status hm_point(const hm_plan *plan, const hm_mask *mask, size_t count, const float *x,
                   const float *y, uint8_t *hit)
{
    if (count != 1 || !x || !y || !hit || !is_ready(plan, mask, NULL) || !mask_holds(mask, *x, *y))
        return point_batch(plan, mask, count, x, y, hit);
    *hit = mask_solid(mask, (int32_t)*x, (int32_t)*y);
    return HM_OK;
}

SLOW_PATH hm_status circle_batch(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                 size_t count, const float *x, const float *y, const float *r,
                                 uint8_t *hit)
{
    struct query query = {plan, mask, index, count, x, y, .r = r, .hit = hit};
    return run_query(QUERY_CIRCLE, LOOKS_NEARBY, &query, r && hit);
}

hm_status hm_circle(const hm_plan *plan, const hm_mask *mask, const hm_index *index, size_t count,
                    const float *x, const float *y, const float *r, uint8_t *hit)
{
    if (!USUALLY(count == 1 && x && y && r && hit && is_ready(plan, mask, index) &&
                 is_circle_on_mask(mask, *x, *y, *r)))
        return circle_batch(plan, mask, index, count, x, y, r, hit);
    *hit = circle_hits(plan, mask, index, *x, *y, *r);
    return HM_OK;
}

SLOW_PATH hm_status distance_batch(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                   size_t count, const float *x, const float *y, const float *r,
                                   float *distance)
{
    if (plan && plan->method == HM_METHOD_MARCH &&
        (double)plan->samples * plan->reach > (double)HM_MAX_MARCH * plan->step)
        return HM_OVER_LIMIT;
    struct query query = {plan, mask, index, count, x, y, .r = r, .distance = distance};
    return run_query(QUERY_DISTANCE, SEARCHES, &query, distance);
}

hm_status hm_distance(const hm_plan *plan, const hm_mask *mask, const hm_index *index, size_t count,
                      const float *x, const float *y, const float *r, float *distance)
{
    if (!USUALLY(count == 1 && x && y && distance && is_ready(plan, mask, index) &&
                 is_circle_on_mask(mask, *x, *y, r ? *r : 0)))
        return distance_batch(plan, mask, index, count, x, y, r, distance);
    *distance = plan->kernels->distance_one(plan, mask, index, *x, *y, r ? *r : 0);
    return HM_OK;
}

hm_status hm_nearest(const hm_plan *plan, const hm_mask *mask, const hm_index *index, size_t count,
                     const float *x, const float *y, float *distance, float *nx, float *ny)
{
    const bool has_arrays = x && y && distance && nx && ny;
    if (count == 1 && has_arrays && is_ready(plan, mask, index) && mask_holds(mask, *x, *y)) {
        const hm_wall_point wall = plan->kernels->nearest_one(plan, mask, index, *x, *y);
        *distance = wall.distance;
        *nx = wall.x;
        *ny = wall.y;
        return HM_OK;
    }
    struct query query = {plan, mask, index, count, x, y, .distance = distance, .nx = nx, .ny = ny};
    return run_query(QUERY_NEAREST, SEARCHES, &query, has_arrays);
}

hm_status hm_ray(const hm_plan *plan, const hm_mask *mask, const hm_index *index, size_t count,
                 const float *x, const float *y, const float *dx, const float *dy, float *distance)
{
    struct query query = {plan, mask, index, count, x, y, .dx = dx, .dy = dy, .distance = distance};
    return run_query(QUERY_RAY, plan && plan->method == HM_METHOD_EXACT ? SEARCHES : LOOKS_NEARBY,
                     &query, dx && dy && distance);
}

hm_status hm_ray_hit(const hm_plan *plan, const hm_mask *mask, const hm_index *index, size_t count,
                     const float *x, const float *y, const float *dx, const float *dy,
                     const hm_ray_hits *hits)
{
    const hm_ray_hits to = hits ? *hits : (hm_ray_hits){0};
    struct query query = {plan,
                          mask,
                          index,
                          count,
                          x,
                          y,
                          .dx = dx,
                          .dy = dy,
                          .distance = to.distance,
                          .nx = to.nx,
                          .ny = to.ny,
                          .pixel_x = to.pixel_x,
                          .pixel_y = to.pixel_y};
    const bool has_answers = to.distance && to.pixel_x && to.pixel_y && to.nx && to.ny;
    return run_query(QUERY_RAY_HIT, SEARCHES, &query, dx && dy && has_answers);
}

hm_status hm_sight(const hm_plan *plan, const hm_mask *mask, const hm_index *index, size_t count,
                   const float *x1, const float *y1, const float *x2, const float *y2, uint8_t *hit)
{
    struct query query = {plan, mask, index, count, x1, y1, .x2 = x2, .y2 = y2, .hit = hit};
    return run_query(QUERY_SIGHT, SEARCHES, &query, x2 && y2 && hit);
}

hm_status hm_cast(const hm_plan *plan, const hm_mask *mask, const hm_index *index, size_t count,
                  const float *x, const float *y, const float *r, const float *dx, const float *dy,
                  float *distance)
{
    struct query query = {plan, mask,   index,    count,    x,
                          y,    .r = r, .dx = dx, .dy = dy, .distance = distance};
    return run_query(QUERY_CAST, LOOKS_NEARBY, &query, r && dx && dy && distance);
}

hm_status hm_overlap(const hm_plan *plan, const hm_mask *mask, const hm_mask *sprite, size_t count,
                     const float *x, const float *y, uint32_t *pixels)
{
    if (!sprite)
        return HM_BAD_ARGUMENT;
    struct query query = {plan, mask, NULL, count, x, y, .sprite = sprite, .pixels = pixels};
    return run_query(QUERY_OVERLAP, LOOKS_NEARBY, &query, pixels);
}

static hm_status rows_status(bool all_valid)
{
    return all_valid ? HM_OK : HM_INVALID_ROWS;
}

/* For the queries that have no mask and only the exact method. */
static hm_status check_pairs(const hm_plan *plan, size_t count, bool has_arrays)
{
    if (!plan || (count > 0 && !has_arrays))
        return HM_BAD_ARGUMENT;
    return plan->method == HM_METHOD_EXACT ? HM_OK : HM_UNSUPPORTED;
}

hm_status hm_circle_pair(const hm_plan *plan, size_t count, const hm_circles *a,
                         const hm_circles *b, uint8_t *hit)
{
    hm_status status = check_pairs(plan, count, has_circles(a) && has_circles(b) && hit);
    if (status != HM_OK || count == 0)
        return status;
    return rows_status(plan->kernels->circle_pair(count, *a, *b, hit));
}

hm_status hm_box_pair(const hm_plan *plan, size_t count, const hm_boxes *a, const hm_boxes *b,
                      uint8_t *hit)
{
    hm_status status = check_pairs(plan, count, has_boxes(a) && has_boxes(b) && hit);
    if (status != HM_OK || count == 0)
        return status;
    return rows_status(plan->kernels->box_pair(count, *a, *b, hit));
}

hm_status hm_contacts(const hm_plan *plan, hm_workspace *workspace, size_t count,
                      const hm_circles *circles, uint64_t capacity, uint32_t *i, uint32_t *j,
                      uint64_t *pairs)
{
    if (!workspace || !pairs || (capacity > 0 && (!i || !j)))
        return HM_BAD_ARGUMENT;
    hm_status status = check_pairs(plan, count, has_circles(circles));
    if (status == HM_OK)
        status = hm_workspace_reserve(workspace, count);
    if (status != HM_OK)
        return status;
    struct pair_list list = {i, j, capacity, 0};
    bool all_valid = count == 0 || plan->kernels->contacts(workspace, count, *circles, &list);
    *pairs = list.count;
    return list.count > capacity ? HM_BUFFER_TOO_SMALL : rows_status(all_valid);
}
