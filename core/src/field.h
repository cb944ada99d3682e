/* What hm_distance_field hands to its kernel. */
#ifndef HM_FIELD_H
#define HM_FIELD_H

#include "backend.h"

/* A corner of a wall, as one row sees it: on grid line `x`, and `height` above or below. */
struct field_corner {
    int32_t x;
    float height;
    int64_t power; /* 4 x (x^2 + height^2), a whole number */
};

struct field_job {
    const hm_mask *mask;
    bool is_signed;
    char *rows;
    ptrdiff_t stride;

    /* Working memory. Each has an element for every grid line, and a vector of slack. */
    float *counts;
    float *upright; /* also has an element before its first */
    float *squared;
    int32_t *lines;
    float *heights;
    struct field_corner *corners;
};

#endif
