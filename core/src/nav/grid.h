/* The layout of a grid. A cell's number is y * stride + x. */
#ifndef HM_GRID_H
#define HM_GRID_H

#include "backend.h"

static const int32_t direction_x[8] = {1, -1, 0, 0, 1, -1, -1, 1};
static const int32_t direction_y[8] = {0, 0, 1, -1, 1, -1, 1, -1};

static inline int opposite_direction(int direction)
{
    return direction ^ 1;
}

struct hm_grid {
    const hm_mask *mask;
    const struct kernels *kernels;
    uint64_t generation;
    size_t memory;
    int32_t cell, directions;
    hm_corners corners;
    float clearance;
    int32_t width, height, stride;
    int32_t offsets[8];      /* from a cell's number to its neighbour's, by direction */
    uint8_t *moves;          /* a bit for each direction that is open; 0 for a blocked cell */
    uint8_t *costs;          /* to enter each cell, in a block of its own; NULL if all are 1 */
    struct clearance *sweep; /* NULL if each cell's clearance is tested by a circle */
    uint64_t version;        /* how often the costs have been set */
};

/* Path costs are whole numbers, whose ratio is a continued-fraction convergent of the square root
 * of 2. So equal paths tie exactly, and unequal ones are in the right order on any grid within the
 * limits. Both are even, which leaves odd numbers to mark cells with. */
#define STRAIGHT_COST (2u * 225058681u)
#define DIAGONAL_COST (2u * 318281039u)

static inline uint32_t move_cost(int direction)
{
    return direction < HM_DOWN_RIGHT ? STRAIGHT_COST : DIAGONAL_COST;
}

/* The whole cost of a move that enters `cell`. */
static inline uint64_t entry_cost(const hm_grid *grid, uint32_t cell, int direction)
{
    return (uint64_t)move_cost(direction) * (grid->costs ? grid->costs[cell] : 1);
}

#define NO_PATH UINT64_MAX

static inline bool reads_heading(hm_policy policy)
{
    return policy == HM_POLICY_PERSISTENT || policy == HM_POLICY_CHOSEN;
}

static inline size_t grid_cells(const hm_grid *grid)
{
    return (size_t)grid->stride * (size_t)grid->height;
}

static inline uint32_t cell_at(const hm_grid *grid, int32_t x, int32_t y)
{
    return (uint32_t)(y * grid->stride + x);
}

static inline uint32_t neighbour(const hm_grid *grid, uint32_t cell, int direction)
{
    return cell + (uint32_t)grid->offsets[direction];
}

static inline bool grid_has(const hm_grid *grid, int64_t x, int64_t y)
{
    return x >= 0 && y >= 0 && x < grid->width && y < grid->height;
}

/* As hm_grid_is_free, for a grid that is up to date. Most cells need no look at the mask. */
static inline bool grid_is_free(const hm_grid *grid, int32_t x, int32_t y)
{
    return grid_has(grid, x, y) &&
           (grid->moves[y * grid->stride + x] || hm_grid_is_free(grid, x, y));
}

/* Goes through the cells that targets inside the grid stand on, which may repeat. A target stands
 * on its own cell if that is free, and otherwise on its free neighbours. The first four members say
 * which targets, and the last starts at 0. */
struct targets {
    const hm_grid *grid;
    size_t count;
    const int32_t *x, *y;
    unsigned neighbours; /* still to come of target number `count`, a bit for each direction */
};

static inline bool next_target_cell(struct targets *targets, uint32_t *cell)
{
    const hm_grid *grid = targets->grid;
    while (!targets->neighbours) {
        if (targets->count == 0)
            return false;
        const int32_t x = targets->x[--targets->count], y = targets->y[targets->count];
        *cell = cell_at(grid, x, y);
        if (grid_is_free(grid, x, y))
            return true;
        for (int d = 0; d < grid->directions; d++)
            targets->neighbours |=
                (unsigned)grid_is_free(grid, x + direction_x[d], y + direction_y[d]) << d;
    }
    const uint32_t own = cell_at(grid, targets->x[targets->count], targets->y[targets->count]);
    *cell = neighbour(grid, own, zeros_below(targets->neighbours));
    targets->neighbours &= targets->neighbours - 1;
    return true;
}

#endif
