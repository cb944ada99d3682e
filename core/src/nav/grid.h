/* The layout of grids and flows. A cell's number is y * stride + x. */
#ifndef HM_GRID_H
#define HM_GRID_H

#include "backend.h"

static const int32_t direction_x[8] = {1, -1, 0, 0, 1, -1, -1, 1};
static const int32_t direction_y[8] = {0, 0, 1, -1, 1, -1, 1, -1};

struct hm_grid {
    const hm_mask *mask;
    const struct kernels *kernels;
    uint64_t generation;
    size_t memory;
    int32_t cell, directions;
    hm_corners corners;
    float clearance;
    int32_t width, height, stride;
    int32_t offsets[8]; /* from a cell's number to its neighbour's, by direction */
    uint8_t *moves;     /* a bit for each direction that is open; 0 for a blocked cell */
};

/* Path costs are whole numbers, whose ratio is a continued-fraction convergent of the square root
 * of 2. So equal paths tie exactly, and unequal ones are in the right order on any grid within the
 * limits. Only the costs of neighbours are compared, so they may overflow and wrap round. They
 * start at 1 and stay odd, which leaves 0 for a cell that no path reaches. */
#define STRAIGHT_COST (2u * 225058681u)
#define DIAGONAL_COST (2u * 318281039u)

/* Up to this many moves, flow_read.c can recover a whole cost from the wrapped one alone. */
#define SHORT_PATH 16384

static inline uint32_t move_cost(int direction)
{
    return direction < HM_DOWN_RIGHT ? STRAIGHT_COST : DIAGONAL_COST;
}

struct hm_flow {
    const hm_grid *grid;
    uint64_t generation;
    size_t memory;
    uint8_t *steps;  /* a bit for each move that begins a shortest path */
    uint32_t *costs; /* with a row and a cell of slack either side */
    /* The search's round that visited each cell, which says how often its cost has wrapped. The
     * cost alone says that with 4 directions, where this is NULL, and before round SHORT_PATH,
     * where it has 0. It is written only if the flow `has_long_paths`. */
    uint32_t *rounds;
    bool has_long_paths;
    uint32_t *queues[2]; /* the search's cells to visit */
};

static inline bool reads_heading(hm_policy policy)
{
    return policy == HM_POLICY_PERSISTENT || policy == HM_POLICY_CHOSEN;
}

/* hm_agents_step, for a crowd with `exclusive`. */
hm_status hm_agents_exclusive(const struct crowd *crowd);

static inline size_t grid_cells(const hm_grid *grid)
{
    return (size_t)grid->stride * (size_t)grid->height;
}

/* As hm_grid_is_free, for a grid that is up to date. Most cells need no look at the mask. */
static inline bool grid_is_free(const hm_grid *grid, int32_t x, int32_t y)
{
    const bool inside = x >= 0 && y >= 0 && x < grid->width && y < grid->height;
    return inside && (grid->moves[y * grid->stride + x] || hm_grid_is_free(grid, x, y));
}

#endif
