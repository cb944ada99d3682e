/* What the kernels that march share. A march's position is its count of steps, a whole number. */
#ifndef HM_MARCH_H
#define HM_MARCH_H

#include "kernel.h"

/* How many samples, counting the current one, lie within a distance that is known to be `clear`. */
INLINE vf samples_within(vf clear, float per_step)
{
    vf steps = min_f(max_f(clear, splat(-1)), splat(HM_MAX_REACH)) * per_step;
    return to_float(max_i(floor_i(steps) + 1, splat_i(0)));
}

#endif
