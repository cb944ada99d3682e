/* Plans, polygons and frames as Python holds them. None of them ever changes. */
#pragma once

#include "binding.h"
#include "maps/units.h"

#define PLAN_HANDLE "hitmask.plan"
#define POLYGON_HANDLE "hitmask.polygon" /* holds an hm_polygon */

struct plan {
    hm_plan *prepared;
    hm_method method;
    float cap;    /* the reach in pixels, which is the library's answer for "none" */
    double reach; /* what the caller gets in its place: the reach in the mask's units, perhaps
                     infinite */
};

/* A converter for PyArg_ParseTuple, from a handle or None to a const struct map_frame *. */
int to_frame(PyObject *handle, void *frame);
