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
    /* Afterward, where it started. */
    LIST(float, from_x);
    LIST(float, from_y);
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

#endif
