/* Reads a mask through a window: 32 columns that start anywhere, with a row in each lane. */
#ifndef HM_WINDOW_H
#define HM_WINDOW_H

#include "kernel.h"
#include "mask.h"

struct window {
    const uint32_t *low, *high; /* the two strips that it lies across */
    int shift;
};

INLINE struct window window_at(const hm_mask *mask, int32_t left)
{
    return (struct window){mask_strip(mask, left >> 5), mask_strip(mask, (left >> 5) + 1),
                           left & 31};
}

/* The same without clamping, for a window that lies within the mask and its border. */
INLINE struct window window_within(const hm_mask *mask, int32_t left)
{
    const uint32_t *strip = mask->words + (ptrdiff_t)(left >> 5) * mask->stride;
    return (struct window){strip, strip + mask->stride, left & 31};
}

/* The rows from `top` down, which must be from -TILE to the mask's height. */
INLINE vu window_rows(struct window window, int32_t top)
{
    return funnel((vu)load_i(window.low + top), (vu)load_i(window.high + top), window.shift);
}

/* The convex corners on the grid lines from `top` down. Bit k stands for the corner at the top left
 * of column k. That needs the column before it too, so bit 0 is never set. */
INLINE vu convex_corners(struct window window, int32_t top)
{
    const vu own = window_rows(window, top), above = window_rows(window, top - 1);
    return ((own | above << 1) ^ (above | own << 1)) & ~1u;
}

/* The bits of a window's first `count` columns, for a count of 1 or more. */
INLINE uint32_t first_columns(int32_t count)
{
    return (uint32_t)((uint64_t)UINT32_MAX >> (TILE - min_int(count, TILE)));
}

/* The bits of a window's columns from `first` on, which may be any number. */
INLINE vu columns_from(vi first)
{
    return shift_left((vu)splat_i(-1), max_i(first, splat_i(0)));
}

INLINE bool any_bit(vu bits)
{
    return lane_bits(is_zero((vi)bits)) != (1u << LANES) - 1;
}

/* Whether a box has a solid pixel. Its last column and row are included, and it reaches at most one
 * pixel beyond the mask's edges. */
INLINE bool has_solid(const hm_mask *mask, int32_t left, int32_t top, int32_t right, int32_t bottom)
{
    vu solid = {0};
    for (int32_t x = left; x <= right; x += TILE) {
        const struct window window = window_at(mask, x);
        vi in_window = {0};
        for (int32_t y = top; y <= bottom; y += LANES)
            in_window |= pick_i(first_lanes((size_t)(bottom + 1 - y)), (vi)window_rows(window, y),
                                splat_i(0));
        solid |= (vu)in_window & first_columns(right + 1 - x);
    }
    return any_bit(solid);
}

#endif
