/* The nearest pixel corner at which a circle is free, by branch and bound. A square of corners is
 * cut into 4 x 4 parts, which are searched nearest first. Signed distance changes no faster than
 * position, so one look at the middle of a part rules it out if the circle is too deep in a wall
 * there. Where walls lie so close together that this rules out little, a far part is first
 * eroded by the circle, a window of bits at a time. */
#include "push_search.h"
#include "window.h"

enum { PARTS_ACROSS = 4, PARTS = PARTS_ACROSS * PARTS_ACROSS };

/* The parts of a square that may hold a better corner. */
struct open_parts {
    int32_t left[PARTS + LANES], top[PARTS + LANES];
    float
        squared[PARTS + LANES]; /* of the distance to its nearest corner; infinite once ruled out */
    size_t count;
};

/* On one axis, from `v` to the nearest and the furthest of `side` corners that start at `first`. */
INLINE vf to_nearest_of(float v, vi first, int32_t side)
{
    return max_f(max_f(to_float(first) - v, v - to_float(first + (side - 1))), splat(0));
}

INLINE vf to_furthest_of(float v, vi first, int32_t side)
{
    return max_f(v - to_float(first), to_float(first + (side - 1)) - v);
}

INLINE void list_parts(const struct corner_search *search, int32_t left, int32_t top, int32_t side,
                       struct open_parts *parts)
{
    const vf too_near = splat(search->r * search->r * (1 - 0x1p-20f));
    size_t count = 0;
    for (int32_t i = 0; i < PARTS; i += LANES) {
        const vi part = lane_numbers() + i;
        const vi x = left + (part & (PARTS_ACROSS - 1)) * side,
                 y = top + part / PARTS_ACROSS * side;
        const vf dx = to_nearest_of(search->x, x, side), dy = to_nearest_of(search->y, y, side);
        const vf squared = dx * dx + dy * dy;
        vmask open = at_most(squared, splat(search->squared));
        if (search->only_beyond) {
            const vi to_edges = x | y | (search->mask->width + 1 - side - x) |
                                (search->mask->height + 1 - side - y);
            open = both(open, less_i(to_edges, splat_i(0)));
        }
        for (int k = 0; k < 2; k++) {
            const vf across = to_furthest_of(search->solid_x[k], x, side),
                     down = to_furthest_of(search->solid_y[k], y, side);
            open = without(open, less(across * across + down * down, too_near));
        }
        append_i(parts->left + count, open, x);
        append_i(parts->top + count, open, y);
        append(parts->squared + count, open, squared);
        count += count_lanes(open);
    }
    parts->count = count;
}

/* Rules out the parts in which the circle is free nowhere. For single corners that is exact. */
static NOINLINE void KERNEL(rule_out_parts)(const struct corner_search *search, int32_t side,
                                            struct open_parts *parts)
{
    struct gaps *gaps = search->gaps;
    const float half = 0.5f * (float)(side - 1), spread = PIXEL_DIAGONAL * half;
    int32_t solid[PARTS] = {0};
    gaps->count = parts->count;
    for (size_t i = 0; i < PARTS; i++) {
        gaps->x[i] = i < parts->count ? (float)parts->left[i] + half : 0;
        gaps->y[i] = i < parts->count ? (float)parts->top[i] + half : 0;
        gaps->limit[i] = (search->r > spread ? search->r : spread) * (1 + 0x1p-20f) + 1;
    }
    if (spread > search->r)
        KERNEL(signed_gaps)(search->mask, search->index, gaps, solid);
    else
        KERNEL(gaps)(search->mask, search->index, gaps, FIND_GAPS);
    for (size_t i = 0; i < parts->count; i++) {
        const float distance = sqrtf(gaps->squared[i]), limit = gaps->limit[i];
        const float slack =
            LANE(rounding_slack(splat(gaps->x[i]), splat(gaps->y[i]), splat(limit)), 0);
        const float most =
            solid[i] ? spread - (distance < limit ? distance : limit) : spread + distance;
        if (side == 1 ? distance < search->r || distance == 0 : most + slack < search->r)
            parts->squared[i] = INFINITY;
    }
}

