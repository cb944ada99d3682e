/* The search for the cheapest paths to targets, where cells have costs or moves have tolls. */
#ifndef HM_SEARCH_H
#define HM_SEARCH_H

#include "grid.h"

/* An eighth of a straight move, rounded down to an even number. */
#define TOLL_COST (STRAIGHT_COST / 16 * 2)

/* Each array has an element for each of the grid's cells. */
struct path_search {
    /* NULL, or what the move from a cell adds, in TOLL_COST, at [cell * directions + direction]. */
    uint8_t *tolls;
    /* NULL, or a cell after which the search goes on for only `margin` straight moves' cost. The
     * cells that it has not finished by then get no path. */
    const uint32_t *until;
    uint32_t margin;

    uint64_t *costs; /* the answers: the cost of each cell's path, or NO_PATH, */
    uint8_t *steps;  /* and a bit for each move that begins a cheapest one */

    /* Scratch. With 4 directions and no tolls, `previous` may be NULL. */
    uint32_t *next, *previous;
};

void hm_search_paths(const struct path_search *shared, struct targets targets);

#endif
