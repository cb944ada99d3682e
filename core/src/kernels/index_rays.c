/* Builds or repairs an index's largest free squares, in mirrored pixels, by dynamic programming. A
 * square of side s fits at a pixel if s pixels of its own row are free, and squares of s - 1 fit at
 * the two pixels that come next in the following row. */
#include "index.h"
#include "kernel.h"
#include "mask.h"

/* The free pixels from each one of the mask's row y on. A pixel xor `flip` is the mask's own. */
INLINE void count_along_row(const hm_mask *mask, uint8_t *row, int32_t y, int32_t left,
                            int32_t right, int32_t flip)
{
    int32_t run = 0;
    while (run < MAX_SQUARE && !mask_solid(mask, (right + run) ^ flip, y))
        run++;
    for (int32_t x = right - 1; x >= left;) {
        const uint32_t solid = mask_strip(mask, (x ^ flip) >> 5)[y];
        for (const int32_t first = max_int(x & -TILE, left); x >= first; x--) {
            run = (run + 1) & ((int32_t)(solid >> ((x ^ flip) & 31) & 1) - 1);
            row[x] = (uint8_t)min_int(run, MAX_SQUARE);
        }
    }
}

INLINE void fit_squares(uint8_t *restrict row, const uint8_t *restrict next, int32_t left,
                        int32_t right, int32_t edge)
{
    /* The pixel at the mask's edge has no diagonal neighbour in the table. The count along its
     * row already allows for the outside. */
    if (right == edge) {
        right--;
        row[right] = min_byte(row[right], (uint8_t)(next[right] + 1));
    }
    for (int32_t x = left; x < right; x++)
        row[x] = min_byte(row[x], (uint8_t)(min_byte(next[x], next[x + 1]) + 1));
}

/* The mirrored pixels of one axis whose squares can reach a change. */
struct square_span {
    int32_t first, end;
    int32_t edge; /* where the mask ends */
};

INLINE struct square_span squares_reaching(int32_t first, int32_t count, int32_t side, int32_t flip)
{
    const int32_t edge = side & ~flip, start = flip ? -(first + count) : first;
    return (struct square_span){max_int(start - MAX_SQUARE, edge - side),
                                min_int(start + count, edge), edge};
}

INLINE void repair_quadrant(hm_index *index, hm_box changed, int32_t flip_x, int32_t flip_y)
{
    const hm_mask *mask = index->mask;
    const struct square_span xs = squares_reaching(changed.x, changed.width, mask->width, flip_x);
    const struct square_span ys = squares_reaching(changed.y, changed.height, mask->height, flip_y);
    for (int32_t y = ys.end - 1; y >= ys.first; y--) {
        uint8_t *row = square_row(index, y);
        count_along_row(mask, row, y ^ flip_y, xs.first, xs.end, flip_x);
        if (y + 1 < ys.edge)
            fit_squares(row, square_row(index, y + 1), xs.first, xs.end, xs.edge);
        else if (mask->outside)
            for (int32_t x = xs.first; x < xs.end; x++)
                row[x] = min_byte(row[x], 1);
    }
}

void KERNEL(index_rays)(hm_index *index, hm_box changed)
{
    for (int32_t flip_y = -1; flip_y <= 0; flip_y++) {
        repair_quadrant(index, changed, -1, flip_y);
        repair_quadrant(index, changed, 0, flip_y);
    }
}
