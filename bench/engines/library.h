/* The state of library_engine: what a kind needs for its call into libhitmask. */
#pragma once

#include "kinds/kind.h"

/* What the kind does not need is NULL. */
struct library {
    const hm_job *job;
    const struct kind *kind;
    hm_plan *plan;
    hm_mask *mask, *sprite;
    hm_index *index;
    bool borrows_mask, borrows_index; /* from the job's `shared` */
    hm_polygon *footprint;
    float *beam_angles;
    hm_workspace *workspace;
    hm_grid *grid;
    hm_flow *flow;
    uint8_t *held; /* a byte a cell, for exclusive agents */
};
