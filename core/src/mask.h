/* A mask's layout.
 *
 * Pixels are stored in upright *strips*, 32 wide: one word a row, with the leftmost pixel in bit 0,
 * and a strip's rows next to each other. So a cache line holds a patch of 32 x 16 pixels, and one
 * load gives a vector of rows. A border of at least one tile holds the outside's value, so a kernel
 * clamps a position where it would otherwise branch.
 */
#ifndef HM_MASK_H
#define HM_MASK_H

#include <string.h>

#include "box.h"
#include "tuning.h"

#define TILE 32       /* a strip's width, the border's, and the side of the quadtree's leaves */
#define BLOCK 8       /* the side of a square that has one clearance byte */
#define MAX_LEVELS 12 /* halvings of HM_MAX_SIDE / TILE + 2, and the root */

enum { HAS_SOLID = 1, HAS_FREE = 2 };

struct change {
    hm_box box;
    uint64_t generation; /* of the last edit within it */
};

struct hm_mask {
    int32_t width, height;
    uint32_t width_rank, height_rank; /* their float_rank */
    uint32_t outside;                 /* a word of the border: all zeros or all ones */
    hm_box bounds;
    size_t memory;

    int32_t tiles_x, tiles_y; /* with the border */
    int32_t stride;           /* words from one strip to the next */
    uint32_t *words;          /* at pixel (0, 0) */

    /* A byte a block, from the border's corner on: 0 if it has a solid pixel, else 1 + a lower
     * bound on the gap anywhere in it. */
    uint8_t *clearance;
    int32_t blocks_x, blocks_y;

    /* HAS_SOLID and HAS_FREE for each tile, each 2 x 2 tiles, and so on up to one root. */
    struct level {
        uint8_t *contents;
        int32_t width, height;
    } levels[MAX_LEVELS];
    int level_count;

    /* Two tight boxes, perhaps empty, whose union is `bounds`. A shape drawn far from the rest has
     * one to itself, so erasing it needs no search along the rest. */
    hm_box bounds_parts[2];

    /* A ring buffer of the latest edits, from which indexes and grids repair themselves. */
    uint64_t generation;
    struct change *changes;
    uint64_t change_count, change_capacity;
};

/* Row 0 of a strip. Any strip beyond the border reads as the border. */
static inline uint32_t *mask_strip(const hm_mask *mask, int32_t strip)
{
    return mask->words + (ptrdiff_t)min_int(max_int(strip, -1), mask->tiles_x - 2) * mask->stride;
}

/* The 32 pixels of a strip's row, anywhere. */
static inline uint32_t mask_word(const hm_mask *mask, int32_t strip, int32_t y)
{
    return mask_strip(mask, strip)[min_int(max_int(y, -1), mask->height)];
}

static inline bool mask_solid(const hm_mask *mask, int32_t x, int32_t y)
{
    return mask_word(mask, x >> 5, y) >> (x & 31) & 1;
}

/* The 32 pixels of row `y` from column `x` on, anywhere. */
static inline uint32_t mask_bits(const hm_mask *mask, int64_t x, int64_t y)
{
    const int32_t column = clamp_int(x, -TILE, mask->width), row = clamp_int(y, -1, mask->height);
    const uint64_t pair = (uint64_t)mask_strip(mask, (column >> 5) + 1)[row] << TILE |
                          mask_strip(mask, column >> 5)[row];
    return (uint32_t)(pair >> (column & 31));
}

/* A lower bound on the gap in a pixel of the mask; -1 if its block has a solid pixel. */
static inline int32_t mask_clearance(const hm_mask *mask, int32_t x, int32_t y)
{
    return mask->clearance[(y + TILE) / BLOCK * mask->blocks_x + (x + TILE) / BLOCK] - 1;
}

/* The bits of a strip that lie in columns `left` up to, but without, `right`. */
static inline uint32_t strip_columns(int32_t strip, int32_t left, int32_t right)
{
    int from = clamp_int((int64_t)left - (int64_t)strip * TILE, 0, TILE);
    int to = clamp_int((int64_t)right - (int64_t)strip * TILE, from, TILE);
    return (uint32_t)(((uint64_t)1 << to) - ((uint64_t)1 << from));
}

/* Whether a table with an entry for each pixel is too large to stay in cache. */
static inline bool mask_is_large(const hm_mask *mask)
{
    return mask->width * mask->height > CACHED_PIXELS;
}

static inline hm_box mask_area(const hm_mask *mask)
{
    return (hm_box){0, 0, mask->width, mask->height};
}

/* The bits of a float, which are in the same order as the floats from +0 up. Negative floats and
 * NaN come after all of those, so one comparison of ranks tests 0 <= v < limit. */
static inline uint32_t float_rank(float v)
{
    uint32_t bits;
    memcpy(&bits, &v, sizeof bits);
    return bits;
}

/* Whether a point lies on the mask. It may say no for -0. */
static inline bool mask_holds(const hm_mask *mask, float x, float y)
{
    return float_rank(x) < mask->width_rank && float_rank(y) < mask->height_rank;
}

/* Whether any pixel is solid in `box`, which lies within the mask. */
bool hm_mask_any_solid(const hm_mask *mask, hm_box box);

/* Summaries: the clearance bytes, the quadtree and the bounds. */
void hm_summary_build(hm_mask *mask);
void hm_summary_repair(hm_mask *mask, hm_box changed, hm_fill fill);

/* The bounds, from an up-to-date quadtree. `changed` is tight around the pixels that were flipped.
 */
void hm_bounds_repair(hm_mask *mask, hm_box changed, hm_fill fill);

/* Notes that an edit changed pixels within `box`. */
void hm_changes_add(hm_mask *mask, hm_box box);

/* Calls `repair` with boxes that cover every edit since *generation, which it then brings up to
 * date. A repair costs about as much as its box grown by `halo`; if that adds up to more than the
 * mask, or the edits are forgotten, there is one box: the whole mask. */
void hm_changes_replay(const hm_mask *mask, uint64_t *generation, int32_t halo,
                       void (*repair)(void *object, hm_box changed), void *object);

#endif
