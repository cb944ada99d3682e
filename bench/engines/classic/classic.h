/* The state of classic_engine, which the kinds' classic loops work on. */
#pragma once

#include "engines/classic/terrain.h"
#include "kinds/kind.h"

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

/* The loop over a batch, for a kind that answers row by row. `answer` gets each valid row and sets
 * one number for each answer column. All of it is inlined, and `kind` is a constant, so the result
 * is the loop that one would write by hand for that kind. */
__attribute__((always_inline)) static inline hm_status
classic_each_row(const struct classic *classic, const hm_batch *batch, const struct kind *kind,
                 void (*answer)(const struct classic *classic, const float *row, double *answers))
{
    const hm_batch columns = *batch;
    hm_status status = HM_OK;
    for (size_t i = 0; i < columns.count; i++) {
        float row[KIND_MAX_INPUTS];
        double answers[KIND_MAX_ANSWERS];
        bool valid = true;
#pragma GCC unroll 8
        for (size_t c = 0; c < kind->input_count; c++) {
            row[c] = columns.input[c][i];
            valid = valid && !kind_input_fault(kind, c, row);
        }
        if (valid && kind->row_fault)
            valid = !kind->row_fault(classic->job, row);
        if (valid)
            answer(classic, row, answers);
        else
            status = HM_INVALID_ROWS;
        for (size_t c = 0; c < kind->answer_count; c++) {
            if (kind->answers[c].type == TYPE_FLOAT) /* adding 0 turns -0 into 0 */
                ((float *)columns.answer[c])[i] = valid ? (float)answers[c] + 0.0f : NAN;
            else if (kind->answers[c].type == TYPE_UINT8)
                ((uint8_t *)columns.answer[c])[i] = valid && answers[c] != 0;
            else
                ((uint32_t *)columns.answer[c])[i] = valid ? (uint32_t)answers[c] : 0;
        }
    }
    return status;
}

/* Defines a kind's `classic` function, NAME_classic, from its function for one row. */
#define CLASSIC_LOOP(name, answer)                                            \
    static hm_status name##_classic(struct classic *classic, hm_batch *batch) \
    {                                                                         \
        return classic_each_row(classic, batch, &name##_kind, answer);        \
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
