/* Grids and flows as Python holds them. A grid keeps its mask alive, and a flow its grid. Both are
 * guarded by the mask's lock, and catch up with its edits when they are next used. */
#pragma once

#include "mask.h"

#define GRID_HANDLE "hitmask.grid"
#define FLOW_HANDLE "hitmask.flow"

struct grid {
    hm_grid *cells;
    PyObject *mask_handle;
    struct mask *mask;
    uint64_t edits_seen;
};

struct flow {
    hm_flow *paths;
    PyObject *grid_handle;
    struct grid *grid;
    uint64_t edits_seen;
    size_t target_count;
    int32_t *targets; /* every x, then every y */
};

/* Brings the grid up to date, and the flow unless it is NULL, and takes their mask's read lock. */
void grid_lock_read(struct grid *grid, struct flow *flow);
