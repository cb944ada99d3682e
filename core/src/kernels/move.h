/* Sliding circles. A slide is cut into legs of a few pixels, and each leg is solved exactly from
 * its own start, where floats are precise enough. The cuts do not depend on the index, which only
 * skips whole legs. */
#ifndef HM_MOVE_H
#define HM_MOVE_H

#include "leg.h"
#include "plan.h"
#include "push.h"

/* A leg is at most this long on each axis, plus half the radius. */
#define LEG_LENGTH 4.0f

/* Slides bodies that start free, and stores their normals in their rows. Rounding may leave a body
 * very slightly inside a wall. */
void KERNEL(slide_bodies)(const struct query *query, struct bodies *bodies);

/* The same for one body, which needs no lists. */
hm_move_end KERNEL(slide_lone_body)(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                    float x, float y, float r, float dx, float dy);

#endif
