/* A nearest-neighbour search on the mask's bits, with a row of the mask in each lane. Counting
 * leading and trailing zeros finds each row's nearest solid pixel on either side. */
#ifndef HM_GAP_SCAN_H
#define HM_GAP_SCAN_H

#include "gap.h"

/* Where a point is along one axis. */
struct axis_position {
    int32_t pixel;
    float before, after; /* to the pixel's two edges */
};

struct gap_search {
    const hm_mask *mask;
    uint32_t seek;
    float x, y;
    struct axis_position across, down;
    float squared;
    /* Once `squared` is known, a second pass picks among the pixels that give it. */
    bool locating;
    double exact, exact_rest;
    float nx, ny;
};

INLINE struct axis_position axis_position_of(float v)
{
    int32_t pixel = LANE(floor_i(splat(v)), 0);
    return (struct axis_position){pixel, v - (float)pixel, (float)(pixel + 1) - v};
}

INLINE struct gap_search search_at(const hm_mask *mask, float x, float y, uint32_t seek)
{
    return (struct gap_search){.mask = mask,
                               .seek = seek,
                               .x = x,
                               .y = y,
                               .across = axis_position_of(x),
                               .down = axis_position_of(y)};
}

INLINE struct gap_search search_from(const hm_mask *mask, const struct gaps *gaps, int32_t row,
                                     uint32_t seek)
{
    return search_at(mask, gaps->x[row], gaps->y[row], seek);
}

/* The distance along one axis to the pixels from `first` to `last`. */
INLINE vf distance_to(struct axis_position place, vi first, vi last)
{
    vf ahead = to_float(first - (place.pixel + 1)) + place.after;
    return max_f(max_f(ahead, to_float((place.pixel - 1) - last) + place.before), splat(0));
}

INLINE float distance_to_one(struct axis_position place, int32_t first, int32_t last)
{
    return LANE(distance_to(place, splat_i(first), splat_i(last)), 0);
}

/* On one axis, the points of the pixels that are nearest to `v`. */
INLINE vf into_pixels(vf v, vi pixel)
{
    return min_f(max_f(v, to_float(pixel)), to_float(pixel) + 1.0f);
}

INLINE float into_pixel(float v, int32_t pixel)
{
    return LANE(into_pixels(splat(v), splat_i(pixel)), 0);
}

/* The squared distance to each row's nearest solid pixel. `left` counts the free pixels leftward
 * from the point's left neighbour, and `right` those rightward from its own pixel. */
INLINE vf squared_in_rows(const struct gap_search *search, vf dy, vi left, vi right)
{
    vf dx =
        min_f(to_float(left) + search->across.before, to_float(right - 1) + search->across.after);
    dx = max_f(dx, splat(0));
    return dx * dx + dy * dy;
}

/* Lowers `squared` to the squared gap if that is less or, when locating, considers the pixels that
 * give it. It goes down the mask's quadtree, so it passes over empty space. */
void KERNEL(scan_far)(struct gap_search *search);

/* Considers the pixels that give `squared`, for a point on a mask whose index has flanks. */
void KERNEL(locate_by_flanks)(const hm_index *index, struct gap_search *search);

/* Takes the pixel's nearest point if it gives `squared`, and beats those considered before. */
void KERNEL(consider_pixel)(struct gap_search *search, int32_t x, int32_t y);

INLINE void consider_rows(struct gap_search *search, int32_t y, vf squared, vi left, vi right)
{
    for (unsigned rows = lane_bits(equal(squared, splat(search->squared))); rows;
         rows &= rows - 1) {
        int lane = zeros_below(rows);
        KERNEL(consider_pixel)(search, search->across.pixel - 1 - LANE(left, lane), y + lane);
        KERNEL(consider_pixel)(search, search->across.pixel + LANE(right, lane), y + lane);
    }
}

/* The squared distances in a vector of rows, `offset` below the point's own, looking `words` strips
 * to either side. A row with nothing that near gets the distance to where the look ends. */
INLINE vf scan_rows(struct gap_search *search, int32_t offset, int32_t words, vf dy, bool locating)
{
    const hm_mask *mask = search->mask;
    const int32_t strip = search->across.pixel >> 5, shift = search->across.pixel & 31;
    const int32_t y = min_int(max_int(search->down.pixel + offset, -TILE), mask->height);
    vi left = {0}, right = {0};
    vu leftmost = (vu)load_i(mask_strip(mask, strip - words) + y);
    vu rightmost = (vu)load_i(mask_strip(mask, strip + words) + y);
    for (int32_t k = words - 1; k >= 0; k--) {
        vu next_left = (vu)load_i(mask_strip(mask, strip - k) + y);
        vu next_right = (vu)load_i(mask_strip(mask, strip + k) + y);
        vu on_left = funnel(leftmost, next_left, shift) ^ search->seek;
        vu on_right = funnel(next_right, rightmost, shift) ^ search->seek;
        bool outermost = k == words - 1;
        left = outermost ? leading_zeros(on_left)
                         : pick_i(is_zero((vi)on_left), left + TILE, leading_zeros(on_left));
        right = outermost ? trailing_zeros(on_right)
                          : pick_i(is_zero((vi)on_right), right + TILE, trailing_zeros(on_right));
        leftmost = next_left;
        rightmost = next_right;
    }
    vf squared = squared_in_rows(search, dy, left, right);
    if (locating)
        consider_rows(search, search->down.pixel + offset, squared, left, right);
    return squared;
}

/* Returns the squared gap if the gap is under `radius` - 1, and otherwise no less than that. */
INLINE float scan_near(struct gap_search *search, int32_t radius, bool locating)
{
    const int32_t words = (radius + TILE - 1) / TILE;
    const vf lanes = to_float(lane_numbers());
    vf least = splat(INFINITY);
    UNROLL(2)
    for (int32_t k = 0; k < radius; k += LANES) {
        vf above = (float)(k + LANES - 1) - lanes + search->down.before;
        vf below = max_f((float)(k - 1) + lanes + search->down.after, splat(0));
        least = min_f(least, scan_rows(search, -k - LANES, words, above, locating));
        least = min_f(least, scan_rows(search, k, words, below, locating));
        if (LANES == 1 && (float)(k * k) > LANE(least, 0))
            break;
    }
    return least_lane(least);
}

#endif
