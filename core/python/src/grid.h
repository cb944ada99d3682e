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
    double time_to_build; /* about the most nanoseconds */
};

struct flow {
    PyObject base;
    hm_flow *paths;
    struct grid *grid;
    uint64_t edits_seen;
    PyObject *targets; /* bytes of int32: every x, then every y. NULL until it is aimed */
};

static inline double grid_area(const struct grid *grid)
{
    return (double)hm_grid_width(grid->cells) * hm_grid_height(grid->cells);
}

/* About the most nanoseconds that a search for paths takes over a cell. */
#define TIME_TO_SEARCH_A_CELL 30.0

/* Call it with no lock held, before grid_lock_read. If that may have long work to do, this has it
 * done aside. */
bool grid_update_if_long(struct grid *grid, struct flow *flow);

/* Brings the grid up to date, and the flow unless it is NULL, and takes their mask's read lock. */
void grid_lock_read(struct grid *grid, struct flow *flow);
