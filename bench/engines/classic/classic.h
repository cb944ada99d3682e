/* The state of classic_engine, which the kinds' classic loops work on. */
#pragma once

#include "engines/classic/cells.h"
#include "engines/classic/terrain.h"
#include "engines/each_row.h"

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
};

struct classic {
    const hm_job *job;
    const struct kind *kind;
    hm_picture map;    /* the job's, or a copy that edits change */
    uint8_t *own_copy; /* its pixels, if this state made the copy */
    struct terrain terrain, sprite;
    struct march march;
    struct board board;
    void *workspace;
    size_t workspace_bytes;
};

/* At least `bytes` of memory, which is kept from call to call; NULL if there is none. */
void *classic_workspace(struct classic *classic, size_t bytes);

static inline bool valid_number(float value)
{
    return fabsf(value) <= HM_MAX_COORDINATE;
}

/* Defines a kind's `classic` function, NAME_classic, from its function for one row, which is as in
 * answer_each_row() but gets a `const struct classic *`. */
#define CLASSIC_LOOP(name, answer)                                                              \
    static inline void name##_classic_row(void *classic, const float *row, double *answers)     \
    {                                                                                           \
        answer(classic, row, answers);                                                          \
    }                                                                                           \
    static hm_status name##_classic(struct classic *classic, hm_batch *batch)                   \
    {                                                                                           \
        return answer_each_row(classic, classic->job, batch, &name##_kind, name##_classic_row); \
    }

/* What a kind that has `arranges_rows` gets as a batch's `arranged`: its inputs as doubles, row by
 * row, which is how an array of structs lies. An invalid row starts with NaN. */
struct arranged_rows {
    hm_status status;
    double values[];
};

static inline bool circles_hit(double dx, double dy, double radii)
{
    return dx * dx + dy * dy < radii * radii;
}

static const int step_x[8] = {1, -1, 0, 0, 1, -1, -1, 1};
static const int step_y[8] = {0, 0, 1, -1, 1, -1, 1, -1};

static inline size_t board_cells(const struct board *board)
{
    return (size_t)board->width * (size_t)board->height;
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
    int to_x = x + step_x[direction], to_y = y + step_y[direction];
    if (!board_is_free(board, to_x, to_y))
        return false;
    return !board->corners_block || direction < 4 ||
           !(board->blocked[y * board->width + to_x] || board->blocked[to_y * board->width + x]);
}

/* Call board_free whether or not board_build succeeds. */
hm_status board_build(struct board *board, const hm_job *job, hm_picture map);
void board_free(struct board *board);

/* Fills `ways` for the job's targets. */
hm_status board_find_ways(struct board *board, const hm_job *job);

/* The direction that hm_flow_read gives for a cell, once `ways` is filled. */
uint8_t board_read_way(const struct board *board, int x, int y);
