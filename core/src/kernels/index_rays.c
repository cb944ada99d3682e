/* Builds or repairs an index's free squares. A square of side s fits at a pixel if s pixels of its
 * own row are free, and squares of s - 1 fit at the two pixels that come next in the following row.
 */
#include "index.h"
#include "kernel.h"
#include "mask.h"

/* The free pixels from each one of a row on, going by `forward`, which is 1 or -1. */
INLINE void count_along_row(const hm_mask *mask, uint8_t *row, int32_t y, int32_t left,
                            int32_t right, int32_t forward)
{
    int32_t last = forward > 0 ? right - 1 : left, run = 0;
    while (run < MAX_SQUARE && !mask_solid(mask, last + forward * (run + 1), y))
        run++;
    for (int32_t x = last; x >= left && x < right;) {
        uint32_t solid = mask_strip(mask, x >> 5)[y];
        int32_t count =
            forward > 0 ? x - max_int(x & -TILE, left) + 1 : min_int((x | 31) + 1, right) - x;
        for (; count > 0; count--, x -= forward) {
            run = (run + 1) & ((int32_t)(solid >> (x & 31) & 1) - 1);
            row[x] = (uint8_t)min_int(run, MAX_SQUARE);
        }
    }
}

INLINE void fit_squares(const hm_mask *mask, uint8_t *restrict row, const uint8_t *restrict next,
                        int32_t left, int32_t right, int32_t forward)
{
    /* The pixel at the mask's edge has no diagonal neighbour in the table. The count along its
     * row already allows for the outside. */
    int32_t edge = forward > 0 ? mask->width - 1 : 0;
    if (edge >= left && edge < right) {
        row[edge] = min_byte(row[edge], (uint8_t)(next[edge] + 1));
        right -= forward > 0;
        left += forward < 0;
    }
    for (int32_t x = left; x < right; x++)
        row[x] = min_byte(row[x], (uint8_t)(min_byte(next[x], next[x + forward]) + 1));
}

INLINE void repair_plane(hm_index *index, hm_box changed, int plane, int32_t forward)
{
    const hm_mask *mask = index->mask;
    const int32_t down = plane & 2 ? -1 : 1, width = mask->width;
    hm_box box = {changed.x - (forward > 0) * MAX_SQUARE, changed.y - (down > 0) * MAX_SQUARE,
                  changed.width + MAX_SQUARE, changed.height + MAX_SQUARE};
    box = box_clip(box, width, mask->height);
    uint8_t *squares = index->squares + (ptrdiff_t)plane * width * mask->height;
    for (int32_t i = 0; i < box.height; i++) {
        int32_t y = down > 0 ? box_bottom(box) - 1 - i : box.y + i;
        uint8_t *row = squares + (ptrdiff_t)y * width;
        count_along_row(mask, row, y, box.x, box_right(box), forward);
        if (y + down >= 0 && y + down < mask->height)
            fit_squares(mask, row, row + down * width, box.x, box_right(box), forward);
        else if (mask->outside)
            for (int32_t x = box.x; x < box_right(box); x++)
                row[x] = min_byte(row[x], 1);
    }
}

void KERNEL(index_rays)(hm_index *index, hm_box changed)
{
    for (int plane = 0; plane < 4; plane += 2) {
        repair_plane(index, changed, plane, 1);
        repair_plane(index, changed, plane + 1, -1);
    }
}
