/* Bitboards: cells lie in tiles of 8 x 8, and a set of a tile's cells is a word, whose bit 8 y + x
 * is the cell (x, y). */
#ifndef HM_TILES_H
#define HM_TILES_H

#include "grid.h"

#define TILE_SIDE 8
#define LEFT_COLUMN 0x0101010101010101u
#define RIGHT_COLUMN (LEFT_COLUMN << 7)

static inline uint64_t cell_bit(int32_t x, int32_t y)
{
    return (uint64_t)1 << (y % TILE_SIDE * TILE_SIDE + x % TILE_SIDE);
}

/* The cells whose neighbour `dx` to the right is in `own`, or in the next tile's set `beside`. */
INLINE uint64_t look_across(uint64_t own, uint64_t beside, int32_t dx)
{
    if (dx > 0)
        return (own >> 1 & ~RIGHT_COLUMN) | (beside << 7 & RIGHT_COLUMN);
    return dx < 0 ? (own << 1 & ~LEFT_COLUMN) | (beside >> 7 & LEFT_COLUMN) : own;
}

INLINE uint64_t look_down(uint64_t own, uint64_t beyond, int32_t dy)
{
    if (dy > 0)
        return own >> 8 | beyond << 56;
    return dy < 0 ? own << 8 | beyond >> 56 : own;
}

/* The cells of a tile whose neighbour in direction `d` is in its set `own`. */
INLINE uint64_t look_within(uint64_t own, int d)
{
    return look_down(look_across(own, 0, direction_x[d]), 0, direction_y[d]);
}

/* The cells from which a move in direction `d` enters the next tile in that direction. */
INLINE uint64_t tile_edge(int d)
{
    return (direction_x[d] ? look_across(0, UINT64_MAX, direction_x[d]) : UINT64_MAX) &
           (direction_y[d] ? look_down(0, UINT64_MAX, direction_y[d]) : UINT64_MAX);
}

#endif
