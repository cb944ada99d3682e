#ifndef HM_PLAN_H
#define HM_PLAN_H

#include "backend.h"

struct hm_plan {
    const struct kernels *kernels, *scalar;
    hm_method method;
    int32_t samples;
    float step;
    float reach; /* of sampled methods and hm_push, which is finite */
    float cap;   /* on distances: the reach, or infinity */
    int32_t slides, climb;
    const hm_polygon *points; /* for HM_METHOD_POINTS, else NULL */
    /* The directions. Direction 0 repeats after the last, to fill a vector or a table of 32. */
    const float *cos, *sin;
};

#endif
