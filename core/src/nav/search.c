/* Dijkstra's search with a ring of buckets (Dial's method), back from the targets.
 *
 * A cell's bucket is the least that a path through it can cost a neighbour, in whole straight
 * moves. The cells of one bucket then cannot improve each other, and may be visited in any order.
 * With 4 directions and no tolls, no cell ever changes its bucket. */
#include "search.h"

#include <string.h>

#define BUCKETS 512 /* more than the dearest move can skip: 255 x 1.42 and a toll of 32 */
#define LIST_END UINT32_MAX

/* Each bucket is a linked list of cells. */
struct buckets {
    uint32_t *next, *previous;
    size_t waiting;
    uint32_t *first;
};

static inline uint32_t *bucket_of(const struct buckets *buckets, const hm_grid *grid, uint32_t cell,
                                  uint64_t cost)
{
    return &buckets->first[(cost + entry_cost(grid, cell, HM_RIGHT)) / STRAIGHT_COST % BUCKETS];
}

static inline void link_cell(struct buckets *buckets, uint32_t *bucket, uint32_t cell)
{
    if (buckets->previous && *bucket != LIST_END)
        buckets->previous[*bucket] = cell;
    buckets->next[cell] = *bucket;
    *bucket = cell;
    buckets->waiting++;
}

static inline void unlink_cell(struct buckets *buckets, uint32_t *bucket, uint32_t cell)
{
    const uint32_t next = buckets->next[cell];
    buckets->waiting--;
    if (*bucket == cell) {
        *bucket = next;
        return;
    }
    buckets->next[buckets->previous[cell]] = next;
    if (next != LIST_END)
        buckets->previous[next] = buckets->previous[cell];
}

/* Offers each neighbour the path through `cell`. */
static inline void relax_neighbours(const struct path_search *search, const hm_grid *grid,
                                    struct buckets *buckets, uint32_t cell)
{
    const uint64_t straight = search->costs[cell] + entry_cost(grid, cell, HM_RIGHT);
    const uint64_t diagonal = search->costs[cell] + entry_cost(grid, cell, HM_DOWN_RIGHT);
    for (unsigned moves = grid->moves[cell] & ~search->steps[cell]; moves; moves &= moves - 1) {
        const int away = zeros_below(moves), back = opposite_direction(away);
        const uint32_t from = neighbour(grid, cell, away);
        const uint64_t old = search->costs[from];
        uint64_t cost = away < HM_DOWN_RIGHT ? straight : diagonal;
        if (search->tolls)
            cost += (uint64_t)TOLL_COST * search->tolls[(int64_t)from * grid->directions + back];
        if (cost >= old) {
            search->steps[from] |= (uint8_t)((cost == old) << back);
            continue;
        }
        if (old != NO_PATH)
            unlink_cell(buckets, bucket_of(buckets, grid, from, old), from);
        link_cell(buckets, bucket_of(buckets, grid, from, cost), from);
        search->costs[from] = cost;
        search->steps[from] = (uint8_t)(1 << back);
    }
}

void hm_search_paths(const struct path_search *shared, struct targets targets)
{
    /* No store to the answers can alias these copies. */
    const struct path_search search = *shared;
    const hm_grid grid = *targets.grid;
    uint32_t first[BUCKETS];
    struct buckets buckets = {search.next, search.previous, 0, memset(first, 0xff, sizeof first)};
    memset(search.costs, 0xff, grid_cells(&grid) * sizeof *search.costs);
    memset(search.steps, 0, grid_cells(&grid));
    for (uint32_t cell; next_target_cell(&targets, &cell);) {
        if (search.costs[cell] == NO_PATH)
            link_cell(&buckets, bucket_of(&buckets, &grid, cell, 0), cell);
        search.costs[cell] = 0;
    }
    const uint32_t until = search.until ? *search.until : LIST_END;
    for (uint64_t round = 0, last_round = UINT64_MAX; buckets.waiting > 0; round++) {
        uint32_t *bucket = &first[round % BUCKETS];
        while (*bucket != LIST_END) {
            const uint32_t cell = *bucket;
            unlink_cell(&buckets, bucket, cell);
            if (cell == until)
                last_round = round + search.margin;
            if (round <= last_round) {
                relax_neighbours(&search, &grid, &buckets, cell);
            } else {
                search.costs[cell] = NO_PATH;
                search.steps[cell] = 0;
            }
        }
    }
}
