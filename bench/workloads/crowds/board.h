/* The cells that agents walk on, and the moves that the walls allow, worked out without the
 * library. A cell's number is y * width + x. */
#pragma once

#include "engines/arena.h"
#include "model/picture.h"

#define STAY 8 /* in place of a direction */

static const int step_x[STAY + 1] = {1, -1, 0, 0, 1, -1, -1, 1, 0};
static const int step_y[STAY + 1] = {0, 0, 1, -1, 1, -1, 1, -1, 0};

struct place {
    int32_t x, y;
};

static inline bool same_place(struct place a, struct place b)
{
    return a.x == b.x && a.y == b.y;
}

/* A direction, STAY, or -1 for a jump. */
static inline int way_between(struct place from, struct place to)
{
    static const int ways[3][3] = {{5, 3, 7}, {1, STAY, 0}, {6, 2, 4}};
    uint32_t column = (uint32_t)to.x - (uint32_t)from.x + 1,
             row = (uint32_t)to.y - (uint32_t)from.y + 1;
    return column < 3 && row < 3 ? ways[row][column] : -1;
}

static inline struct place place_of(const struct batch *crowd, size_t agent)
{
    return (struct place){((const int32_t *)crowd->answer[0])[agent],
                          ((const int32_t *)crowd->answer[1])[agent]};
}

static inline void put_agent(struct batch *crowd, size_t agent, struct place place)
{
    ((int32_t *)crowd->answer[0])[agent] = place.x;
    ((int32_t *)crowd->answer[1])[agent] = place.y;
    ((uint8_t *)crowd->answer[2])[agent] = HM_NO_DIRECTION;
}

static inline struct place target_of(const hm_job *job, size_t target)
{
    return (struct place){job->target_x[target], job->target_y[target]};
}

/* How many of some places are this one. The loop has no branch, so that it runs in vectors. */
static inline uint32_t count_at(struct place place, size_t count, const int32_t *x,
                                const int32_t *y)
{
    uint32_t found = 0;
    for (size_t k = 0; k < count; k++)
        found += (x[k] == place.x) & (y[k] == place.y);
    return found;
}

/* Whether an agent of the job may stand on a cell of the map. */
bool cell_is_free(const hm_job *job, hm_picture map, struct place cell);

struct board {
    const hm_job *job;
    hm_picture map, cells; /* a pixel of `cells` is 1 where a cell is blocked */
    uint8_t *shrunk;       /* those pixels, unless they are just the map's */
    int directions;
    bool corners_block;
    int32_t offset[STAY + 1]; /* from a cell's number to its neighbour's */
    uint8_t *held;            /* NULL, unless its owner marks where exclusive agents stand */
};

/* The job and the map must outlive the board. False if there is no memory. */
bool board_create(struct board *board, const hm_job *job, hm_picture map, struct arena *arena);

/* Follows a change to some pixels of the map. Returns the cells that it bears on. */
hm_box board_follow(struct board *board, hm_box changed);

static inline size_t board_cells(const struct board *board)
{
    return picture_area(board->cells);
}

static inline int32_t board_cell(const struct board *board, struct place place)
{
    return place.y * board->cells.width + place.x;
}

static inline struct place board_place(const struct board *board, int32_t cell)
{
    return (struct place){cell % board->cells.width, cell / board->cells.width};
}

static inline struct place next_to(struct place place, int way)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it is 0 to STAY */
    return (struct place){place.x + step_x[way], place.y + step_y[way]};
}

static inline bool board_has(const struct board *board, struct place place)
{
    return (uint32_t)place.x < (uint32_t)board->cells.width &&
           (uint32_t)place.y < (uint32_t)board->cells.height;
}

static inline bool board_is_free(const struct board *board, struct place place)
{
    return board_has(board, place) && !board->cells.pixels[board_cell(board, place)];
}

/* Whether the walls let an agent on a free cell move in one of the board's directions. */
static inline bool board_allows(const struct board *board, struct place from, int direction)
{
    struct place to = next_to(from, direction);
    if (!board_is_free(board, to))
        return false;
    return !board->corners_block || direction < 4 ||
           !(board->cells.pixels[board_cell(board, (struct place){to.x, from.y})] ||
             board->cells.pixels[board_cell(board, (struct place){from.x, to.y})]);
}

/* A bit for each direction that they allow; none from a cell that is blocked or outside. */
unsigned board_moves(const struct board *board, struct place from);

static inline bool board_is_held(const struct board *board, struct place place)
{
    return board->held && board->held[board_cell(board, place)];
}

static inline bool board_is_open(const struct board *board, struct place from, int direction)
{
    return board_allows(board, from, direction) && !board_is_held(board, next_to(from, direction));
}

/* Marks a cell as held by an exclusive agent, or not. False if it had that value already. */
static inline bool board_hold(const struct board *board, struct place place, uint8_t value)
{
    if (!board->held || !board_has(board, place))
        return true;
    uint8_t *cell = &board->held[board_cell(board, place)];
    bool changes = *cell != value;
    *cell = value;
    return changes;
}

/* The same for the cells of `count` agents. */
bool board_hold_all(const struct board *board, size_t count, const int32_t *x, const int32_t *y,
                    uint8_t value);
