/* A query or an edit, as one row of a table: its columns, and its call into the library. call.c
 * makes a Python function of each. */
#pragma once

#include "array.h"

#define MAX_INPUTS 8
#define MAX_ANSWERS 5

/* A column's role says what its elements are, how it is checked, and how it is turned from and into
 * the mask's units. Each role that ends in X is followed by its Y. */
enum role {
    POINT_X,
    POINT_Y,
    DIRECTION_X, /* of any length; an answer may be (0, 0) */
    DIRECTION_Y,
    MOVE_X, /* a whole displacement */
    MOVE_Y,
    LENGTH,   /* a radius or a size */
    ANGLE,    /* from +x toward +y */
    DISTANCE, /* an answer that the reach caps */
    PLAIN,    /* a float that has no unit */

    PIXEL_X, /* from here on, integers */
    PIXEL_Y,
    PIXELS, /* a width or a height */
    WHOLE,  /* any other int32 */
    COUNT,
    BYTE,
    HIT
};

struct column {
    const char *name; /* NULL after the last */
    enum role role;
};

/* clang-format off */
#define POINT(x, y) {x, POINT_X}, {y, POINT_Y}
#define DIRECTION(x, y) {x, DIRECTION_X}, {y, DIRECTION_Y}
#define MOVE(x, y) {x, MOVE_X}, {y, MOVE_Y}
#define PIXEL(x, y) {x, PIXEL_X}, {y, PIXEL_Y}
/* clang-format on */

/* The element that the library has for a role. */
static inline enum element role_element(enum role role)
{
    return role < PIXEL_X  ? FLOAT32
           : role == COUNT ? UINT32
           : role == BYTE  ? UINT8
           : role == HIT   ? BOOL
                           : INT32;
}

/* What a kernel works on. Only what its query takes is set. */
struct job {
    const hm_plan *plan;
    hm_mask *mask;
    const hm_index *index;
    const hm_mask *other;
    const hm_polygon *polygon;
    size_t beams;
    const float *beam_angles;
    const hm_grid *grid;
    const hm_flow *flow;
    struct upkeep *upkeep; /* an edit tells it what it has touched */
};

enum subject { ON_MASK, CHANGES_MASK, ON_GRID, ON_FLOW, ON_NOTHING };
enum extra { NO_EXTRA, WITH_MASK, WITH_POLYGON, WITH_BEAMS };

struct query {
    const char *name; /* NULL after a table's last */
    /* Runs without the GIL, on one array for each column. */
    hm_status (*kernel)(const struct job *job, size_t count, void *const *in, void *const *out);
    struct column inputs[MAX_INPUTS + 1], answers[MAX_ANSWERS + 1];
    enum subject subject;
    enum extra extra;

    float saving;   /* about how many nanoseconds the index saves on an answer */
    bool uses_rays; /* that is the saving of its ray tables */

    float longest;     /* the greatest LENGTH in pixels, if it has a limit of its own */
    const char *limit; /* what HM_OVER_LIMIT means */
};

extern const struct query mask_queries[], mask_edits[], grid_queries[];
