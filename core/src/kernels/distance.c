/* Exact distance and nearest point: the nearest-neighbour search of gap.h, less the radius and
 * capped. */
#include "gap.h"
#include "plan.h"
#include "rows.h"

INLINE bool measure_gaps(const struct query *arguments, bool locate)
{
    const struct query query = *arguments;
    const vf reach = splat(query.plan->cap);
    bool all_valid = true;
    struct gaps gaps;
    LIST(float, radii); /* NaN for an invalid row */
    for (size_t first = 0; first < query.count; first += BATCH) {
        const size_t count = gaps.count = at_most_batch(query.count - first);
        for (size_t i = 0; i < count; i += LANES) {
            struct rows rows = load_rows(&query, first + i, &all_valid);
            store(gaps.x + i, rows.x);
            store(gaps.y + i, rows.y);
            store(gaps.limit + i, limit_for(rows.r + reach));
            store(radii + i, pick(rows.live, rows.r, splat(NAN)));
        }
        if (locate)
            KERNEL(gaps_and_points)(query.mask, query.index, &gaps);
        else if (LANES > 1 && query.scattered)
            KERNEL(scattered_gaps)(query.index, &gaps);
        else
            KERNEL(gaps)(query.mask, query.index, &gaps);
        for (size_t i = 0; i < count; i += LANES) {
            vf r = load(radii + i), from_rim = sqrt_f(load(gaps.squared + i)) - r;
            vmask found = less(from_rim, reach);
            vf distance = pick(found, max_f(from_rim, splat(0)), reach);
            store_distances(&query, first + i, equal(r, r), distance);
            if (locate) {
                /* Adding 0 turns -0 into +0. */
                vf nx = pick(found, load(gaps.nx + i) + 0.0f, splat(NAN));
                vf ny = pick(found, load(gaps.ny + i) + 0.0f, splat(NAN));
                store_some(query.nx + first + i, as_bits(nx), count - i);
                store_some(query.ny + first + i, as_bits(ny), count - i);
            }
        }
    }
    return all_valid;
}

bool KERNEL(distance_exact)(const struct query *query)
{
    return measure_gaps(query, false);
}

bool KERNEL(nearest_exact)(const struct query *query)
{
    return measure_gaps(query, true);
}
