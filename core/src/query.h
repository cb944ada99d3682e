/* What the public queries share: each checks its arguments and calls the plan's kernel. */
#ifndef HM_QUERY_H
#define HM_QUERY_H

#include <math.h>

#include "index.h"
#include "mask.h"
#include "plan.h"

/* Where each look-up waits for the last, scalar code answers a few rows sooner. But a distance with
 * no index starts from a scan of the mask's rows, which gains from SIMD even for one query. */
static inline bool is_quicker_in_scalar(enum query_kind kind, const struct query *query)
{
    const bool marches = query->plan->method == HM_METHOD_MARCH;
    return query->count <= FEW_ROWS && (kind == QUERY_POINT || kind == QUERY_SCAN ||
                                        (marches && (kind != QUERY_DISTANCE || query->index)));
}

/* Whether a query looks only near its own position, or searches on until it finds a wall. Only the
 * first sort can do without the index in the open. */
enum range { LOOKS_NEARBY, SEARCHES };

/* Sets `scattered` from the query's `rows` positions, and drops an index that would not pay. */
void hm_sample_rows(struct query *query, size_t rows, enum range range);

/* `has_arrays` is for those other than x and y. */
static inline hm_status run_query(enum query_kind kind, enum range range, struct query *query,
                                  bool has_arrays)
{
    const hm_plan *plan = query->plan;
    const hm_index *index = query->index;
    if (!plan || !query->mask || (query->count > 0 && !(query->x && query->y && has_arrays)) ||
        (index && index->mask != query->mask))
        return HM_BAD_ARGUMENT;
    const struct kernels *kernels =
        is_quicker_in_scalar(kind, query) ? plan->scalar : plan->kernels;
    query_kernel *kernel = kernels->queries[kind][plan->method];
    if (!kernel)
        return HM_UNSUPPORTED;
    if (index && index->generation != query->mask->generation)
        return HM_STALE;
    if (index && !index->corners)
        query->index = NULL;
    else if (index && may_miss_cache(query))
        hm_sample_rows(query, kind == QUERY_SCAN ? query->count / query->beams : query->count,
                       range);
    hm_status status = HM_OK;
    query->status = &status;
    query->kind = kind;
    kernel(query);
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
