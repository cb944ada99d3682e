/* What the classic engine keeps for a crowd. */
#pragma once

#include "engines/classic.h"
#include "workloads/crowds/pibt.h"

struct classic_crowd {
    struct board board;
    struct search search;
    uint8_t *ways;     /* for chase: search_ways() of each cell */
    struct pibt *pibt; /* for a job of the kind "crowd", in place of `ways` and `held` */
    uint8_t *wishes;   /* and its agents' own choices, unless they seek or chase */
};

static inline struct classic_crowd *crowd_of(const void *classic)
{
    return ((const struct classic *)classic)->own;
}
