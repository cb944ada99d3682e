/* The layout of a flow, and the parts that build and repair it. */
#ifndef HM_FLOW_H
#define HM_FLOW_H

#include "mask.h"
#include "tiles.h"

/* Up to this many moves, flow_read.c can recover a whole cost from the wrapped one alone. A search
 * that also stored each cell's round would take 1.2 to 1.3 times as long on a large grid. */
#define SHORT_PATH 16384

/* A flow as a repair sees it: tiles, with a ring of empty ones round them. */
struct flow_tiles {
    int32_t columns, count;
    uint64_t *offsets; /* to add to the whole costs of the tile's cells */
    uint64_t *steps; /* the flow's, as a set for each direction: [tile * directions + direction] */
    uint64_t *reached; /* the cells that have a path */
    size_t reached_count;
    /* The rest are scratch. */
    uint64_t *unsettled, *unsettled_before;
    int32_t *queue, *touched;
    bool *is_queued;
};

static inline int32_t tile_at(const struct flow_tiles *tiles, int32_t x, int32_t y)
{
    return (y / TILE_SIDE + 1) * tiles->columns + x / TILE_SIDE + 1;
}

/* Where a flow's path costs are. */
enum cost_form {
    COSTS_WRAPPED, /* in `wrapped`, after a search on a grid without cell costs */
    COSTS_WHOLE,   /* in `whole`, after a search with them */
    COSTS_TILED    /* in `whole` and the tiles' offsets, after a repair */
};

/* Of `wrapped` and `whole`, the one that does not hold the costs serves as scratch. */
struct hm_flow {
    const hm_grid *grid;
    uint64_t generation, version; /* the grid's, at the last build */
    size_t memory;
    size_t target_cells; /* how many different ones */
    uint8_t *steps;      /* a bit for each move that begins a shortest path */
    enum cost_form form;
    /* Costs modulo 2^32, which is enough to compare neighbours. They start at 1 and stay odd, which
     * leaves 0 for a cell that no path reaches. There is a row and a cell of slack either side. */
    uint32_t *wrapped;
    /* The search's round that visited each cell, which says how often its cost has wrapped. The
     * cost alone says that with 4 directions, where this is NULL, and before round SHORT_PATH,
     * where it has 0. It is written only if the flow `has_long_paths`. */
    uint32_t *rounds;
    bool has_long_paths;
    uint64_t *whole;
    struct flow_tiles tiles;
    /* After a repair has given up, so many builds do not try one. The next pause is longer. */
    uint32_t pause, next_pause;
};

static inline bool flow_is_stale(const hm_flow *flow)
{
    return flow->generation != flow->grid->mask->generation || flow->version != flow->grid->version;
}

/* The bytes that a flow over the grid takes. */
uint64_t hm_flow_bytes(const hm_grid *grid);

/* A cell's whole cost, or NO_PATH. */
uint64_t hm_flow_cost(const hm_flow *flow, uint32_t cell);

/* Turns COSTS_WRAPPED into COSTS_WHOLE. */
void hm_flow_unwrap(hm_flow *flow);

/* Fills in the steps and the wrapped costs, for a grid without cell costs. */
void hm_flow_search(hm_flow *flow, struct targets targets);

/* Points a flow that is not stale at other targets, which must have paths to its present ones.
 * False if a search would be quicker; the flow then needs one. */
bool hm_flow_repair(hm_flow *flow, struct targets targets);

#endif
