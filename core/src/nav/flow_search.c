/* Finds every cell's cost to the nearest target, on a grid without cell costs: breadth-first search
 * with 4 directions, and Dijkstra's search with bucket queues (Dial's method) with 8.
 *
 * No move costs less than a straight one, so the cells whose costs lie within one straight move of
 * each other, a *round*, can be visited in any order. A move lands one or two rounds on, which
 * makes two plain queues enough.
 *
 * In the open, many shortest paths tie. As in jump point search, only those that take their
 * diagonal moves first are followed (with 4 directions, their vertical moves), so most cells try a
 * single neighbour. */
#include <string.h>

#include "flow.h"

/* During the search, `steps` holds the direction that reached each cell, or one of these. */
enum { IS_TARGET = 8, IS_VISITED = 9 };

struct flow_search {
    const uint8_t *moves;
    const int32_t *offsets;
    uint32_t *costs;
    uint8_t *reached_by;
    uint32_t *rounds, round;        /* `rounds` is NULL until paths are long */
    uint32_t *soon_end, *later_end; /* of the queues for the next round and the one after */
    uint32_t later_cost;            /* where the round after next begins */
};

static bool cheaper(uint32_t a, uint32_t b)
{
    return (a - b) >> 31;
}

static inline void relax(struct flow_search *search, uint32_t from, uint32_t from_cost,
                         int direction)
{
    uint32_t cell = from + (uint32_t)search->offsets[direction];
    uint32_t cost = from_cost + move_cost(direction), old = search->costs[cell];
    if (old && !cheaper(cost, old))
        return;
    search->costs[cell] = cost;
    search->reached_by[cell] = (uint8_t)direction;
    /* A cell enters each queue at most once. */
    if (direction >= HM_DOWN_RIGHT && !cheaper(cost, search->later_cost)) {
        if (!old)
            *search->later_end++ = cell;
    } else if (!old || !cheaper(old, search->later_cost)) {
        *search->soon_end++ = cell;
    }
}

static inline void visit_cells(struct flow_search *search, const uint32_t *cells,
                               const uint32_t *end)
{
#define BIT(direction) (1 << HM_##direction)
    static const uint8_t onward[IS_TARGET + 1] = {
        BIT(RIGHT),
        BIT(LEFT),
        BIT(DOWN),
        BIT(UP),
        BIT(DOWN_RIGHT) | BIT(DOWN) | BIT(RIGHT),
        BIT(UP_LEFT) | BIT(UP) | BIT(LEFT),
        BIT(DOWN_LEFT) | BIT(DOWN) | BIT(LEFT),
        BIT(UP_RIGHT) | BIT(UP) | BIT(RIGHT),
        0xff,
    };
#undef BIT
    for (; cells < end; cells++) {
        uint32_t cell = *cells, cost = search->costs[cell];
        unsigned reached_by = search->reached_by[cell], moves = search->moves[cell];
        if (reached_by == IS_VISITED)
            continue;
        search->reached_by[cell] = IS_VISITED;
        if (search->rounds)
            search->rounds[cell] = search->round;
        if (USUALLY(moves == 0xff && reached_by < HM_DOWN_RIGHT)) {
            relax(search, cell, cost, (int)reached_by);
            continue;
        }
        for (moves = moves == 0xff ? onward[reached_by] : moves; moves; moves &= moves - 1)
            relax(search, cell, cost, zeros_below(moves));
    }
}

static void search_eight_ways(hm_flow *flow, struct flow_search search, const uint32_t *soon)
{
    const uint32_t *later = search.later_end, *later_due = later;
    search.later_cost += STRAIGHT_COST;
    while (soon < search.soon_end || later < search.later_end) {
        const uint32_t *soon_due = search.soon_end, *later_next = search.later_end;
        search.later_cost += STRAIGHT_COST;
        if (search.round == SHORT_PATH)
            search.rounds = memset(flow->rounds, 0, grid_cells(flow->grid) * sizeof *flow->rounds);
        visit_cells(&search, soon, soon_due);
        visit_cells(&search, later, later_due);
        soon = soon_due;
        later = later_due;
        later_due = later_next;
        search.round++;
    }
    flow->has_long_paths = search.rounds != NULL;
}

/* With 4 directions the first path to reach a cell is a shortest one. The top bits of a queue entry
 * hold the move that reached its cell if that was right or left, and are otherwise TRY_ALL. */
#define CELL_BITS 29
#define TRY_ALL 0

static void search_four_ways(struct flow_search search, const uint32_t *next)
{
    enum { UPRIGHT = 1 << HM_DOWN | 1 << HM_UP };
    while (next < search.soon_end) {
        const uint32_t entry = *next++, cell = entry & ((1u << CELL_BITS) - 1);
        const uint32_t cost = search.costs[cell] + STRAIGHT_COST, way = entry >> CELL_BITS;
        unsigned moves = search.moves[cell];
        if (USUALLY(way != TRY_ALL)) {
            /* A path turns here only if it could not have turned a cell sooner. */
            const uint32_t step = 3 - 2 * way;
            moves &= way | (UPRIGHT & ~search.moves[cell - step]);
            if (USUALLY(moves == way)) {
                if (!search.costs[cell + step]) {
                    search.costs[cell + step] = cost;
                    *search.soon_end++ = entry + step;
                }
                continue;
            }
        }
        for (; moves; moves &= moves - 1) {
            const uint32_t direction = (uint32_t)zeros_below(moves);
            const uint32_t onward = cell + (uint32_t)search.offsets[direction];
            if (!search.costs[onward]) {
                search.costs[onward] = cost;
                *search.soon_end++ = onward | (1u << direction & ~(unsigned)UPRIGHT) << CELL_BITS;
            }
        }
    }
}

void hm_flow_search(hm_flow *flow, struct targets targets)
{
    const hm_grid *grid = flow->grid;
    memset(flow->wrapped, 0, grid_cells(grid) * sizeof *flow->wrapped);
    uint32_t *queues = (uint32_t *)flow->whole; /* which has room for two */
    struct flow_search search = {.moves = grid->moves,
                                 .offsets = grid->offsets,
                                 .costs = flow->wrapped,
                                 .reached_by = flow->steps,
                                 .soon_end = queues,
                                 .later_end = queues + grid_cells(grid),
                                 .later_cost = 1};
    for (uint32_t cell; next_target_cell(&targets, &cell);) {
        if (!search.costs[cell])
            *search.soon_end++ = cell;
        search.costs[cell] = 1;
        search.reached_by[cell] = IS_TARGET;
    }
    if (grid->directions == 8)
        search_eight_ways(flow, search, queues);
    else
        search_four_ways(search, queues);
    grid->kernels->flow_steps(flow);
}
