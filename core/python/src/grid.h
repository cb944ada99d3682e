/* Grids and flows as Python holds them. Each keeps what it was made over alive, is guarded by its
 * mask's gate, and catches up with the mask's edits when it is next used. */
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
    int32_t *targets; /* every x, then every y, then as much room again */
};

/* Brings the grid up to date, and the flow unless it is NULL, and becomes a reader of their mask.
 */
void grid_start_reading(struct grid *grid, struct flow *flow);
