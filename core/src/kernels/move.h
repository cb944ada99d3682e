/* Sliding circles. A slide is cut into legs of a few pixels, and each leg is solved exactly from
 * its own start, where floats are precise enough. The cuts do not depend on the index, which only
 * skips whole legs. */
#ifndef HM_MOVE_H
#define HM_MOVE_H

#include "direction.h"
#include "leg.h"

/* A leg is at most this long on each axis, plus half the radius. */
#define LEG_LENGTH 4.0f

/* The bodies of a batch that are near a wall. They start free. */
struct sliders {
    size_t count;
    float *x, *y; /* where each starts, and afterward where it ends */
    const float *r, *dx, *dy;
    float *nx, *ny;
};

/* Rounding may leave a body very slightly inside a wall. */
void KERNEL(slide_circles)(const hm_mask *mask, const hm_index *index, int32_t slides,
                           const struct sliders *sliders);

#endif
