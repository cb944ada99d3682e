/* The nearest pixel corner at which a circle is free, by scanning ever larger boxes of the index,
 * which holds the gap at every corner. */
#include "push_search.h"
#include "window.h"

enum { COLUMNS_AT_ONCE = 32, NO_RANK = INT16_MAX };

/* The gap changes no faster than position, so one row of corners can rule out a band of them. */
struct corner_sieve {
    int16_t least_entry;  /* of a corner at which the circle is free */
    int32_t half_band;    /* the rows on either side of a band's middle one */
    int32_t middle_entry; /* the least there, in line with a free corner of the band */
};

INLINE struct corner_sieve corner_sieve_for(float r)
{
    int32_t squared = (int32_t)(r * r);
    squared += sqrtf((float)squared) < r || squared == 0;
    const int32_t half_band = (int32_t)(0.3f * r + 0.5f);
    const float gap = r - (float)half_band;
    return (struct corner_sieve){(int16_t)(squared + 1), half_band, (int32_t)(gap * gap)};
}

INLINE bool has_entry_from(const uint16_t *entries, int32_t least)
{
    /* Adding this sets the top bit of each 16-bit entry that is `least` or more. */
    const uint32_t bias = (uint32_t)(0x8000 - least) * 0x10001;
    vu sums = {0};
    for (int k = 0; k < COLUMNS_AT_ONCE; k += 2 * LANES)
        sums |= (vu)load_i(entries + k) + bias;
    return any_bit(sums & 0x80008000);
}

/* Lowers each column's `best` to the rank of its nearest free corner in these rows. */
INLINE void rank_free_corners(const hm_index *index, struct row_ranks ranks, int32_t left,
                              int32_t first, int32_t last, int16_t least_entry,
                              int16_t *restrict best)
{
    const uint16_t *entries = index->corners + first * index->stride + left;
    for (int32_t y = first; y <= last; y++, entries += index->stride) {
        const int16_t rank = (int16_t)rank_of_row(ranks, y);
        UNROLL(1)
        for (int k = 0; k < COLUMNS_AT_ONCE; k++) {
            const int16_t found = (int16_t)((int16_t)entries[k] < least_entry ? NO_RANK : rank);
            best[k] = (int16_t)(found < best[k] ? found : best[k]);
        }
    }
}

/* Offers the nearest of the columns' best corners. */
INLINE void offer_columns(struct corner_search *search, struct row_ranks ranks, int32_t left,
                          const int16_t *best)
{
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

INLINE void scan_corner_columns(struct corner_search *search, int32_t left, int32_t first,
                                int32_t last, struct corner_sieve sieve)
{
    const hm_index *index = search->index;
    int32_t tops[2 * WIDEST_LOOK_UP / 3 + 4], bands = 1, height = last + 1 - first;
    tops[0] = first;
    if (height > FEW_CORNER_ROWS && sieve.half_band > 0) {
        height = 2 * sieve.half_band + 1;
        bands = 0;
        for (int32_t top = first; top <= last; top += height) {
            const int32_t middle = min_int(top + sieve.half_band, last);
            tops[bands] = top;
            bands +=
                has_entry_from(index->corners + middle * index->stride + left, sieve.middle_entry);
        }
        if (bands == 0)
            return;
    }
    const struct row_ranks ranks = row_ranks_of(search->y);
    int16_t best[COLUMNS_AT_ONCE];
    for (int k = 0; k < COLUMNS_AT_ONCE; k++)
        best[k] = NO_RANK;
    for (int32_t k = 0; k < bands; k++)
        rank_free_corners(index, ranks, left, tops[k], min_int(tops[k] + height - 1, last),
                          sieve.least_entry, best);
    offer_columns(search, ranks, left, best);
}

INLINE hm_box corners_within(const struct corner_search *search, float range)
{
    const float x = search->x, y = search->y, side = range + 0.01f;
    return box_between((int32_t)floorf(x - side) + 1, (int32_t)floorf(y - side) + 1,
                       (int32_t)floorf(x + side) + 1, (int32_t)floorf(y + side) + 1);
}

/* A range that takes in every corner which could be as near as the best place so far. */
INLINE float needed_range(const struct corner_search *search)
{
    return sqrtf(search->squared) * (1 + 0x1p-20f);
}

INLINE bool passes_an_edge(const hm_mask *mask, hm_box box)
{
    return (box.x | box.y | (mask->width + 1 - box_right(box)) |
            (mask->height + 1 - box_bottom(box))) < 0;
}

/* A free outside has room a radius beyond each edge, which bounds the search within. */
INLINE void offer_outside(struct corner_search *search)
{
    const int32_t beyond = (int32_t)search->r + 1;
    const int32_t x = row_ranks_of(search->x).nearest, y = row_ranks_of(search->y).nearest;
    const int32_t xs[] = {-beyond, search->mask->width + beyond, x, x};
    const int32_t ys[] = {y, y, -beyond, search->mask->height + beyond};
    for (int k = 0; k < 4; k++) {
        const float dx = (float)xs[k] - search->x, dy = (float)ys[k] - search->y;
        offer_corner(search, xs[k], ys[k], dx * dx + dy * dy);
    }
}

bool KERNEL(look_up_free_corner)(struct corner_search *search, float range)
{
    const hm_mask *mask = search->mask;
    if (search->r >= INDEX_RANGE || mask->width < COLUMNS_AT_ONCE)
        return false;
    const struct corner_sieve sieve = corner_sieve_for(search->r);
    range = lesser_f(range, needed_range(search));
    while (range < WIDEST_LOOK_UP) {
        const hm_box box = corners_within(search, range);
        if (!mask->outside && passes_an_edge(mask, box))
            offer_outside(search);
        const hm_box held = box_clip(box, mask->width + 1, mask->height + 1);
        for (int32_t x = held.x; x < box_right(held) && held.height > 0; x += COLUMNS_AT_ONCE)
            scan_corner_columns(search, min_int(x, mask->width + 1 - COLUMNS_AT_ONCE), held.y,
                                box_bottom(held) - 1, sieve);
        const float needed = needed_range(search);
        if (range >= needed) {
            search->only_beyond = true;
            return mask->outside || !passes_an_edge(mask, box) ||
                   !passes_an_edge(mask, corners_within(search, needed));
        }
        range = lesser_f(2 * range, needed);
    }
    return false;
}
