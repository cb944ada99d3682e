/* Grids and flows as Python holds them. A grid keeps its mask alive, and a flow its grid. Both are
 * guarded by the mask's lock, and catch up with its edits when they are next used. */
#pragma once

#include "mask.h"

extern PyTypeObject grid_type, flow_type;

struct grid {
    PyObject base;
    hm_grid *cells;
    struct mask *mask;
    uint64_t edits_seen;
};

struct flow {
    PyObject base;
    hm_flow *paths;
    struct grid *grid;
    uint64_t edits_seen;
    PyObject *targets; /* bytes of int32: every x, then every y. NULL until it is aimed */
};

/* Brings the grid up to date, and the flow unless it is NULL, and takes their mask's read lock. */
void grid_lock_read(struct grid *grid, struct flow *flow);
