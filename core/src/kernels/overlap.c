/* A sprite against a mask, 32 pixels of a vector of rows at a time. */
#include "mask.h"
#include "rows.h"

/* The sprite's solid pixels that lie on a pixel which differs from the mask's outside. Only its
 * rows and strips that reach the mask can have any. */
INLINE uint32_t count_unlike_outside(const hm_mask *mask, const hm_mask *sprite, int32_t x,
                                     int32_t y)
{
    const hm_box own = sprite->bounds;
    const int32_t top = max_int(own.y, -y), rows = min_int(box_bottom(own), mask->height - y) - top;
    const int32_t own_last = (box_right(own) - 1) >> 5, first = max_int(own.x >> 5, -1 - (x >> 5));
    const int32_t last = min_int(own_last, mask->tiles_x - 3 - (x >> 5));
    if (rows <= 0 || last < first)
        return 0;
    /* The sprite's border, which may be solid, starts within its last strip. */
    const uint32_t columns = last < own_last ? UINT32_MAX : UINT32_MAX >> (-box_right(own) & 31);
    const uint32_t *above = sprite->words + (ptrdiff_t)first * sprite->stride + top;
    const uint32_t *below = mask->words + (ptrdiff_t)(first + (x >> 5)) * mask->stride + (y + top);

    vi total = {0};
    for (int32_t i = 0; i < rows; i += LANES) {
        const uint32_t *bits = above + i, *next = below + i;
        vu low = (vu)load_i(next);
        vi count = {0};
        for (int32_t strip = first;; strip++, bits += sprite->stride) {
            vu high = (vu)load_i(next += mask->stride);
            vu unlike = (funnel(low, high, x & 31) ^ mask->outside) & (vu)load_i(bits);
            if (strip == last) {
                count += count_ones(unlike & columns);
                break;
            }
            count += count_ones(unlike);
            low = high;
        }
        total = pick_i(less_i(lane_numbers(), splat_i(rows - i)), total + count, total);
    }
    return (uint32_t)sum_lanes(total);
}

static uint32_t count_solid(const hm_mask *sprite)
{
    uint32_t count = 0;
    for (int32_t strip = 0; strip * TILE < sprite->width; strip++) {
        const uint32_t *rows = mask_strip(sprite, strip),
                       columns = strip_columns(strip, 0, sprite->width);
        for (int32_t y = 0; y < sprite->height; y++)
            count += (uint32_t)__builtin_popcount(rows[y] & columns);
    }
    return count;
}

INLINE struct rows load_whole_rows(const struct query *query, size_t first, bool *all_valid)
{
    struct rows rows = load_rows(query, first, all_valid);
    vmask whole =
        both(equal(to_float(floor_i(rows.x)), rows.x), equal(to_float(floor_i(rows.y)), rows.y));
    *all_valid &= !any(without(rows.live, whole));
    rows.live = both(rows.live, whole);
    return rows;
}

bool KERNEL(overlap_exact)(const struct query *query)
{
    /* Copies, which no store to the answers can alias. */
    const hm_mask mask = *query->mask, sprite = *query->sprite;
    /* With a solid outside, it is the pixels over free ones that are few and near. */
    const uint32_t all = mask.outside ? count_solid(query->sprite) : 0;
    bool all_valid = true;
    for (size_t i = 0; i < query->count; i += LANES) {
        struct rows rows = load_whole_rows(query, i, &all_valid);
        vi xs = floor_i(rows.x), ys = floor_i(rows.y);
        uint32_t *pixels = query->pixels + i;
        store_some(pixels, splat_i(0), query->count - i);
        for (unsigned lanes = lane_bits(rows.live); lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            uint32_t count = count_unlike_outside(&mask, &sprite, LANE(xs, lane), LANE(ys, lane));
            pixels[lane] = mask.outside ? all - count : count;
        }
    }
    return all_valid;
}

INLINE vmask spans_meet(vi moved, int32_t size, int32_t other, int32_t other_size)
{
    return both(less_i(moved, splat_i(other + other_size + 1)),
                less_i(splat_i(other - size - 1), moved));
}

bool KERNEL(overlap_bounds)(const struct query *query)
{
    const hm_box a = query->sprite->bounds, b = query->mask->bounds;
    const vmask have_bounds = first_lanes(box_is_empty(a) || box_is_empty(b) ? 0 : LANES);
    bool all_valid = true;
    for (size_t i = 0; i < query->count; i += LANES) {
        struct rows rows = load_whole_rows(query, i, &all_valid);
        vmask meet = both(spans_meet(floor_i(rows.x) + a.x, a.width, b.x, b.width),
                          spans_meet(floor_i(rows.y) + a.y, a.height, b.y, b.height));
        store_some(query->pixels + i, ones_where(both(both(rows.live, have_bounds), meet)),
                   query->count - i);
    }
    return all_valid;
}
