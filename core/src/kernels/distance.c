/* Exact distance, nearest point and signed distance: the nearest-neighbour search of gap.h, less
 * the radius and capped. */
#include "gap.h"
#include "plan.h"

void KERNEL(distance_exact)(const struct query *arguments)
{
    const struct query query = *arguments;
    const vf reach = splat(query.plan->cap);
    const enum gap_task task = query.scattered ? FIND_SCATTERED_GAPS : FIND_GAPS;
    struct gaps gaps;
    LIST(float, radii); /* NaN for an invalid row */
    LIST(int32_t, solid);
    for (size_t first = 0; first < query.count; first += BATCH) {
        const size_t count = gaps.count = at_most_batch(query.count - first);
        for (size_t i = 0; i < count; i += LANES) {
            struct rows rows = load_rows(&query, first + i);
            store(gaps.x + i, rows.x);
            store(gaps.y + i, rows.y);
            store(gaps.limit + i, limit_for(rows.r + reach));
            store(radii + i, pick(rows.live, rows.r, splat(NAN)));
        }
        if (query.kind == QUERY_SIGNED)
            KERNEL(signed_gaps)(query.mask, query.index, &gaps, solid);
        else if (query.kind == QUERY_NEAREST)
            KERNEL(gaps)(query.mask, query.index, &gaps, FIND_POINTS);
        else
            KERNEL(gaps)(query.mask, query.index, &gaps, task);
        for (size_t i = 0; i < count; i += LANES) {
            const vf r = load(radii + i), from_rim = sqrt_f(load(gaps.squared + i)) - r;
            const vmask live = equal(r, r), found = less(from_rim, reach);
            vf distance = pick(found, max_f(from_rim, splat(0)), reach);
            if (query.kind == QUERY_NEAREST) {
                store_answers(&query, query.nx, first + i, found, load(gaps.nx + i));
                store_answers(&query, query.ny, first + i, found, load(gaps.ny + i));
            } else if (query.kind == QUERY_SIGNED) {
                const vf sign = pick(is_zero(load_i(solid + i)), splat(1), splat(-1));
                const struct direction away =
                    away_from_nearest(&gaps, i, both(found, less(splat(0), distance)));
                store_answers(&query, query.nx, first + i, live, sign * away.x);
                store_answers(&query, query.ny, first + i, live, sign * away.y);
                distance = sign * distance + 0.0f;
            }
            store_distances(&query, first + i, live, distance);
        }
    }
}
