/* The fast path for one row: an exact plan, valid arguments and a point on the mask go straight to
 * a kernel that takes plain values. Anything else is run as a batch, which reports the error if
 * there is one. That slow path is never inlined, so that the fast one saves no registers for it. */
#ifndef HM_QUERY_ONE_H
#define HM_QUERY_ONE_H

#include <math.h>

#include "query.h"

#define SLOW_PATH static NOINLINE

static inline bool is_ready(const hm_plan *plan, const hm_mask *mask, const hm_index *index)
{
    return plan && mask && plan->method == HM_METHOD_EXACT &&
           (!index ||
            (index->mask == mask && index->generation == mask->generation && index->corners));
}

static inline bool is_circle_on_mask(const hm_mask *mask, float x, float y, float r)
{
    return mask_holds(mask, x, y) && float_rank(r) <= float_rank(HM_MAX_COORDINATE);
}

static inline bool is_move_on_mask(const hm_mask *mask, float x, float y, float r, float dx,
                                   float dy)
{
    return is_circle_on_mask(mask, x, y, r) && fabsf(dx) + fabsf(dy) < HM_MAX_COORDINATE;
}

static inline bool is_valid_cast(float x, float y, float r, float dx, float dy)
{
    const float most = HM_MAX_COORDINATE;
    return fabsf(x) <= most && fabsf(y) <= most && r >= 0 && r <= most && fabsf(dx) <= most &&
           fabsf(dy) <= most && (dx != 0 || dy != 0);
}

static inline bool is_in_free_pixel(const hm_mask *mask, float x, float y)
{
    return mask_holds(mask, x, y) && !mask_solid(mask, (int32_t)x, (int32_t)y);
}

/* The gap differs from the nearest corner's by at most the distance to that corner, which settles
 * most circles without a kernel. */
static inline bool circle_hits(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                               float x, float y, float r)
{
    if (USUALLY(index && float_rank(r) < float_rank(INDEX_RANGE - 1))) {
        const int32_t column = (int32_t)(x + 0.5f), row = (int32_t)(y + 0.5f);
        const int32_t squared = max_int(index->corners[row * index->stride + column] - 1, 0);
        const float dx = x - (float)column, dy = y - (float)row, room = sqrtf((float)squared) - r;
        if (USUALLY(room * room > dx * dx + dy * dy + 0x1p-10f))
            return room < 0;
    }
    return plan->kernels->circle_one(mask, index, x, y, r);
}

/* Whether one look-up shows that nothing is within `length` of a point on the mask, by more than
 * any rounding in a kernel. */
static inline bool is_in_the_open(const hm_mask *mask, const hm_index *index, float x, float y,
                                  float length)
{
    const int32_t column = (int32_t)x, row = (int32_t)y;
    if (!index)
        return length + 0.25f < (float)mask_clearance(mask, column, row);
    const int32_t entry = index->corners[(int32_t)(y + 0.5f) * index->stride + (int32_t)(x + 0.5f)];
    return (length + 1) * (length + 1) + 1 < (float)entry;
}

static inline hm_move_end move_circle(const hm_plan *plan, const hm_mask *mask,
                                      const hm_index *index, float x, float y, float r, float dx,
                                      float dy)
{
    if (is_in_the_open(mask, index, x, y, r + sqrtf(dx * dx + dy * dy)))
        return (hm_move_end){x + dx + 0.0f, y + dy + 0.0f, 0, 0};
    return plan->kernels->move_one(plan, mask, index, x, y, r, dx, dy);
}

#endif
