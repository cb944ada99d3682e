/* A sprite against a mask, 32 pixels of a vector of rows at a time. */
#include "mask.h"
#include "rows.h"

/* The sprite's solid pixels within `part` of it that lie on a mask pixel which differs from the
 * mask's outside. The part's rows lie within the mask's. With no mask, all of them. */
INLINE uint32_t count_pixels(const hm_mask *mask, const hm_mask *sprite, hm_box part, int32_t x,
                             int32_t y)
{
    vi total = {0};
    for (int32_t strip = part.x / TILE; strip * TILE < box_right(part); strip++) {
        const uint32_t columns = strip_columns(strip, part.x, box_right(part));
        const uint32_t *own = mask_strip(sprite, strip);
        const uint32_t *low = mask ? mask_strip(mask, strip + (x >> 5)) : NULL;
        const uint32_t *high = mask ? mask_strip(mask, strip + (x >> 5) + 1) : NULL;
        for (int32_t row = part.y; row < box_bottom(part); row += LANES) {
            vu bits = (vu)load_i(own + row) & columns;
            if (mask)
                bits &= funnel((vu)load_i(low + (y + row)), (vu)load_i(high + (y + row)), x & 31) ^
                        mask->outside;
            vmask within = first_lanes((size_t)(box_bottom(part) - row));
            total += pick_i(within, count_ones(bits), splat_i(0));
        }
    }
    uint32_t sum = 0;
    for (int lane = 0; lane < LANES; lane++)
        sum += (uint32_t)LANE(total, lane);
    return sum;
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
    const hm_mask *mask = query->mask, *sprite = query->sprite;
    const hm_box own = sprite->bounds;
    /* With a solid outside, it is the pixels over free ones that are few and near. */
    const uint32_t all = mask->outside ? count_pixels(NULL, sprite, own, 0, 0) : 0;
    bool all_valid = true;
    for (size_t i = 0; i < query->count; i += LANES) {
        struct rows rows = load_whole_rows(query, i, &all_valid);
        vi xs = floor_i(rows.x), ys = floor_i(rows.y);
        store_some(query->pixels + i, splat_i(0), query->count - i);
        for (unsigned lanes = lane_bits(rows.live); lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            int32_t x = LANE(xs, lane), y = LANE(ys, lane);
            hm_box part = {own.x + x, own.y + y, own.width, own.height};
            part = box_clip(part, mask->width, mask->height);
            part.x -= x;
            part.y -= y;
            uint32_t count = box_is_empty(part) ? 0 : count_pixels(mask, sprite, part, x, y);
            query->pixels[i + (size_t)lane] = mask->outside ? all - count : count;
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
