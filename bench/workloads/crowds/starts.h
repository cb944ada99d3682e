/* A case's cells, how they are joined, and where on them its agents and targets start. */
#pragma once

#include "engines/job.h"
#include "support/random.h"
#include "workloads/crowds/board.h"

/* Cells that are joined to each other. */
struct area {
    uint32_t size;
    int32_t cells[];
};

/* A case's board, how the user numbers its cells, and how they are joined. */
struct cell_map {
    struct arena arena;
    hm_job job;
    struct board board;
    size_t free_count;
    const char *map_name;
    struct place first; /* the first cell, counted from the map's own (0, 0) */

    /* These are NULL until the areas are found. */
    int32_t *areas;    /* end to end, after an empty one */
    uint32_t *offsets; /* for each cell, where its area is among them */
    const struct area *largest;
};

/* The cache keeps it. It has its areas if the case is played. NULL on failure. */
struct cell_map *cell_map_of(const struct bench_case *work, struct input_cache *cache,
                             struct error *error);

/* Finds the user's (x, y), and fails unless it is a free cell. `what` is the subject of the
 * message, as in "the target". */
bool cell_map_find(const struct cell_map *cells, const char *what, double x, double y,
                   struct place *place, struct error *error);

/* Does nothing if they have been found. */
bool cell_map_find_areas(struct cell_map *cells, struct error *error);

/* The area that holds a place; the empty one if that is blocked or outside. */
const struct area *area_at(const struct cell_map *cells, struct place place);

/* Draws evenly from the cells of an area that is not empty. */
static inline struct place area_draw(const struct board *board, const struct area *area,
                                     struct random *random)
{
    return board_place(board, area->cells[random_below(random, area->size)]);
}

/* The cell of the largest area that is nearest to the middle of the board. */
void cell_map_find_centre(const struct cell_map *cells, int32_t *x, int32_t *y);

/* Draws the cells of a batch of agents from an area, or if that is NULL, from all the free ones. */
bool draw_cells(struct board board, const struct area *area, uint64_t seed, bool distinct,
                struct batch *agents, struct error *error);

/* Fills `crowd`, an empty batch, with the case's agents on random cells. */
bool crowd_draw(const struct bench_case *work, struct input_cache *cache, struct batch *crowd,
                struct error *error);

/* Gives a job that chases the case's targets, or else the centre, in the session's memory. */
bool crowd_find_targets(struct session *session, const struct bench_case *work,
                        struct input_cache *cache, struct error *error);
