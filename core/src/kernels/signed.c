/* Signed distance. Inside a wall it is the search for a gap, with solid and free swapped. */
#include "gap.h"
#include "plan.h"
#include "rows.h"

/* A lower bound on a point's depth: a tile's side for each ring of wholly solid tiles around its
 * own, up to two. It is -1 if its own tile has a free pixel. */
INLINE int32_t least_depth(const hm_mask *mask, int32_t x, int32_t y)
{
    const struct level *tiles = &mask->levels[0];
    const int32_t column = (x >> 5) + 1, row = (y >> 5) + 1;
    unsigned within_one = 0, within_two = 0;
    for (int32_t k = -2; k <= 2; k++) {
        /* Past the end of a row this reads other tiles or padding, which can only lower the bound.
         */
        const uint8_t *line =
            tiles->contents + clamp_int(row + k, 0, tiles->height - 1) * tiles->width + column;
        const unsigned middle = line[-1] | line[0] | line[1];
        within_one |= k * k <= 1 ? middle : 0;
        within_two |= middle | line[-2] | line[2];
    }
    const bool in_own = tiles->contents[row * tiles->width + column] & HAS_FREE;
    return TILE * (!(within_one & HAS_FREE) + !(within_two & HAS_FREE)) - in_own;
}

void KERNEL(signed_gaps)(const hm_mask *mask, const hm_index *index, struct gaps *gaps,
                         int32_t *solid)
{
    const struct terrain terrain = terrain_of(mask, NULL);
    KERNEL(gaps_and_points)(mask, index, gaps);
    LIST(int32_t, rows);
    size_t count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        vmask buried = both(first_lanes(gaps->count - i), equal(load(gaps->squared + i), splat(0)));
        if (any(buried))
            buried =
                both(buried,
                     is_solid(&terrain, pixels_at(&terrain, load(gaps->x + i), load(gaps->y + i))));
        store_i(solid + i, ones_where(buried));
        count = list_lanes(rows, count, buried, i);
    }
    size_t shallow = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t row = rows[i];
        const float least =
            (float)least_depth(mask, clamp_int((int32_t)gaps->x[row], 0, mask->width - 1),
                               clamp_int((int32_t)gaps->y[row], 0, mask->height - 1));
        const bool beyond = least > gaps->limit[row];
        gaps->squared[row] = beyond ? INFINITY : least + TILE / 2.0f - 1;
        rows[shallow] = row;
        shallow += !beyond;
    }
    if (shallow > 0)
        KERNEL(depths_on_mask)(mask, gaps, rows, shallow);
    for (size_t i = 0; i < shallow; i++)
        if (gaps->squared[rows[i]] < gaps->limit[rows[i]] * gaps->limit[rows[i]])
            KERNEL(nearest_on_mask)(mask, gaps, rows[i], SEEK_FREE);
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
