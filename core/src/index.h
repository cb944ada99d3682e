/* An index's tables. kernels/gap_index.c says how a query uses the first two. */
#ifndef HM_INDEX_H
#define HM_INDEX_H

#include "backend.h"

/* The largest gap that the index records, in pixels. Gaps of this or more are found on the mask. */
#define INDEX_RANGE 62
#define INDEX_FAR (INDEX_RANGE * INDEX_RANGE)
/* The columns that a query reads from `runs`, and so the narrowest mask that has tables. */
#define INDEX_WINDOW 8
#define MAX_SQUARE 127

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
     * capped at INDEX_RANGE) + its run_side. Less than 4 if it is solid itself. */
    uint8_t *runs;

    /* Four planes of width x height, or NULL: the side of the largest free square that has a
     * corner pixel here and extends right and down, left and down, right and up, left and up. */
    uint8_t *squares;
};

#endif
