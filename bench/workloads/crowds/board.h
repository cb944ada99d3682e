/* The cells that the classic loops' agents walk on. It is the `own` of that engine. */
#pragma once

#include "engines/classic.h"
#include "workloads/crowds/cells.h"

/* A path's length comes from its two counts and never from a running sum, so that equally short
 * paths have equal lengths whatever the order of their steps. */
struct route {
    double length;
    int32_t straight, diagonal;
    int32_t x, y;
};

struct heap {
    struct route *routes;
    size_t count, capacity;
};

/* The cells that agents walk on. */
struct board {
    int width, height, directions;
    bool corners_block;
    const uint8_t *blocked; /* the job's own map, or `shrunk` */
    uint8_t *shrunk;
    uint8_t *held; /* for exclusive agents, else NULL */
    uint8_t *ways; /* for chase, else NULL: a bit for each direction that starts a shortest path */
    /* The search's working memory, kept so that following a moving target allocates nothing. */
    double *lengths;
    struct heap heap;

    struct pibt *pibt; /* for a job of the kind "crowd", in place of `held` and `ways` */
    uint8_t *wishes;   /* and its agents' own choices, unless they seek or chase */
};

#define STAY 8 /* in place of a direction */

static const int step_x[STAY + 1] = {1, -1, 0, 0, 1, -1, -1, 1, 0};
static const int step_y[STAY + 1] = {0, 0, 1, -1, 1, -1, 1, -1, 0};

static inline size_t board_cells(const struct board *board)
{
    return (size_t)board->width * (size_t)board->height;
}

static inline hm_picture board_picture(const struct board *board)
{
    return (hm_picture){board->width, board->height, board->blocked};
}

static inline bool board_has(const struct board *board, int x, int y)
{
    return (unsigned)x < (unsigned)board->width && (unsigned)y < (unsigned)board->height;
}

static inline bool board_is_free(const struct board *board, int x, int y)
{
    return board_has(board, x, y) && !board->blocked[y * board->width + x];
}

/* Whether the walls let an agent on a free cell move this way. */
static inline bool board_allows(const struct board *board, int x, int y, int direction)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it is 0 to 7 */
    int to_x = x + step_x[direction], to_y = y + step_y[direction];
    if (!board_is_free(board, to_x, to_y))
        return false;
    return !board->corners_block || direction < 4 ||
           !(board->blocked[y * board->width + to_x] || board->blocked[to_y * board->width + x]);
}

/* Whether an exclusive agent stands in the way of that move. */
static inline bool board_is_held(const struct board *board, int x, int y, int direction)
{
    return board->held &&
           board->held[(y + step_y[direction]) * board->width + x + step_x[direction]];
}

static inline bool board_is_open(const struct board *board, int x, int y, int direction)
{
    return board_allows(board, x, y, direction) && !board_is_held(board, x, y, direction);
}

/* Marks a cell as held by an exclusive agent, or not. False if it had that value already. */
static inline bool board_hold(const struct board *board, int x, int y, uint8_t value)
{
    if (!board->held || !board_has(board, x, y))
        return true;
    uint8_t *cell = &board->held[y * board->width + x];
    bool changes = *cell != value;
    *cell = value;
    return changes;
}

/* The cells that a target stands on, as a bit for the way to each: its own, or if that is blocked,
 * its free neighbours. */
unsigned board_stand(const struct board *board, int x, int y);

/* Call board_free whether or not board_build succeeds. */
hm_status board_build(struct board *board, const hm_job *job, hm_picture map);
void board_free(struct board *board);

/* The direction that hm_flow_read gives for a cell of a board that has `ways`. */
uint8_t board_read_way(const struct board *board, int x, int y);
