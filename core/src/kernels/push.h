/* Frees circles that overlap a wall, for hm_push and hm_move. */
#ifndef HM_PUSH_H
#define HM_PUSH_H

#include "gap.h"

/* The rows of a query that may meet a wall. */
struct bodies {
    size_t count;
    size_t first; /* the row from which theirs are counted */
    LIST(int32_t, row);
    /* Where each circle is. Afterward, where it is free, or NaN if no place was found. */
    LIST(float, x);
    LIST(float, y);
    LIST(float, r);
    LIST(float, reach); /* how far it may go */
    /* Afterward, where it started. */
    LIST(float, from_x);
    LIST(float, from_y);
    /* Its move, for hm_move. */
    LIST(float, dx);
    LIST(float, dy);
};

/* Makes the lanes after the last circle harmless. */
INLINE void end_bodies(struct bodies *bodies, size_t count)
{
    bodies->count = count;
    store(bodies->x + count, splat(0));
    store(bodies->y + count, splat(0));
    store(bodies->r + count, splat(0));
    store(bodies->reach + count, splat(0));
}

void KERNEL(push_circles)(const struct query *query, struct bodies *bodies);

#endif
