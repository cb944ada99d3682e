/* The nearest free pixel corner, read from the index, which holds the gap at every corner. */
#include "push.h"

enum { COLUMNS_AT_ONCE = 32, NO_RANK = INT16_MAX };

/* Corners from `first` to `last` on one axis. */
struct corner_span {
    int32_t first, last;
};

/* One axis of the box around a cap: the part of a disc of radius `range` that lies at least `depth`
 * along a unit vector, which has `along` on this axis and `beside` on the other. */
INLINE struct corner_span span_of_cap(float centre, float range, float depth, float half_width,
                                      float along, float beside)
{
    const float spread = half_width * fabsf(beside) + 0.02f;
    const float low = -along * range >= depth ? -range : depth * along - spread;
    const float high = along * range >= depth ? range : depth * along + spread;
    return (struct corner_span){LANE(floor_i(splat(centre + low - 0.01f)), 0) + 1,
                                LANE(floor_i(splat(centre + high + 0.01f)), 0)};
}

/* The corners within `range` that are also r or more from the first solid point lie in a cap on the
 * far side from that point. After a push that nearly worked, the cap is a sliver. */
INLINE void bound_free_corners(const struct corner_search *search, float range,
                               struct corner_span *across, struct corner_span *down)
{
    const float dx = search->x - search->solid_x[0], dy = search->y - search->solid_y[0];
    const float squared = dx * dx + dy * dy, r = search->r;
    const float inverse = squared > 0x1p-20f ? 1 / sqrtf(squared) : 0;
    const float excess = r * r * (1 - 0x1p-19f) - (squared + range * range) * (1 + 0x1p-19f);
    float depth = inverse > 0 ? 0.5f * excess * inverse : -range;
    depth = depth < -range ? -range : depth < range ? depth : range;
    const float half_width = sqrtf((range - depth) * (range + depth));
    *across = span_of_cap(search->x, range, depth, half_width, dx * inverse, dy * inverse);
    *down = span_of_cap(search->y, range, depth, half_width, dy * inverse, dx * inverse);
}

/* Finds each column's nearest free corner, and offers the best of those. */
INLINE void scan_corner_columns(struct corner_search *search, int32_t left, struct corner_span down,
                                int16_t least_entry)
{
    const hm_index *index = search->index;
    const struct row_ranks ranks = row_ranks_of(search->y);
    const uint16_t *entries = index->corners + down.first * index->stride + left;
    int16_t best[COLUMNS_AT_ONCE];
    for (int k = 0; k < COLUMNS_AT_ONCE; k++)
        best[k] = NO_RANK;
    for (int32_t y = down.first; y <= down.last; y++, entries += index->stride) {
        const int16_t rank = (int16_t)rank_of_row(ranks, y);
        UNROLL(1)
        for (int k = 0; k < COLUMNS_AT_ONCE; k++) {
            const int16_t found = (int16_t)((int16_t)entries[k] < least_entry ? NO_RANK : rank);
            best[k] = (int16_t)(found < best[k] ? found : best[k]);
        }
    }
    int32_t rows[COLUMNS_AT_ONCE];
    float squares[COLUMNS_AT_ONCE];
    vf least = splat(INFINITY);
    for (int k = 0; k < COLUMNS_AT_ONCE; k++)
        rows[k] = best[k];
    for (int k = 0; k < COLUMNS_AT_ONCE; k += LANES) {
        const vi rank = load_i(rows + k);
        const vi row =
            ranks.nearest + pick_i(is_odd(rank), (rank + 1) >> 1, -(rank >> 1)) * ranks.next;
        const vf dx = to_float(lane_numbers() + (left + k)) - search->x,
                 dy = to_float(row) - search->y;
        const vf squared =
            pick(equal_i(rank, splat_i(NO_RANK)), splat(INFINITY), dx * dx + dy * dy);
        store_i(rows + k, row);
        store(squares + k, squared);
        least = min_f(least, squared);
    }
    if (!any(at_most(least, splat(search->squared))))
        return;
    const float nearest = least_lane(least);
    uint32_t columns = 0;
    for (int k = 0; k < COLUMNS_AT_ONCE; k += LANES)
        columns |= lane_bits(equal(load(squares + k), splat(nearest))) << k;
    for (; columns; columns &= columns - 1)
        offer_corner(search, left + zeros_below(columns), rows[zeros_below(columns)], nearest);
}

/* The least entry of a corner at which exact hm_circle is no hit. */
INLINE int16_t least_free_entry(float r)
{
    int32_t squared = (int32_t)(r * r);
    squared += sqrtf((float)squared) < r || squared == 0;
    return (int16_t)(squared + 1);
}

/* Narrows a span to the mask. False if corners beyond it could be free. */
INLINE bool clip_span(struct corner_span *span, int32_t pixels, bool is_walled)
{
    const bool within = span->first >= 0 && span->last <= pixels;
    *span = (struct corner_span){max_int(span->first, 0), min_int(span->last, pixels)};
    return within || is_walled;
}

bool KERNEL(look_up_free_corner)(struct corner_search *search, float first_range)
{
    const hm_mask *mask = search->mask;
    if (search->r >= INDEX_RANGE || mask->width < COLUMNS_AT_ONCE)
        return false;
    const int16_t least_entry = least_free_entry(search->r);
    /* Further out, the other search gains by passing over whole regions. */
    for (int times = 1; first_range * (float)times < 4 * INDEX_RANGE; times *= 2) {
        const float range = first_range * (float)times;
        const float needed = sqrtf(search->squared) * (1 + 0x1p-20f);
        struct corner_span across, down;
        bound_free_corners(search, range < needed ? range : needed, &across, &down);
        if (!clip_span(&across, mask->width, mask->outside) ||
            !clip_span(&down, mask->height, mask->outside))
            return false;
        for (int32_t x = across.first; x <= across.last && down.first <= down.last;
             x += COLUMNS_AT_ONCE)
            scan_corner_columns(search, min_int(x, mask->width + 1 - COLUMNS_AT_ONCE), down,
                                least_entry);
        if (range >= sqrtf(search->squared) * (1 + 0x1p-20f))
            return true;
    }
    return false;
}
