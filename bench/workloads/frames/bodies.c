/* Steers the bodies of the stage `move`. */
#include "workloads/frames/game.h"

#include <stdlib.h>
#include <string.h>

#include "workloads/crowds/board.h"
#include "workloads/crowds/crowds.h"

enum { X, Y, R, DX, DY };

/* Until `move` answers, its column nx holds the sum of each body's overlaps with others. */
enum { OVERLAP = 2 };

bool bodies_create(struct batch *moves, const struct level *level, struct error *error)
{
    size_t count = level->circles.count;
    float *const *circles = level->circles.input, *own = calloc(count, BODY_BYTES);
    if (!own)
        return fail_memory(error);
    *moves =
        (struct batch){&move_kind, .count = count,
                       .input = {own, own + count, circles[R], own + 2 * count, own + 3 * count},
                       .answer = {circles[X], circles[Y], own + 4 * count, own + 5 * count}};
    return true;
}

/* Sets each agent's cell to its body's, and its heading to the flow's there. The plug-in interface
 * has no call for that, so it reaches into our own two engines. */
static bool read_flow(const struct batch *moves, struct level *level, const struct session *guide,
                      struct error *error)
{
    float side = (float)level->scene->crowd.cell;
    for (size_t axis = X; axis <= Y; axis++) {
        const float *centre = moves->input[axis];
        int32_t *cell = level->crowd.answer[axis];
        for (size_t k = 0, count = moves->count; k < count; k++)
            cell[k] = (int32_t)(centre[k] / side) - (centre[k] < 0);
    }
    if (guide->engine == &library_engine) {
        hm_status status = grid_read_flow(guide->state, &level->crowd);
        return status == HM_OK ||
               fail(error, "%s cannot read the flow: %s", guide->name, hm_status_text(status));
    }
    const struct classic *classic = guide->state;
    const int32_t *x = level->crowd.answer[X], *y = level->crowd.answer[Y];
    uint8_t *heading = level->crowd.answer[2];
    for (size_t k = 0; k < moves->count; k++)
        heading[k] = board_read_way(classic->own, x[k], y[k]);
    return true;
}

/* The free cell that holds a point, or else the nearest one around that; or else `fallback`. */
static struct place free_cell_near(hm_picture cells, float x, float y, struct place fallback)
{
    struct place own = {(int32_t)x - (x < 0), (int32_t)y - (y < 0)};
    if (picture_is_free(cells, own.x, own.y))
        return own;
    float least = INFINITY;
    for (int way = 0; way < 8; way++) {
        struct place beside = {own.x + step_x[way], own.y + step_y[way]};
        float across = (float)beside.x + 0.5f - x, down = (float)beside.y + 0.5f - y;
        if (across * across + down * down < least && picture_is_free(cells, beside.x, beside.y)) {
            least = across * across + down * down;
            fallback = beside;
        }
    }
    return fallback;
}

/* Where there is no one flow to read, the crowd takes a tick from the bodies' cells, and each body
 * heads for the cell that its agent ends on. */
static bool step_ahead(const struct batch *moves, struct level *level, struct session *guide,
                       const struct call *tick, struct error *error)
{
    float side = (float)level->scene->crowd.cell;
    for (size_t k = 0; k < moves->count; k++)
        put_agent(&level->crowd, k,
                  free_cell_near(level->cells.picture, moves->input[X][k] / side,
                                 moves->input[Y][k] / side, place_of(&level->crowd, k)));
    if (!session_answer(guide, &level->crowd, tick, error))
        return false;
    memset(level->crowd.answer[2], STAY, moves->count);
    return true;
}

/* Starts each body's move with half of each overlap that it has. The contacts are the last frame's,
 * so a pair may have parted since. */
static void push_apart(struct batch *moves, const struct batch *contacts)
{
    const uint32_t *first = contacts->answer[0], *second = contacts->answer[1];
    const float *x = moves->input[X], *y = moves->input[Y], *r = moves->input[R];
    float *dx = memset(moves->input[DX], 0, moves->count * sizeof *dx);
    float *dy = memset(moves->input[DY], 0, moves->count * sizeof *dy);
    float *overlap = memset(moves->answer[OVERLAP], 0, moves->count * sizeof *overlap);
    for (size_t k = 0; k < contacts->answer_count; k++) {
        uint32_t a = first[k], b = second[k];
        if (a >= moves->count || b >= moves->count) /* a plug-in's fault, which the audit reports */
            continue;
        float across = x[b] - x[a], down = y[b] - y[a];
        float apart = sqrtf(across * across + down * down), depth = r[a] + r[b] - apart;
        if (depth <= 0)
            continue;
        if (apart == 0) { /* any direction will do, if pairs differ in it */
            across = cosf((float)(a + b));
            down = sinf((float)(a + b));
            apart = 1;
        }
        float share = 0.5f * depth / apart;
        dx[a] -= share * across;
        dy[a] -= share * down;
        dx[b] += share * across;
        dy[b] += share * down;
        overlap[a] += depth;
        overlap[b] += depth;
    }
}

/* A body slows as others squeeze it, and stops once its overlaps add up to its radius. Otherwise
 * those behind would press a deep crowd together, however hard it pushed back. */
static void aim(struct batch *moves, const struct level *level)
{
    static const float offset_x[UINT8_MAX + 1] = {1, -1, 0, 0, 1, -1, -1, 1},
                                            offset_y[UINT8_MAX + 1] = {0, 0, 1, -1, 1, -1, 1, -1};
    const int32_t *column = level->crowd.answer[X], *row = level->crowd.answer[Y];
    const uint8_t *heading = level->crowd.answer[2];
    const float *x = moves->input[X], *y = moves->input[Y], *r = moves->input[R];
    const float *overlap = moves->answer[OVERLAP];
    float side = (float)level->scene->crowd.cell, speed = (float)level->scene->speed;
    float *dx = moves->input[DX], *dy = moves->input[DY];
    for (size_t k = 0, count = moves->count; k < count; k++) {
        float across = ((float)column[k] + 0.5f + offset_x[heading[k]]) * side - x[k];
        float down = ((float)row[k] + 0.5f + offset_y[heading[k]]) * side - y[k];
        float squeeze = overlap[k] > 0 ? overlap[k] / r[k] : 0;
        float length = sqrtf(across * across + down * down);
        bool drives = heading[k] != HM_NO_DIRECTION && squeeze < 1 && length > 0;
        float drive = drives ? (1 - squeeze) * speed / length : 0;
        float give = squeeze > 2 ? 2 / squeeze : 1; /* so that no push is longer than the radius */
        dx[k] = give * dx[k] + drive * across;
        dy[k] = give * dy[k] + drive * down;
    }
}

bool bodies_steer(struct batch *moves, struct level *level, struct session *guide,
                  const struct call *tick, const struct batch *contacts, struct error *error)
{
    for (size_t axis = X; axis <= Y; axis++)
        memcpy(moves->input[axis], level->circles.input[axis], moves->count * sizeof(float));
    if (guide->job.agents ? !step_ahead(moves, level, guide, tick, error)
                          : !read_flow(moves, level, guide, error))
        return false;
    push_apart(moves, contacts);
    aim(moves, level);
    return true;
}
