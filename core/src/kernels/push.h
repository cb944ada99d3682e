/* Frees circles that overlap a wall, for hm_push and hm_move. */
#ifndef HM_PUSH_H
#define HM_PUSH_H

#include "gap.h"

struct pushes {
    size_t count;
    /* Where each circle is. Afterward, where it is free, or NaN if no place was found. */
    LIST(float, x);
    LIST(float, y);
    LIST(float, r);
    LIST(float, reach); /* how far it may go */
};

/* Makes the lanes after the last circle harmless. */
INLINE void end_pushes(struct pushes *pushes, size_t count)
{
    pushes->count = count;
    store(pushes->x + count, splat(0));
    store(pushes->y + count, splat(0));
    store(pushes->r + count, splat(0));
    store(pushes->reach + count, splat(0));
}

void KERNEL(push_circles)(const hm_mask *mask, const hm_index *index, struct pushes *pushes);

/* A search for the pixel corner nearest to (x, y) at which a circle is free. */
struct corner_search {
    const hm_mask *mask;
    const hm_index *index;
    struct gaps *gaps; /* working space */
    float x, y, r;
    /* Two solid points. Corners within r of them are ruled out with no look-up. */
    float solid_x[2], solid_y[2];
    /* The best place so far, which only a nearer corner replaces. */
    float free_x, free_y, distance;
};

void KERNEL(find_free_corner)(struct corner_search *search);

#endif
