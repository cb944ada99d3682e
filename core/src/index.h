/* An index's tables. kernels/gap_window.h and gap_flanks.c say how a query uses them. */
#ifndef HM_INDEX_H
#define HM_INDEX_H

#include "backend.h"
#include "mask.h"

/* The largest gap that the corners and runs record, in pixels. */
#define INDEX_RANGE 62
#define INDEX_FAR (INDEX_RANGE * INDEX_RANGE)
/* The columns that a query reads from `runs`, and so the narrowest mask that has tables. */
#define INDEX_WINDOW 8
/* A flank with no solid pixel, and how far off a band's wall is if it has none. */
#define NO_FLANK 0xffff
#define FAR_WALL 1e9f

/* Which way the nearest solid pixel of a column lies. */
enum run_side { RUN_BELOW = 1, RUN_EITHER = 2, RUN_ABOVE = 3 };

struct hm_index {
    const hm_mask *mask;
    const struct kernels *kernels;
    uint64_t generation;
    size_t memory;

    /* The next two point at pixel (0, 0), and have a border of one pixel. They are NULL for a mask
     * too small to gain from them. */
    int32_t stride;

    /* For each pixel: 0 if it is solid, else 1 + the squared gap of its top-left corner, which is a
     * whole number, capped at INDEX_FAR. */
    uint16_t *corners;

    /* For each pixel: 4 x (1 + the free pixels between it and the nearest solid one in its column,
     * capped at INDEX_RANGE) + its run_side. 0 if it is solid itself. */
    uint8_t *runs;

    /* For each row of each tile, the free pixels between the tile and the nearest solid one to its
     * left (in the low half) and to its right. A *band* is a row of tiles, from the border above
     * the mask to the one below. NULL for a mask too small to have room for them. */
    uint32_t *flanks;
    int32_t strips, bands;

    /* For each strip, by band: the x of the nearest wall to the tile's left, and to its right.
     * Those of a tile with a solid pixel are its own far sides. A vector of FAR_WALL follows each
     * strip. */
    float *left_walls, *right_walls;
    int32_t wall_stride;

    /* The table of squares.h, at quad (0, 0); or NULL. */
    uint8_t *squares;
};

/* Whether a call is too long, and its mask too large, for the index to be taken as in cache. */
static inline bool may_miss_cache(const struct query *query)
{
    return query->count >= CACHED_ROWS && mask_is_large(query->mask);
}

static inline int32_t band_of(int32_t y)
{
    return (y >> 5) + 1;
}

static inline int32_t band_top(int32_t band)
{
    return (band - 1) * TILE;
}

static inline uint32_t *tile_flanks(const hm_index *index, int32_t band, int32_t strip)
{
    return index->flanks + (ptrdiff_t)(band * index->strips + strip) * TILE;
}

#endif
