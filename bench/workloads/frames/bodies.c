/* Steers the bodies of the stage `move`. */
#include "workloads/frames/game.h"

#include "workloads/crowds/crowds.h"

enum { X, Y, R, DX, DY };

/* Until `move` answers, its column nx holds the sum of each body's overlaps with others. */
enum { OVERLAP = 2 };

void bodies_create(struct game *game)
{
    float *const *circles = game->circles.input, *own[6];
    for (size_t c = 0; c < COUNT_OF(own); c++)
        TAKE(&game->columns, own[c], game->circles.count);
    game->moves = (struct batch){&move_kind, .count = game->circles.count,
                                 .input = {own[0], own[1], circles[R], own[2], own[3]},
                                 .answer = {circles[X], circles[Y], own[4], own[5]}};
}

/* Sets each agent's cell to its body's, and its heading to the flow's there. The plug-in interface
 * has no call for that, so it reaches into our own two engines. */
static bool read_flow(const struct batch *moves, float side, const struct session *guide,
                      const struct batch *crowd, struct error *error)
{
    for (size_t axis = X; axis <= Y; axis++) {
        const float *centre = moves->input[axis];
        int32_t *cell = crowd->answer[axis];
        for (size_t k = 0, count = moves->count; k < count; k++)
            cell[k] = (int32_t)(centre[k] / side) - (centre[k] < 0);
    }
    hm_status status = guide->engine == &library_engine ? grid_read_flow(guide->state, crowd)
                                                        : classic_read_flow(guide->state, crowd);
    return status == HM_OK ||
           fail(error, "%s cannot read the flow: %s", guide->name, hm_status_text(status));
}

/* The free cell that holds a point, or else the nearest one around that; or else `fallback`. */
static struct place free_cell_near(const struct board *board, float x, float y,
                                   struct place fallback)
{
    struct place own = {(int32_t)x - (x < 0), (int32_t)y - (y < 0)};
    if (board_is_free(board, own))
        return own;
    float least = INFINITY;
    for (int way = 0; way < 8; way++) {
        struct place beside = next_to(own, way);
        float across = (float)beside.x + 0.5f - x, down = (float)beside.y + 0.5f - y;
        if (across * across + down * down < least && board_is_free(board, beside)) {
            least = across * across + down * down;
            fallback = beside;
        }
    }
    return fallback;
}

/* Where there is no one flow to read, the crowd takes a tick from the bodies' cells, and each body
 * heads for the cell that its agent ends on. */
static bool step_ahead(struct game *game, float side, const struct call *tick, struct error *error)
{
    struct batch *crowd = &game->director.crowd;
    const float *x = game->moves.input[X], *y = game->moves.input[Y];
    for (size_t k = 0; k < crowd->count; k++)
        put_agent(crowd, k,
                  free_cell_near(&game->board, x[k] / side, y[k] / side, place_of(crowd, k)));
    bool stepped = session_answer(&game->sessions[STAGE_STEP], crowd, tick, error);
    memset(crowd->answer[2], STAY, crowd->count);
    return stepped;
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
static void aim(struct batch *moves, const struct batch *crowd, float side, float speed)
{
    static const float offset_x[UINT8_MAX + 1] = {1, -1, 0, 0, 1, -1, -1, 1},
                                            offset_y[UINT8_MAX + 1] = {0, 0, 1, -1, 1, -1, 1, -1};
    const int32_t *column = crowd->answer[X], *row = crowd->answer[Y];
    const uint8_t *heading = crowd->answer[2];
    const float *x = moves->input[X], *y = moves->input[Y], *r = moves->input[R];
    const float *overlap = moves->answer[OVERLAP];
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

bool bodies_steer(struct game *game, const struct call *tick, struct error *error)
{
    const struct session *guide = &game->sessions[STAGE_STEP];
    struct batch *moves = &game->moves;
    float side = (float)game->scene.crowd.cell;
    for (size_t axis = X; axis <= Y; axis++)
        memcpy(moves->input[axis], game->circles.input[axis], moves->count * sizeof(float));
    if (guide->job.agents ? !step_ahead(game, side, tick, error)
                          : !read_flow(moves, side, guide, &game->director.crowd, error))
        return false;
    push_apart(moves, &game->contacts);
    aim(moves, &game->director.crowd, side, (float)game->scene.speed);
    return true;
}
