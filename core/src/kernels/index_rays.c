/* Builds or repairs an index's largest free squares, in mirrored quads, by dynamic programming. A
 * square of side s fits at a quad if s pixels of its own two rows are free, and squares of s - 2
 * fit at the two quads that come next in the following row. */
#include "kernel.h"
#include "squares.h"

/* The 32 mirrored pixels from `x` on, which is a multiple of 32. A pixel xor `flip` is the mask's
 * own. */
INLINE uint32_t mirrored_word(const hm_mask *mask, int32_t x, int32_t y, int32_t flip)
{
    const uint32_t word = mask_strip(mask, (x ^ flip) >> 5)[y];
    return flip ? reverse_bytes(reverse_bits_of_bytes(word)) : word;
}

/* Gives each quad of a row the entry that it would have if all rows below were free. `run` has the
 * free columns that follow a word. */
INLINE void count_along_row(const hm_mask *mask, uint8_t *row, int32_t y, int32_t left,
                            int32_t right, int32_t flip_x, int32_t flip_y)
{
    enum { QUADS = TILE / 2 };
    int32_t run = 0;
    for (int32_t start = (right + LARGEST_SQUARE / 2) & -QUADS; start + QUADS > left;
         start -= QUADS) {
        const uint32_t upper = mirrored_word(mask, 2 * start, 2 * y ^ flip_y, flip_x),
                       lower = mirrored_word(mask, 2 * start, (2 * y + 1) ^ flip_y, flip_x);
        const uint32_t solid = upper | lower;
        for (int32_t x = max_int(start, left), end = min_int(start + QUADS, right); x < end;
             x += LANES) {
            const vi column = 2 * (lane_numbers() + x) & (TILE - 1);
            const vu ahead = solid >> (vu)column;
            const vi runs = pick_i(is_zero((vi)ahead), TILE - column + run, trailing_zeros(ahead));
            const vu free_pixels = (~upper >> (vu)column & 3) | (~lower >> (vu)column & 3) << 2;
            store_some_bytes(row + x,
                             pick_i(is_zero((vi)ahead & 3),
                                    min_i(runs, splat_i(LARGEST_SQUARE)) + SQUARE_BIAS,
                                    (vi)free_pixels),
                             (size_t)(end - x));
        }
        run = solid ? zeros_below(solid) : run + TILE;
    }
}

/* The most that an entry may be, given one in the row below. If that quad is not free, the square
 * still gains a pixel if the `needed` ones are. */
INLINE uint8_t allowed_by(uint8_t next, uint8_t needed)
{
    return (uint8_t)(next >= FREE_QUAD ? next + 2 : FREE_QUAD + ((next & needed) == needed));
}

INLINE void fit_squares(uint8_t *restrict row, const uint8_t *restrict next, int32_t left,
                        int32_t right, int32_t edge)
{
    enum { FIRST_PIXEL = 1, UPPER_PIXELS = 3 };
    /* The quad at the mask's edge has no diagonal neighbour in the table. The count along its
     * row already allows for the outside. */
    if (right == edge) {
        right--;
        row[right] = min_byte(row[right], allowed_by(next[right], UPPER_PIXELS));
    }
    for (int32_t x = left; x < right; x++)
        row[x] = min_byte(row[x], min_byte(allowed_by(next[x], UPPER_PIXELS),
                                           allowed_by(next[x + 1], FIRST_PIXEL)));
}

/* The mirrored quads of one axis whose squares can reach a change. */
struct square_span {
    int32_t first, end;
    int32_t edge; /* where the mask ends */
};

INLINE struct square_span squares_reaching(int32_t first, int32_t count, int32_t side, int32_t flip)
{
    const int32_t edge = quads_in(side) & ~flip, start = flip ? -(first + count) : first;
    return (struct square_span){max_int((start - LARGEST_SQUARE) >> 1, edge - quads_in(side)),
                                min_int((start + count + 1) >> 1, edge), edge};
}

INLINE void repair_quadrant(hm_index *index, hm_box changed, int32_t flip_x, int32_t flip_y)
{
    const hm_mask *mask = index->mask;
    const struct square_span xs = squares_reaching(changed.x, changed.width, mask->width, flip_x);
    const struct square_span ys = squares_reaching(changed.y, changed.height, mask->height, flip_y);
    for (int32_t y = ys.end - 1; y >= ys.first; y--) {
        uint8_t *row = quad_row(index, y);
        count_along_row(mask, row, y, xs.first, xs.end, flip_x, flip_y);
        if (y + 1 < ys.edge)
            fit_squares(row, quad_row(index, y + 1), xs.first, xs.end, xs.edge);
        else if (mask->outside)
            for (int32_t x = xs.first; x < xs.end; x++)
                row[x] = min_byte(row[x], FREE_QUAD);
    }
}

void KERNEL(index_rays)(hm_index *index, hm_box changed)
{
    for (int32_t flip_y = -1; flip_y <= 0; flip_y++) {
        repair_quadrant(index, changed, -1, flip_y);
        repair_quadrant(index, changed, 0, flip_y);
    }
}
