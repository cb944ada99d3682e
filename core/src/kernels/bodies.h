/* The list of circles that hm_push frees from walls, and that hm_move then slides along them. */
#ifndef HM_BODIES_H
#define HM_BODIES_H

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

/* A slide is cut into legs of a few pixels, and each leg is solved exactly from its own start,
 * where floats are precise enough. The cuts do not depend on the index, which only skips whole
 * legs. A leg is at most this long on each axis, plus half the radius. */
#define LEG_LENGTH 4.0f

/* Slides bodies that start free, and stores their normals in their rows. Rounding may leave a body
 * very slightly inside a wall. */
void KERNEL(slide_bodies)(const struct query *query, struct bodies *bodies);

/* The same for one body, which needs no lists. */
hm_move_end KERNEL(slide_lone_body)(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                    float x, float y, float r, float dx, float dy);

#endif
