/* Signed distance. Inside a wall it is the search for a gap, with solid and free swapped. */
#include "gap.h"
#include "plan.h"
#include "rows.h"

/* Answers the rows that are `solid`, in a list of their own. */
static NOINLINE void KERNEL(answer_buried)(const hm_mask *mask, struct gaps *gaps,
                                           const int32_t *solid)
{
    struct gaps buried;
    LIST(int32_t, rows);
    size_t count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vmask lanes = is_odd(load_i(solid + i));
        append(buried.x + count, lanes, load(gaps->x + i));
        append(buried.y + count, lanes, load(gaps->y + i));
        append(buried.limit + count, lanes, load(gaps->limit + i));
        count = list_lanes(rows, count, lanes, i);
    }
    buried.count = count;
    store(buried.x + count, splat(0));
    store(buried.y + count, splat(0));
    store(buried.limit + count, splat(0));
    KERNEL(find_depths)(mask, &buried);
    for (size_t k = 0; k < count; k++) {
        gaps->squared[rows[k]] = buried.squared[k];
        gaps->nx[rows[k]] = buried.nx[k];
        gaps->ny[rows[k]] = buried.ny[k];
    }
}

void KERNEL(signed_gaps)(const hm_mask *mask, const hm_index *index, struct gaps *gaps,
                         int32_t *solid)
{
    const struct terrain terrain = terrain_of(mask, NULL);
    KERNEL(gaps_and_points)(mask, index, gaps);
    bool has_buried = false;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vf x = load(gaps->x + i), y = load(gaps->y + i);
        vmask buried = both(first_lanes(gaps->count - i), equal(load(gaps->squared + i), splat(0)));
        /* Only a point on a grid line, or all but on one, can be free with a gap of 0. */
        const vf left = x - to_float(floor_i(x)), up = y - to_float(floor_i(y));
        const vf off_lines = min_f(min_f(left, 1.0f - left), min_f(up, 1.0f - up));
        if (any(both(buried, less(off_lines, splat(0x1p-40f)))))
            buried = both(buried, is_solid(&terrain, pixels_at(&terrain, x, y)));
        store_i(solid + i, ones_where(buried));
        has_buried |= any(buried);
    }
    if (has_buried)
        KERNEL(answer_buried)(mask, gaps, solid);
}

bool KERNEL(signed_exact)(const struct query *arguments)
{
    const struct query query = *arguments;
    const vf reach = splat(query.plan->reach);
    bool all_valid = true;
    struct gaps gaps;
    LIST(int32_t, solid);
    vmask live[BATCH / LANES];
    for (size_t first = 0; first < query.count; first += BATCH) {
        const size_t count = gaps.count = at_most_batch(query.count - first);
        for (size_t i = 0; i < count; i += LANES) {
            const struct rows rows = load_rows(&query, first + i, &all_valid);
            store(gaps.x + i, rows.x);
            store(gaps.y + i, rows.y);
            store(gaps.limit + i, limit_for(reach));
            live[i / LANES] = rows.live;
        }
        KERNEL(signed_gaps)(query.mask, query.index, &gaps, solid);
        for (size_t i = 0; i < count; i += LANES) {
            const vf distance = min_f(sqrt_f(load(gaps.squared + i)), reach);
            const vf sign = pick(is_zero(load_i(solid + i)), splat(1), splat(-1));
            const struct direction away =
                away_from_nearest(&gaps, i, both(less(splat(0), distance), less(distance, reach)));
            store_answers(&query, query.distance, first + i, live[i / LANES], sign * distance);
            store_answers(&query, query.nx, first + i, live[i / LANES], sign * away.x);
            store_answers(&query, query.ny, first + i, live[i / LANES], sign * away.y);
        }
    }
    return all_valid;
}
