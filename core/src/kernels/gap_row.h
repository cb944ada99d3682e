/* One point's exact gap, as in the second pass of a separable distance transform: the least over a
 * row of the index's runs. That is more arithmetic than a window needs, but no look-up waits for
 * another, and it reads only one to three cache lines.
 *
 * Distances here are in quarters of a pixel, as a run is. From (1, 1) on, a point's place in its
 * pixel is a multiple of 2^-23, so only the last sum of each distance rounds, as in gap.h. */
#ifndef HM_GAP_ROW_H
#define HM_GAP_ROW_H

#include "gap.h"

#define HALF_ROW 56
/* No solid pixel that the row leaves out is nearer than this. */
#define ROW_COVERS (HALF_ROW - 1.0f)
/* A gap exceeds its block's clearance by at most the diagonal of two blocks, which is under 23. So
 * this is enough in or beside a block that has a solid pixel. */
#define SHORT_HALF_ROW 24

INLINE bool suits_row(const hm_mask *mask, float x, float y, int32_t half)
{
    return mask->width >= 2 * half && mask_holds(mask, x, y) && lesser_f(x, y) >= 1;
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

/* What to add to a run, by its run_side, to get the distance to the pixel that it names. */
INLINE vi run_addends(float up)
{
#define BY_SIDE(...)                                       \
    {                                                      \
        __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__ \
    }
    /* Indexed by run_side, for a point at its pixel's top. Entry 0 is for a solid pixel. The 9 is
     * large enough that the minimum never picks a side which the run does not name. */
    static const float by_above[] = BY_SIDE(0, 9, -4 - RUN_EITHER, -4 - RUN_ABOVE);
    static const float by_below[] = BY_SIDE(0, -RUN_BELOW, -RUN_EITHER, 9);
    static const float slope[] = BY_SIDE(0, 4, 4, 4);
#undef BY_SIDE
    const vf lower = up * load(slope);
    return as_bits(min_f(load(by_above) + lower, load(by_below) - lower));
}

INLINE vf squared_down_column(vi run, vi addends)
{
    const vf dy = to_float(run) + from_bits(permute4(addends, run));
    return dy * dy;
}

/* Squares are compared by their bits, which keeps their order and is quicker. */
INLINE vi squared_in_columns(const uint8_t *runs, const float *edges, float left, vi addends)
{
    const vf dx = load(edges) - 4 * left;
    return as_bits(dx * dx + squared_down_column(load_bytes(runs), addends));
}

/* The first of a row's 2 x `half` columns, from the point's own. The index's border stands for the
 * outside. */
INLINE int32_t first_of_row(const hm_mask *mask, int32_t column, int32_t half)
{
    return min_int(max_int(column - half, -1), mask->width + 1 - 2 * half) - column;
}

/* `run` is the point's own, and `half` a multiple of 8. Pass the result to gap_of_row. */
INLINE vi scan_row(const uint8_t *run, int32_t first, int32_t half, float left, float up)
{
    const vi addends = run_addends(up);
    const float *edges = near_edges_from(first);
    vi least = as_bits(squared_down_column(splat_i(*run), addends));
    UNROLL(7)
    for (int32_t k = 0; k < 2 * half; k += 16) {
        UNROLL(16)
        for (int32_t j = 0; j < 16; j += LANES)
            least =
                min_i(least, squared_in_columns(run + first + k + j, edges + k + j, left, addends));
    }
    return least;
}

/* The squared gap if the gap is under `half` - 1, and otherwise no less than that. */
INLINE float gap_of_row(vi scanned)
{
    return least_lane(from_bits(scanned)) * (1.0f / 16);
}

/* Added to a column's offset, this makes the sum of any two greater than any one. */
#define COLUMN_TAG 1024
#define TIED_COLUMNS (COLUMN_TAG / 2)

/* What the index's runs say of a point. The compiler drops the work for a member that is unused. */
struct run_gap {
    float squared;
    int32_t column; /* that gives it, from the point's own; TIED_COLUMNS or more if several do */
};

INLINE struct run_gap gap_by_row(const hm_mask *mask, const hm_index *index, float x, float y,
                                 int32_t half)
{
    const int32_t column = (int32_t)x, row = (int32_t)y;
    const int32_t first = first_of_row(mask, column, half);
    const uint8_t *run = index->runs + row * index->stride + column;
    const float left = x - (float)column, up = y - (float)row;
    const vi addends = run_addends(up), scanned = scan_row(run, first, half, left, up);
    const vf least = splat(least_lane(from_bits(scanned)));
    const vmask own =
        both(first_lanes(1), equal(squared_down_column(splat_i(*run), addends), least));
    vi tags = pick_i(own, splat_i(COLUMN_TAG), splat_i(0));
    UNROLL(16)
    for (int32_t k = 0; k < 2 * half; k += LANES) {
        const vi squared =
            squared_in_columns(run + first + k, near_edges_from(first) + k, left, addends);
        tags += pick_i(equal_i(squared, as_bits(least)), lane_numbers() + (COLUMN_TAG + first) + k,
                       splat_i(0));
    }
    return (struct run_gap){gap_of_row(scanned), sum_lanes(tags) - COLUMN_TAG};
}

#endif
