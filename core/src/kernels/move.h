/* Sliding circles. A slide is cut into legs of a few pixels, and each leg is solved exactly from
 * its own start, where floats are precise enough. The cuts do not depend on the index, which only
 * skips whole legs. */
#ifndef HM_MOVE_H
#define HM_MOVE_H

#include "direction.h"
#include "terrain.h"

/* Beside rounding_slack, more than a contact is ever found early by. */
#define CONTACT_SLACK 0x1p-10f

/* The bodies of a batch that are near a wall. They start free. */
struct sliders {
    size_t count;
    float *x, *y; /* where each starts, and afterward where it ends */
    const float *r, *dx, *dy;
    float *nx, *ny;
};

/* Rounding may leave a body a hair's breadth inside a wall. */
void KERNEL(slide_circles)(const hm_mask *mask, const hm_index *index, int32_t slides,
                           const struct sliders *sliders);

/* The next leg of each listed body. */
struct legs {
    LIST(float, x);
    LIST(float, y);
    LIST(float, ux);
    LIST(float, uy);
    LIST(float, length); /* 0 for a leg that is known to be clear */
    LIST(float, r);
    /* 0 if it is known that no convex corner is within r + length of the start. */
    LIST(int32_t, has_corners);

    /* The first contact: how far along the leg it is, or infinity, and its normal. */
    LIST(float, distance);
    LIST(float, nx);
    LIST(float, ny);
};

void KERNEL(find_contacts)(const hm_mask *mask, struct legs *legs, size_t count);

#endif
