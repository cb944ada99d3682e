/* Which cells of a map agents may stand on. */
#pragma once

#include "hitmask_plugin.h"

struct cell_rule {
    int32_t side;
    float clearance;
    hm_fill outside;
};

static inline struct cell_rule cell_rule_of(const hm_job *job)
{
    return (struct cell_rule){job->cell, job->clearance, job->outside};
}

/* Whether the cells are just the map's pixels. */
static inline bool cells_are_pixels(struct cell_rule rule)
{
    return rule.side == 1 && rule.clearance == 0;
}

/* False for a cell that is blocked or outside. */
bool cell_is_free(hm_picture map, struct cell_rule rule, int32_t x, int32_t y);

/* As shrink_to_cells, for each cell that the pixels of `changed` bear on. */
void find_blocked_cells(hm_picture map, struct cell_rule rule, hm_box changed, uint8_t *cells);
