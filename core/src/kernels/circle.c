/* The exact test of a circle against a mask. */
#include "circle.h"

#include "gap.h"

/* Answers the listed rows, which are valid and come before row `next`, by their exact gaps. */
static void KERNEL(circle_settle)(const struct query *shared, const uint32_t *rows, size_t count,
                                  size_t next)
{
    const struct query query = *shared;
    struct gaps gaps;
    LIST(float, radii);
    gaps.count = count;
    store(gaps.x + count, splat(0));
    store(gaps.y + count, splat(0));
    store(radii + count, splat(0));
    for (size_t i = 0; i < count; i++) {
        size_t row = whole_row_number(rows[i], next);
        gaps.x[i] = query.x[row];
        gaps.y[i] = query.y[row];
        radii[i] = query.r[row];
    }
    for (size_t i = 0; i < count; i += LANES)
        store(gaps.limit + i, limit_for(load(radii + i)));
    KERNEL(gaps)(query.mask, query.index, &gaps);
    for (size_t i = 0; i < count; i++) {
        bool hit = sqrtf(gaps.squared[i]) < radii[i];
        if (radii[i] == 0)
            hit = mask_solid(query.mask, (int32_t)floorf(gaps.x[i]), (int32_t)floorf(gaps.y[i]));
        query.hit[whole_row_number(rows[i], next)] = hit;
    }
}

bool KERNEL(circle_exact)(const struct query *arguments)
{
    const struct query query = *arguments;
    const struct terrain terrain = terrain_of(query.mask, query.index);
    bool all_valid = true;
    LIST(uint32_t, unsure);
    size_t listed = 0;
    for (size_t first = 0; first < query.count; first += BATCH) {
        const size_t count = at_most_batch(query.count - first);
        struct circles circles;
        look_up_circles(&query, &terrain, first, count, &circles, &all_valid);
        for (size_t i = 0; i < count; i += LANES) {
            struct touch touch = estimate_touch(&terrain, &circles, i);
            vmask open = without(touch.possible, touch.certain);
            store_hits(&query, first + i, touch.certain);
            append_i(unsure + listed, open, row_numbers(first + i));
            listed += count_lanes(open);
            /* The list holds only the low 32 bits of a row's number, so it is also emptied every
             * 2^30 rows, before those could be mistaken for another row's. */
            if (listed > BATCH - LANES || (listed > 0 && (first + i) % ((size_t)1 << 30) == 0)) {
                KERNEL(circle_settle)(arguments, unsure, listed, first + i + LANES);
                listed = 0;
            }
        }
    }
    if (listed > 0)
        KERNEL(circle_settle)(arguments, unsure, listed, query.count);
    return all_valid;
}
