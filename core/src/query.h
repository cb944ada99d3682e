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

/* Kernels in which each look-up waits for the last answer a few rows sooner in scalar code. */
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

enum spread { CLOSE_TOGETHER, SCATTERED, IN_THE_OPEN };

/* For a query with `rows` positions. Those IN_THE_OPEN are scattered too. */
enum spread hm_sample_rows(const struct query *query, size_t rows);

/* Whether a query looks only near its own position, searches on until it finds a wall, or does
 * that for each beam of a pose. Only the first sort can do without the index in the open. */
enum range { LOOKS_NEARBY, SEARCHES, SCANS };

/* `other` is the query's kernel for `other_method`, if it has more than the exact one. */
static inline hm_status run_query(struct query *query, enum range range, bool has_arrays,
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
    if (index && !index->corners) {
        query->index = NULL;
    } else if (index && may_miss_cache(query)) {
        const size_t rows = range == SCANS ? query->count / query->beams : query->count;
        const enum spread spread = hm_sample_rows(query, rows);
        query->scattered = spread != CLOSE_TOGETHER;
        if (spread == IN_THE_OPEN && range == LOOKS_NEARBY)
            query->index = NULL;
    }
    hm_status status = HM_OK;
    query->status = &status;
    (method == HM_METHOD_EXACT ? exact : other)(query);
    return status;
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
