/* Plans, polygons and frames as Python holds them. None of them ever changes. */
#pragma once

#include "binding.h"
#include "maps/units.h"

#define PLAN_HANDLE "hitmask.plan"
#define POLYGON_HANDLE "hitmask.polygon" /* holds an hm_polygon */

struct plan {
    hm_plan *prepared;
    hm_method method;
    float cap;    /* the library's answer for "nothing found", in pixels */
    double reach; /* the caller's, in the mask's units; either may be infinite */
};

/* A converter for PyArg_ParseTuple, from a handle or None to a const struct map_frame *. */
int to_frame(PyObject *handle, void *frame);
