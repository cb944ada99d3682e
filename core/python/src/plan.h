/* Plans, polygons and frames as Python holds them. None of them ever changes. */
#pragma once

#include "binding.h"
#include "maps/units.h"

extern PyTypeObject plan_type, polygon_type, frame_type;

struct plan {
    PyObject base;
    hm_plan *prepared;
    hm_method method;
    float cap;    /* the library's answer for "nothing found", in pixels */
    double reach; /* the caller's, in the mask's units; either may be infinite */
};

struct polygon {
    PyObject base;
    hm_polygon *prepared;
};

struct frame {
    PyObject base;
    struct map_frame place;
};
