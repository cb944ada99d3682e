/* Vector look-ups in a mask and its index. A pixel may lie anywhere. */
#ifndef HM_TERRAIN_H
#define HM_TERRAIN_H

#include "index.h"
#include "mask.h"
#include "rows.h"

/* A local copy of what the look-ups need, which the compiler can then keep in registers. */
struct terrain {
    int32_t width, height, strip_stride, blocks_x, index_stride;
    const uint32_t *words;
    const uint8_t *clearance; /* at pixel (0, 0) */
    const uint16_t *corners;  /* NULL without an index */
    const uint8_t *runs;
    bool prefetches; /* whether to prefetch from the index */
};

INLINE struct terrain terrain_of(const hm_mask *mask, const hm_index *index)
{
    return (struct terrain){
        .width = mask->width,
        .height = mask->height,
        .strip_stride = mask->stride,
        .blocks_x = mask->blocks_x,
        .index_stride = index ? index->stride : 0,
        .words = mask->words,
        .clearance = mask->clearance + (mask->blocks_x + 1) * (TILE / BLOCK),
        .corners = index ? index->corners : NULL,
        .runs = index ? index->runs : NULL,
    };
}

/* Scalar code takes so long over each row that a prefetch gains it nothing. */
INLINE struct terrain terrain_for(const struct query *query)
{
    struct terrain terrain = terrain_of(query->mask, query->index);
    terrain.prefetches = LANES > 1 && query->index && query->scattered;
    return terrain;
}

struct pixels {
    vi x, y;
};

/* Moves pixels that lie beyond the border onto it. That brings them no further from any solid
 * pixel, so a lower bound on the gap found there holds for the place they came from. */
INLINE struct pixels onto_border(const struct terrain *terrain, vi x, vi y)
{
    return (struct pixels){clamp_i(x, -1, terrain->width), clamp_i(y, -1, terrain->height)};
}

INLINE struct pixels pixels_at(const struct terrain *terrain, vf x, vf y)
{
    return onto_border(terrain, floor_i(x), floor_i(y));
}

INLINE vmask is_inside(const struct terrain *terrain, vf x, vf y)
{
    return both(both(at_most(splat(0), x), less(x, splat((float)terrain->width))),
                both(at_most(splat(0), y), less(y, splat((float)terrain->height))));
}

INLINE vi word_offset(const struct terrain *terrain, struct pixels at)
{
    return ((at.x >> 5) * terrain->strip_stride + at.y) * (int32_t)sizeof *terrain->words;
}

/* Odd where the pixel is solid. */
INLINE vi solid_bit(const struct terrain *terrain, struct pixels at)
{
    return gather(terrain->words, word_offset(terrain, at)) >> (at.x & 31);
}

INLINE vmask is_solid(const struct terrain *terrain, struct pixels at)
{
    return is_odd(solid_bit(terrain, at));
}

INLINE vi block_offset(const struct terrain *terrain, struct pixels at)
{
    return (at.y >> 3) * terrain->blocks_x + (at.x >> 3);
}

/* The mask's lower bound on the gap anywhere in a block; -1 if it has a solid pixel. */
INLINE vf clearance_of(vi block)
{
    return to_float((block & 0xff) - 1);
}

INLINE vf block_clearance(const struct terrain *terrain, struct pixels at)
{
    return clearance_of(gather(terrain->clearance, block_offset(terrain, at)));
}

INLINE vi corner_offset(const struct terrain *terrain, struct pixels at)
{
    return (at.y * terrain->index_stride + at.x) * (int32_t)sizeof *terrain->corners;
}

/* The best that is known about the gap: the index's corners, or else the mask's blocks. */
INLINE const void *clearance_table(const struct terrain *terrain)
{
    return terrain->corners ? (const void *)terrain->corners : terrain->clearance;
}

INLINE vi clearance_offset(const struct terrain *terrain, struct pixels at)
{
    return terrain->corners ? corner_offset(terrain, at) : block_offset(terrain, at);
}

/* Lists a vector of offsets in clearance_table, for `fetch`. */
INLINE void put_look_ups(const struct terrain *terrain, int32_t *list, vi offsets)
{
    store_i(list, offsets);
    if (terrain->prefetches)
        prefetch_lanes(terrain->corners, offsets);
}

INLINE vf squared_gap_of(vi entry)
{
    return to_float(max_i(entry - 1, splat_i(0)));
}

/* A little over the diagonal of a pixel. */
#define PIXEL_DIAGONAL 1.42f

/* The index's lower bound on the gap anywhere in a pixel. */
INLINE vf entry_clearance(vi entry)
{
    return sqrt_f(squared_gap_of(entry)) - PIXEL_DIAGONAL;
}

/* A lower bound on the gap anywhere in a pixel, from what clearance_table holds for it. */
INLINE vf clearance_from(const struct terrain *terrain, vi known)
{
    return terrain->corners ? entry_clearance(known & 0xffff) : clearance_of(known);
}

/* A lower bound on how far a point is from the mask, given its pixel from pixels_at. */
INLINE vf beyond_mask(vf x, vf y, struct pixels at)
{
    return max_f(abs_f(x - to_float(at.x)), abs_f(y - to_float(at.y))) - 1.0f;
}

/* More than the rounding in any position that lies within `length` of (x, y). A bound must clear
 * a sample by this much before the sample is skipped. */
INLINE vf rounding_slack(vf x, vf y, vf length)
{
    return (abs_f(x) + abs_f(y) + length + 1.0f) * 0x1p-20f;
}

#endif
