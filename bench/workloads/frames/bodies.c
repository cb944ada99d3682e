/* Steers the bodies of the stage `move`. */
#include "workloads/frames/game.h"

#include "workloads/kinds.h"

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
    const int32_t *column = crowd->answer[X], *row = crowd->answer[Y];
    const float *x = moves->input[X], *y = moves->input[Y], *r = moves->input[R];
    const float *overlap = moves->answer[OVERLAP];
    float *dx = moves->input[DX], *dy = moves->input[DY];
    for (size_t k = 0, count = moves->count; k < count; k++) {
        float across = ((float)column[k] + 0.5f) * side - x[k];
        float down = ((float)row[k] + 0.5f) * side - y[k];
        float squeeze = overlap[k] > 0 ? overlap[k] / r[k] : 0;
        float length = sqrtf(across * across + down * down);
        float drive = squeeze < 1 && length > 0 ? (1 - squeeze) * speed / length : 0;
        float give = squeeze > 2 ? 2 / squeeze : 1; /* so that no push is longer than the radius */
        dx[k] = give * dx[k] + drive * across;
        dy[k] = give * dy[k] + drive * down;
    }
}

bool bodies_steer(struct game *game, const struct call *tick, struct error *error)
{
    struct batch *moves = &game->moves, *crowd = &game->director.crowd;
    float side = (float)game->scene.crowd.cell;
    const float *x = memcpy(moves->input[X], game->circles.input[X], moves->count * sizeof *x);
    const float *y = memcpy(moves->input[Y], game->circles.input[Y], moves->count * sizeof *y);
    for (size_t k = 0; k < crowd->count; k++)
        put_agent(crowd, k,
                  free_cell_near(&game->board, x[k] / side, y[k] / side, place_of(crowd, k)));
    if (!session_answer(&game->sessions[STAGE_STEP], crowd, tick, error))
        return false;
    push_apart(moves, &game->contacts);
    aim(moves, crowd, side, (float)game->scene.speed);
    return true;
}
