/* Long gaps on the mask alone: a branch-and-bound search down its quadtree, nearest child first. */
#include "gap_scan.h"

static void KERNEL(scan_tile)(struct gap_search *search, int32_t strip, int32_t top)
{
    const int32_t column = search->across.pixel, start = strip * TILE;
    const uint32_t leftward = strip_columns(strip, start, column);
    for (int32_t y = top; y < top + TILE; y += LANES) {
        vu bits = (vu)load_i(mask_strip(search->mask, strip) + y) ^ search->seek;
        vu on_left = bits & leftward, on_right = bits & ~leftward;
        /* Further than any limit, from anywhere. */
        vi none = splat_i(1 << 28);
        vi left =
            pick_i(is_zero((vi)on_left), none, leading_zeros(on_left) + (column - start - TILE));
        vi right = pick_i(is_zero((vi)on_right), none, trailing_zeros(on_right) + (start - column));
        vf dy = distance_to(search->down, lane_numbers() + y, lane_numbers() + y);
        vf squared = squared_in_rows(search, dy, left, right);
        if (search->locating) {
            consider_rows(search, y, squared, left, right);
        } else {
            float least = least_lane(squared);
            search->squared = least < search->squared ? least : search->squared;
        }
    }
}

static void KERNEL(scan_node)(struct gap_search *search, int level, int32_t x, int32_t y)
{
    const struct level *nodes = &search->mask->levels[level];
    const int sought = search->seek == SEEK_FREE ? HAS_FREE : HAS_SOLID;
    if (x >= nodes->width || y >= nodes->height ||
        !(nodes->contents[y * nodes->width + x] & sought))
        return;
    const int32_t side = TILE << level, left = x * side - TILE, top = y * side - TILE;
    float dx = distance_to_one(search->across, left, left + side - 1);
    float dy = distance_to_one(search->down, top, top + side - 1);
    if (dx * dx + dy * dy > search->squared)
        return;
    if (level == 0) {
        KERNEL(scan_tile)(search, x - 1, top);
        return;
    }
    int nearest =
        (search->across.pixel >= left + side / 2) + 2 * (search->down.pixel >= top + side / 2);
    for (int i = 0; i < 4; i++) {
        const int child = nearest ^ i;
        KERNEL(scan_node)(search, level - 1, 2 * x + child % 2, 2 * y + child / 2);
    }
}

void KERNEL(scan_far)(struct gap_search *search)
{
    KERNEL(scan_node)(search, search->mask->level_count - 1, 0, 0);
}
