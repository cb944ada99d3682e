/* Builds or repairs an index's largest free squares, in mirrored pixels, by dynamic programming. A
 * square of side s fits at a pixel if s pixels of its own row are free, and squares of s - 1 fit at
 * the two pixels that come next in the following row. */
#include "index.h"
#include "kernel.h"
#include "mask.h"

/* The 32 mirrored pixels from `x` on, which is a multiple of 32. A pixel xor `flip` is the mask's
 * own. */
INLINE uint32_t mirrored_word(const hm_mask *mask, int32_t x, int32_t y, int32_t flip)
{
    const uint32_t word = mask_strip(mask, (x ^ flip) >> 5)[y];
    return flip ? reverse_bytes(reverse_bits_of_bytes(word)) : word;
}

/* The free pixels from each one of the mask's row y on. `run` has those that follow a word. */
INLINE void count_along_row(const hm_mask *mask, uint8_t *row, int32_t y, int32_t left,
                            int32_t right, int32_t flip)
{
    int32_t run = 0;
    for (int32_t start = (right + MAX_SQUARE) & -TILE; start + TILE > left; start -= TILE) {
        const uint32_t solid = mirrored_word(mask, start, y, flip);
        const int32_t first = max_int(start, left), end = min_int(start + TILE, right);
        const bool all_alike = solid == UINT32_MAX || (!solid && run >= MAX_SQUARE);
        if (all_alike && first < end)
            memset(row + first, solid ? 0 : MAX_SQUARE, (size_t)(end - first));
        for (int32_t x = first; !all_alike && x < end; x += LANES) {
            const vi column = (lane_numbers() + x) & (TILE - 1);
            const vu ahead = (vu)splat_i((int32_t)solid) >> (vu)column;
            const vi runs = pick_i(is_zero((vi)ahead), TILE - column + run, trailing_zeros(ahead));
            store_some_bytes(row + x, min_i(runs, splat_i(MAX_SQUARE)), (size_t)(end - x));
        }
        run = solid ? zeros_below(solid) : run + TILE;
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
