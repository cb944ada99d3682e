/* An index's table for rays. It has a byte for each *quad* of 2 x 2 pixels, so that it stays in
 * cache and comes back quickly once it is evicted. A ray takes about 2% more jumps than with a byte
 * a pixel.
 *
 * A free quad has SQUARE_BIAS + the side of the largest free square that extends right and down
 * from its first pixel. Any other has a bit for each of its free pixels, row by row. The mask's
 * mirror images lie to its left and above it, with quad q at ~q, and serve rays that go left or up.
 */
#ifndef HM_SQUARES_H
#define HM_SQUARES_H

#include "index.h"

#define FREE_QUAD 128 /* the least entry of one, and a bit that no other has */
#define SQUARE_BIAS (FREE_QUAD - 2)
#define LARGEST_SQUARE 127

static inline int32_t quads_in(int32_t pixels)
{
    return (pixels + 1) / 2;
}

static inline uint8_t *quad_row(const hm_index *index, int32_t y)
{
    return index->squares + (ptrdiff_t)y * 2 * quads_in(index->mask->width);
}

#endif
