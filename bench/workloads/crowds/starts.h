/* Where agents start, and what they chase. All of it is in cells. */
#pragma once

#include "model/input_cache.h"
#include "model/picture.h"
#include "workloads/crowds/cells.h"

/* The map under --cell and --clearance: a pixel of `picture` is 1 where a cell is blocked. */
struct cell_map {
    hm_picture picture;
    struct cell_rule rule;
    uint8_t *owned;
    size_t free_count;
    const char *map_name;
    int32_t left, top; /* the first cell, as the user numbers them: from the map's own (0, 0) */
};

/* The map must outlive the cells. The caller frees `owned`. */
bool cell_map_create(struct cell_map *cells, const struct map *map, const struct bench_case *work,
                     struct error *error);

/* The case's cells, which the cache keeps. NULL on failure. */
const struct cell_map *cell_map_of(const struct bench_case *work, struct input_cache *cache,
                                   struct error *error);

/* The cell of the largest connected area that is nearest to the middle of the map. */
bool cell_map_find_centre(const struct cell_map *cells, int32_t *x, int32_t *y,
                          struct error *error);

/* Fills `crowd`, an empty batch of agents, from the case's input file or at random. */
bool crowd_place(const struct bench_case *work, const struct cell_map *cells, struct batch *crowd,
                 struct error *error);

struct targets {
    size_t count;
    int32_t *x, *y;
};

/* The case's targets, or else the centre. The caller frees `x`, even if this fails. */
bool crowd_targets(const struct bench_case *work, const struct cell_map *cells,
                   struct targets *targets, struct error *error);

/* The job then follows the targets as they move. */
static inline void job_set_targets(hm_job *job, const struct targets *targets)
{
    job->targets = targets->count;
    job->target_x = targets->x;
    job->target_y = targets->y;
}