/* The corners of a window that a circle of radius up to TILE / 2 cannot take: a dilation of the
 * solid pixels. A row of pixels blocks more widely the nearer it is, so the rows are added nearest
 * first, and all so far are spread by each one's excess over the next. */
INLINE vu blocked_corners(const hm_mask *mask, int32_t left, int32_t top, const int32_t *widths)
{
    const struct window low = window_at(mask, left - TILE / 2),
                        high = window_at(mask, left + TILE / 2);
    vu lower = {0}, higher = {0};
    for (int32_t k = 0; widths[k] > 0 && any_bit(~funnel(lower, higher, TILE / 2)); k++) {
        const int32_t above = clamp_int(top - 1 - k, -TILE, mask->height);
        const int32_t below = clamp_int(top + k, -TILE, mask->height);
        lower |= window_rows(low, above) | window_rows(low, below);
        higher |= window_rows(high, above) | window_rows(high, below);
        for (int32_t width = widths[k]; width > max_int(widths[k + 1], 1); width--) {
            const vu spread = lower | lower << 1 | funnel(lower, higher, 1);
            higher |= higher >> 1 | funnel(lower, higher, TILE - 1);
            lower = spread;
        }
    }
    return funnel(lower, higher, TILE / 2) | funnel(lower, higher, TILE / 2 - 1);
}

/* False if the circle is free at none of the corners of a square. */
static NOINLINE bool KERNEL(may_have_room)(const struct corner_search *search, int32_t left,
                                           int32_t top)
{
    /* How many pixels of each row block a corner, on either side of it. */
    int32_t widths[TILE / 2 + 1] = {1};
    const float r = lesser_f(search->r, TILE / 2.0f);
    for (int32_t k = TILE / 2 - 1, width = 0; k >= 0; k--) {
        while (sqrtf((float)(width * width + k * k)) < r)
            width++;
        widths[k] = max_int(width, widths[k]);
    }
    for (int32_t x = left; x < left + ERODED_SIDE; x += TILE)
        for (int32_t y = top; y < top + ERODED_SIDE; y += LANES)
            if (any_bit(~blocked_corners(search->mask, x, y, widths)))
                return true;
    return false;
}

/* Searches the square at (left, top) whose parts have `side` corners a side. */
static void KERNEL(search_square)(struct corner_search *search, int32_t left, int32_t top,
                                  int32_t side)
{
    struct open_parts parts;
    list_parts(search, left, top, side, &parts);
    if (parts.count > 0)
        KERNEL(rule_out_parts)(search, side, &parts);
    for (size_t visits = 0; visits < parts.count; visits++) {
        size_t nearest = 0;
        for (size_t i = 1; i < parts.count; i++)
            nearest = parts.squared[i] < parts.squared[nearest] ? i : nearest;
        if (parts.squared[nearest] > search->squared)
            return;
        if (side == 1)
            offer_corner(search, parts.left[nearest], parts.top[nearest], parts.squared[nearest]);
        else if (side != ERODED_SIDE || parts.squared[nearest] < ERODED_SIDE * ERODED_SIDE ||
                 KERNEL(may_have_room)(search, parts.left[nearest], parts.top[nearest]))
            KERNEL(search_square)
        (search, parts.left[nearest], parts.top[nearest], side / PARTS_ACROSS);
        parts.squared[nearest] = INFINITY;
    }
}

void KERNEL(find_free_corner)(struct corner_search *search)
{
    const double distance = sqrt((double)search->squared) * (1 + 0x1p-20);
    int32_t side = 1;
    while (side * PARTS_ACROSS <= 2 * distance)
        side *= PARTS_ACROSS;
    KERNEL(search_square)
    (search, (int32_t)ceil(search->x - distance), (int32_t)ceil(search->y - distance), side);
}
