/* Plans and polygons as Python holds them. Neither ever changes. */
#pragma once

#include "binding.h"

#define PLAN_HANDLE "hitmask.plan"
#define POLYGON_HANDLE "hitmask.polygon" /* holds an hm_polygon */

struct plan {
    hm_plan *prepared;
    hm_method method;
    float cap;    /* the reach in pixels, which is the library's answer for "none" */
    double reach; /* what the caller gets in its place: the reach in the mask's units, perhaps
                     infinite */
};
