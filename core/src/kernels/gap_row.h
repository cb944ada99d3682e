/* One point's exact gap, from the runs of all the columns around it. That is more arithmetic than
 * a window's, but none of it waits for another look-up, and it reads two or three cache lines.
 *
 * Distances here are in quarters of a pixel, as a run is. From (1, 1) on, a point's place in its
 * pixel is a multiple of 2^-23, so only the last sum of each distance rounds, as gap.h's does. */
#ifndef HM_GAP_ROW_H
#define HM_GAP_ROW_H

#include "gap.h"

#define HALF_ROW 56
/* No solid pixel that the row leaves out is nearer than this. */
#define ROW_COVERS (HALF_ROW - 1.0f)

INLINE bool suits_row(const hm_mask *mask, const hm_index *index, float x, float y)
{
    return index && mask->width >= 2 * HALF_ROW && mask_holds(mask, x, y) && lesser_f(x, y) >= 1;
}

/* From the left edge of the point's pixel to the near edge of each column, starting `offset` from
 * the point's own. That one has no near edge, and comes out too far. */
INLINE const float *near_edges_from(int32_t offset)
{
#define FOUR(n) 4 * (n), 4 * (n) + 4, 4 * (n) + 8, 4 * (n) + 12
#define SIXTEEN(n) FOUR(n), FOUR((n) + 4), FOUR((n) + 8), FOUR((n) + 12)
#define HALF(n) SIXTEEN(n), SIXTEEN((n) + 16), SIXTEEN((n) + 32), FOUR((n) + 48), FOUR((n) + 52)
    static const float edges[4 * HALF_ROW] = {HALF(1 - 2 * HALF_ROW), HALF(1 - HALF_ROW), HALF(0),
                                              HALF(HALF_ROW)};
#undef FOUR
#undef SIXTEEN
#undef HALF
    return edges + 2 * HALF_ROW + offset;
}

/* What to add to a run, by its run_side, to get the distance to the pixel that it names. The table
 * has each twice, for lookup8. */
INLINE void fill_run_addends(int32_t *addends, float up)
{
#define BY_SIDE(...)                                       \
    {                                                      \
        __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__ \
    }
    /* For a point at its pixel's top. The first is for a solid pixel, and 9 rules a way out. */
    static const float by_above[] = BY_SIDE(0, 9, -4 - RUN_EITHER, -4 - RUN_ABOVE);
    static const float by_below[] = BY_SIDE(0, -RUN_BELOW, -RUN_EITHER, 9);
    static const float slope[] = BY_SIDE(0, 4, 4, 4);
#undef BY_SIDE
    const vf lower = up * load(slope),
             addend = min_f(load(by_above) + lower, load(by_below) - lower);
    for (int k = 0; k < 8; k += LANES)
        store_i(addends + k, as_bits(addend));
}

INLINE vf squared_down_column(vi run, const int32_t *addends)
{
    const vf dy = to_float(run) + from_bits(lookup8(addends, run));
    return dy * dy;
}

/* Returns the squared gap if the gap is under ROW_COVERS, and otherwise no less than that. */
INLINE float squared_gap_by_row(const hm_mask *mask, const hm_index *index, float x, float y)
{
    const int32_t column = (int32_t)x, row = (int32_t)y;
    const int32_t first = min_int(max_int(column - HALF_ROW, 0), mask->width - 2 * HALF_ROW);
    const uint8_t *runs = index->runs + row * index->stride;
    _Alignas(64) int32_t addends[16];
    fill_run_addends(addends, y - (float)row);
    const vf left = splat(4 * (x - (float)column));

    /* Squares are in the order of their bits, which are quicker to compare. */
    vi least = as_bits(squared_down_column(splat_i(runs[column]), addends));
    if (mask->outside) {
        const float dx = 4 * lesser_f(x, (float)mask->width - x);
        least = min_i(least, as_bits(splat(dx * dx)));
    }
    const float *edges = near_edges_from(first - column);
    runs += first;
    UNROLL(28)
    for (size_t k = 0; k < 2 * HALF_ROW; k += LANES) {
        const vf dx = load(edges + k) - left;
        const vf squared = dx * dx + squared_down_column(load_bytes(runs + k), addends);
        least = min_i(least, as_bits(squared));
    }
    return least_lane(from_bits(least)) * (1.0f / 16);
}

#endif
