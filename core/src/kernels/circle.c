/* The exact test of a circle against a mask. */
#include "circle.h"

#include "gap.h"

struct unsure {
    struct gaps gaps;
    LIST(float, r);
    LIST(uint32_t, row);
};

static void KERNEL(circle_settle)(const struct query *query, struct unsure *unsure, size_t next)
{
    struct gaps *gaps = &unsure->gaps;
    store(gaps->x + gaps->count, splat(0));
    store(gaps->y + gaps->count, splat(0));
    store(unsure->r + gaps->count, splat(0));
    for (size_t i = 0; i < gaps->count; i += LANES)
        store(gaps->limit + i, limit_for(load(unsure->r + i)));
    KERNEL(gaps)(query->mask, query->index, gaps);
    for (size_t i = 0; i < gaps->count; i++) {
        bool hit = sqrtf(gaps->squared[i]) < unsure->r[i];
        if (unsure->r[i] == 0)
            hit = mask_solid(query->mask, (int32_t)floorf(gaps->x[i]), (int32_t)floorf(gaps->y[i]));
        query->hit[whole_row_number(unsure->row[i], next)] = hit;
    }
}

bool KERNEL(circle_exact)(const struct query *arguments)
{
    const struct query query = *arguments;
    const struct terrain terrain = terrain_of(query.mask, query.index);
    bool all_valid = true;
    struct unsure unsure;
    for (size_t next = 0; next < query.count;) {
        size_t count = 0;
        for (; next < query.count && count + LANES <= BATCH; next += LANES) {
            struct rows rows = load_rows(&query, next, &all_valid);
            struct verdict verdict = judge_circles(&terrain, &rows);
            store_hits(&query, next, both(rows.live, verdict.touching));
            vmask open = without(rows.live, either(verdict.clear, verdict.touching));
            append(unsure.gaps.x + count, open, rows.x);
            append(unsure.gaps.y + count, open, rows.y);
            append(unsure.r + count, open, rows.r);
            append_i(unsure.row + count, open, row_numbers(next));
            count += count_lanes(open);
        }
        unsure.gaps.count = count;
        if (count > 0)
            KERNEL(circle_settle)(arguments, &unsure, next);
    }
    return all_valid;
}
