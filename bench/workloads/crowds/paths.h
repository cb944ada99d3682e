/* The shortest paths on a board, for the classic and plain loops and for the judge. */
#pragma once

#include "workloads/crowds/board.h"

#define NO_PATH UINT64_MAX

/* The ratio of the two costs is a convergent of the square root of 2. So equal paths tie exactly,
 * and others are in the right order on any board. */
enum { STRAIGHT_COST = 225058681, DIAGONAL_COST = 318281039 };

static inline uint32_t step_cost(int way)
{
    return way < 4 || way == STAY ? STRAIGHT_COST : DIAGONAL_COST;
}

/* Dijkstra's search with a queue for each length of move, so with 4 directions it is breadth-first.
 * It goes only as far as it is asked to. */
struct search {
    const struct board *board;
    uint8_t *moves;  /* for each cell, as board_moves() */
    uint64_t *costs; /* for each cell, of the best path to a target that is known so far */
    struct queue {
        int32_t *cells;
        size_t head, count;
    } straight, diagonal;
    bool has_changed; /* set with `moves`, and cleared by whoever keeps paths that rest on them */
};

/* The board must outlive the search. False if there is no memory. */
bool search_create(struct search *search, const struct board *board, struct arena *arena);

/* Takes in a change to some cells of the board. */
void search_follow(struct search *search, hm_box cells);

/* Starts again, toward the nearest of some targets on the board. One that is on a blocked cell
 * stands on its free neighbours. */
void search_start(struct search *search, size_t count, const int32_t *x, const int32_t *y);

/* The cost of the cell's shortest path, or NO_PATH. */
uint64_t search_reach(struct search *search, int32_t cell);

/* Makes every cost final. */
void search_finish(struct search *search);

/* A bit for each move that begins a shortest path, from a cell whose cost is final. */
unsigned search_ways(const struct search *search, int32_t cell);
