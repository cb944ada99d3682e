/* The moves between cells, and the searches over them that `plain` and the judge use. A cell's
 * number is y * width + x. */
#pragma once

#include "workloads/crowds/board.h"

#define NO_PATH UINT32_MAX

/* A move's cost. 99 / 70 is the square root of 2, to one part in 20,000. */
static const uint32_t step_cost[STAY + 1] = {70, 70, 70, 70, 99, 99, 99, 99, 70};

struct graph {
    hm_picture cells; /* 1 where a cell is blocked */
    int directions;
    bool corners_block;
    int32_t offset[STAY + 1]; /* from a cell to its neighbour */
    uint8_t *moves;           /* for each cell, a bit for each direction that the walls allow */
};

/* The cells must outlive the graph. The caller frees `moves`. False if there is no memory. */
bool graph_create(struct graph *graph, hm_picture cells, const hm_job *job);

/* Works the moves out again, after the cells have changed. */
void graph_update(struct graph *graph);

static inline int32_t graph_cell(const struct graph *graph, int32_t x, int32_t y)
{
    return y * graph->cells.width + x;
}

/* A direction, STAY, or -1 for a jump. */
static inline int way_between(int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y)
{
    static const int ways[3][3] = {{5, 3, 7}, {1, STAY, 0}, {6, 2, 4}};
    uint32_t column = (uint32_t)to_x - (uint32_t)from_x + 1,
             row = (uint32_t)to_y - (uint32_t)from_y + 1;
    return column < 3 && row < 3 ? ways[row][column] : -1;
}

/* Dijkstra's search with a queue for each length of move, so with 4 directions it is breadth-first.
 * It goes only as far as it is asked to. */
struct search {
    const struct graph *graph;
    uint32_t *costs; /* for each cell, of the best path to a source that is known so far */
    struct queue {
        int32_t *cells;
        size_t head, count;
    } straight, diagonal;
};

/* Call search_free whether or not search_create succeeds. Neither touches `costs`. */
bool search_create(struct search *search, const struct graph *graph);
void search_free(struct search *search);

/* Starts a search with no sources, in `costs`, which is quickest if it is the last search's. */
void search_begin(struct search *search, uint32_t *costs);
void search_add_source(struct search *search, int32_t cell);

/* Adds the cells that a target stands on, where `board` has the graph's cells. */
void search_add_target(struct search *search, const struct board *board, int32_t x, int32_t y);

/* The cost of the cell's shortest path to a source, or NO_PATH. */
uint32_t search_reach(struct search *search, int32_t cell);

/* Makes every cost final. */
void search_finish(struct search *search);

/* How many moves that path has. The cell must have one. */
size_t search_count_steps(struct search *search, int32_t cell);

/* The sets of cells that are joined to each other. */
struct areas {
    int32_t *area_of; /* for each free cell */
    int32_t *cells;   /* the free cells, area by area */
    struct {
        struct area {
            uint32_t first, size; /* its part of `cells` */
        } * items;
        size_t count;
    } list;
    struct area largest;
};

/* Call areas_free whether or not areas_find succeeds. */
bool areas_find(struct areas *areas, const struct graph *graph);
void areas_free(struct areas *areas);
