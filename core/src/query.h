/* What the public queries share: each checks its arguments and calls the plan's kernel. */
#ifndef HM_QUERY_H
#define HM_QUERY_H

#include <math.h>

#include "index.h"
#include "mask.h"
#include "plan.h"

static inline hm_status rows_status(bool all_valid)
{
    return all_valid ? HM_OK : HM_INVALID_ROWS;
}

/* Kernels that are a chain of look-ups answer one or two rows sooner in scalar code. */
static inline const struct kernels *for_look_ups(const hm_plan *plan, size_t count)
{
    return count <= FEW_ROWS ? plan->scalar : plan->kernels;
}

/* Without an index, a gap is found by scanning a vector of the mask's rows at a time, which
 * gains from SIMD even for one query. */
static inline const struct kernels *for_gaps(const hm_plan *plan, const hm_index *index,
                                             size_t count)
{
    return index ? for_look_ups(plan, count) : plan->kernels;
}

/* The index of a mask of twice CACHED_PIXELS costs a cache miss a row, and its blocks do not. So
 * rows in the open, where the blocks settle all within `search` of the rim, are done sooner without
 * it. A sample decides for the batch. */
static inline bool lies_in_the_open(const struct query *query, float search)
{
    enum { SAMPLE = 32, MOST_NEAR_WALLS = 6, WIDE_OPEN = 48 };
    const hm_mask *mask = query->mask;
    if (query->count < CACHED_ROWS || mask->width * mask->height <= 2 * CACHED_PIXELS ||
        isinf(search))
        return false;
    int near_walls = 0;
    for (size_t k = 0; k < SAMPLE && near_walls <= MOST_NEAR_WALLS; k++) {
        const size_t row = query->count / SAMPLE * k;
        const float x = query->x[row], y = query->y[row], r = query->r ? query->r[row] : 0;
        const int32_t gap =
            mask_holds(mask, x, y) ? mask_clearance(mask, (int32_t)x, (int32_t)y) : 0;
        near_walls += gap < WIDE_OPEN || !(r + search < (float)gap);
    }
    return near_walls <= MOST_NEAR_WALLS;
}

/* `other` is the query's kernel for `other_method`, if it has more than the exact one. `search` is
 * how far beyond a row's rim the index is a help in the open. Infinity always keeps the index. */
static inline hm_status run_search(struct query *query, float search, bool has_arrays,
                                   query_kernel *exact, hm_method other_method, query_kernel *other)
{
    const hm_index *index = query->index;
    if (!query->mask || (query->count > 0 && !has_arrays) || (index && index->mask != query->mask))
        return HM_BAD_ARGUMENT;
    hm_method method = query->plan->method;
    if (method != HM_METHOD_EXACT && method != other_method)
        return HM_UNSUPPORTED;
    if (index && index->generation != query->mask->generation)
        return HM_STALE;
    if (index && (!index->corners || lies_in_the_open(query, search)))
        query->index = NULL;
    return rows_status((method == HM_METHOD_EXACT ? exact : other)(query));
}

static inline hm_status run_query(struct query *query, bool has_arrays, query_kernel *exact,
                                  hm_method other_method, query_kernel *other)
{
    return run_search(query, 0, has_arrays, exact, other_method, other);
}

static inline bool has_circles(const hm_circles *circles)
{
    return circles && circles->x && circles->y && circles->r;
}

static inline bool has_boxes(const hm_boxes *boxes)
{
    return boxes && boxes->x && boxes->y && boxes->width && boxes->height;
}

#endif
