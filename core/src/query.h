/* What the public queries share: each checks its arguments and calls the plan's kernel. */
#ifndef HM_QUERY_H
#define HM_QUERY_H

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

/* `other` is the query's kernel for `other_method`, if it has more than the exact one. */
static inline hm_status run_query(struct query *query, bool has_arrays, query_kernel *exact,
                                  hm_method other_method, query_kernel *other)
{
    const hm_index *index = query->index;
    if (!query->mask || (query->count > 0 && !has_arrays) || (index && index->mask != query->mask))
        return HM_BAD_ARGUMENT;
    hm_method method = query->plan->method;
    if (method != HM_METHOD_EXACT && method != other_method)
        return HM_UNSUPPORTED;
    if (index && index->generation != query->mask->generation)
        return HM_STALE;
    if (index && !index->corners)
        query->index = NULL;
    return rows_status((method == HM_METHOD_EXACT ? exact : other)(query));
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
