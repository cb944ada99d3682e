/* The public queries on bodies and sensors. */
#include <math.h>

#include "polygon.h"
#include "query_one.h"

static bool has_moves(const hm_moves *moves)
{
    return moves && moves->x && moves->y && moves->nx && moves->ny;
}

static hm_status run_move(enum query_kind kind, struct query *query, const hm_moves *moves)
{
    if (moves) {
        query->end_x = moves->x;
        query->end_y = moves->y;
        query->nx = moves->nx;
        query->ny = moves->ny;
    }
    return run_query(kind, LOOKS_NEARBY, query, query->dx && query->dy && has_moves(moves));
}

hm_status hm_move(const hm_plan *plan, const hm_mask *mask, const hm_index *index, size_t count,
                  const hm_circles *circles, const float *dx, const float *dy,
                  const hm_moves *moves)
{
    const hm_circles from = has_circles(circles) ? *circles : (hm_circles){0};
    if (count == 1 && from.x && dx && dy && has_moves(moves) && is_ready(plan, mask, index) &&
        is_move_on_mask(mask, *from.x, *from.y, *from.r, *dx, *dy)) {
        const hm_move_end end = move_circle(plan, mask, index, *from.x, *from.y, *from.r, *dx, *dy);
        *moves->x = end.x;
        *moves->y = end.y;
        *moves->nx = end.nx;
        *moves->ny = end.ny;
        return HM_OK;
    }
    struct query query = {plan,   mask,        index,    count,   from.x,
                          from.y, .r = from.r, .dx = dx, .dy = dy};
    return run_move(QUERY_MOVE, &query, moves);
}

static inline void put_boxes(struct query *query, const hm_boxes *boxes)
{
    if (has_boxes(boxes)) {
        query->x = boxes->x;
        query->y = boxes->y;
        query->width = boxes->width;
        query->height = boxes->height;
    }
}

hm_status hm_box_move(const hm_plan *plan, const hm_mask *mask, const hm_index *index, size_t count,
                      const hm_boxes *boxes, const float *dx, const float *dy,
                      const hm_moves *moves)
{
    struct query query = {plan, mask, index, count, .dx = dx, .dy = dy};
    put_boxes(&query, boxes);
    return run_move(QUERY_BOX_MOVE, &query, moves);
}

hm_status hm_walk(const hm_plan *plan, const hm_mask *mask, const hm_mask *platforms, size_t count,
                  const hm_boxes *boxes, const float *dx, const float *dy, const hm_moves *moves)
{
    if (!mask || (platforms && (platforms->width != mask->width ||
                                platforms->height != mask->height || platforms->outside)))
        return HM_BAD_ARGUMENT;
    struct query query = {plan, mask, NULL, count, .dx = dx, .dy = dy, .platforms = platforms};
    put_boxes(&query, boxes);
    return run_move(QUERY_WALK, &query, moves);
}

hm_status hm_push(const hm_plan *plan, const hm_mask *mask, const hm_index *index, size_t count,
                  const float *x, const float *y, const float *r, float *free_x, float *free_y)
{
    struct query query = {plan, mask, index, count, x, y, .r = r, .end_x = free_x, .end_y = free_y};
    return run_query(QUERY_PUSH, LOOKS_NEARBY, &query, r && free_x && free_y);
}

hm_status hm_footprint(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                       const hm_polygon *polygon, size_t count, const float *x, const float *y,
                       const float *angle, uint8_t *hit)
{
    if (plan && plan->points)
        polygon = plan->points;
    if (!plan || !polygon)
        return HM_BAD_ARGUMENT;
    if (plan->method == HM_METHOD_OUTLINE && polygon->perimeter > HM_MAX_MARCH * plan->step)
        return HM_OVER_LIMIT;
    struct query query = {
        plan, mask, index, count, x, y, .hit = hit, .angle = angle, .polygon = polygon};
    return run_query(QUERY_FOOTPRINT, LOOKS_NEARBY, &query, angle && hit);
}

hm_status hm_footprint_distance(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                const hm_polygon *polygon, size_t count, const float *x,
                                const float *y, const float *angle, float *distance)
{
    if (!polygon)
        return HM_BAD_ARGUMENT;
    struct query query = {
        plan, mask, index, count, x, y, .distance = distance, .angle = angle, .polygon = polygon};
    return run_query(QUERY_FOOTPRINT_DISTANCE, SEARCHES, &query, angle && distance);
}

static bool has_poses(const hm_poses *poses)
{
    return poses && poses->x && poses->y && poses->angle;
}

hm_status hm_motion(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                    const hm_polygon *polygon, size_t count, const hm_poses *from,
                    const hm_poses *to, uint8_t *hit)
{
    if (!polygon)
        return HM_BAD_ARGUMENT;
    const hm_poses start = from ? *from : (hm_poses){0};
    struct query query = {plan,       mask,
                          index,      count,
                          start.x,    start.y,
                          .hit = hit, .angle = start.angle,
                          .to = to,   .polygon = polygon};
    return run_query(QUERY_MOTION, LOOKS_NEARBY, &query, has_poses(from) && has_poses(to) && hit);
}

hm_status hm_scan(const hm_plan *plan, const hm_mask *mask, const hm_index *index, size_t beams,
                  const float *beam_angles, size_t count, const float *x, const float *y,
                  const float *angle, float *distance)
{
    if (!plan || beams == 0 || !beam_angles)
        return HM_BAD_ARGUMENT;
    if (beams > HM_MAX_BEAMS || count > SIZE_MAX / sizeof *distance / beams)
        return HM_OVER_LIMIT;
    for (size_t k = 0; k < beams; k++)
        if (!(fabsf(beam_angles[k]) <= HM_MAX_COORDINATE))
            return HM_BAD_ARGUMENT;
    /* To the kernel, each beam of each pose is a row. */
    struct query query = {plan,
                          mask,
                          index,
                          count * beams,
                          x,
                          y,
                          .distance = distance,
                          .angle = angle,
                          .beam_angles = beam_angles,
                          .beams = beams};
    return run_query(QUERY_SCAN, SEARCHES, &query, angle && distance);
}

hm_status hm_signed(const hm_plan *plan, const hm_mask *mask, const hm_index *index, size_t count,
                    const float *x, const float *y, float *distance, float *gx, float *gy)
{
    const bool has_arrays = x && y && distance && gx && gy;
    if (count == 1 && has_arrays && is_ready(plan, mask, index) && is_in_free_pixel(mask, *x, *y)) {
        const hm_gradient slope = plan->kernels->signed_one(plan, mask, index, *x, *y);
        *distance = slope.distance;
        *gx = slope.gx;
        *gy = slope.gy;
        return HM_OK;
    }
    struct query query = {plan, mask, index, count, x, y, .distance = distance, .nx = gx, .ny = gy};
    return run_query(QUERY_SIGNED, SEARCHES, &query, has_arrays);
}

hm_status hm_normal(const hm_plan *plan, const hm_mask *mask, const hm_index *index, size_t count,
                    const float *x, const float *y, const float *r, float *nx, float *ny)
{
    struct query query = {plan, mask, index, count, x, y, .r = r, .nx = nx, .ny = ny};
    return run_query(QUERY_NORMAL, LOOKS_NEARBY, &query, r && nx && ny);
}
