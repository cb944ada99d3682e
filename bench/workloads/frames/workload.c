/* Frames' metrics, and the workload that a game makes. */
#include "workloads/frames/game.h"

/* Frames, for a crowd that is jammed or has far to go. */
enum { LONGEST_WARM_UP = 1000 };

#define STAGE(key)                                                  \
    {                                                               \
        (key), UNIT_MILLISECONDS, LOWER_IS_BETTER, .heading = (key) \
    }

/* clang-format off */
static const struct metric metrics[FRAME_METRIC_COUNT] = {
    STAGE("craters"), STAGE("flow"), STAGE("step"), STAGE("move"), STAGE("walls"), STAGE("distance"), STAGE("contacts"),
    [FRAME_DENSITY] = {"density", UNIT_NUMBER, .heading = "density", .meaning = "Density is agents to a free cell."},
    [FRAME_PAIRS] = {"contacts", UNIT_COUNT, .heading = "contacts", .meaning = "Contacts are pairs in a frame."},
    [FRAME_ARRIVALS] = {"arrivals", UNIT_NUMBER, .heading = "arrivals", .meaning = "Arrivals are goals reached in a frame."},
    /* All that the engines hold, and the crowd's columns. */
    [FRAME_BYTES] = {"bytes", UNIT_BYTES, LOWER_IS_BETTER, .heading = "memory"},
};
/* clang-format on */

static double count_arrivals(const struct director *director)
{
    size_t count = 0;
    for (size_t k = 0; k < director->crowd.count; k++)
        count += same_place(place_of(&director->crowd, k), director_goal(director, k));
    return (double)count;
}

static bool step(struct trial *trial, struct error *error)
{
    struct game *game = trial->own;
    double *figures = trial->result.score.figures;
    if (!game_renew(game, error) || !game_play(game, error) || !game_settle(game, error))
        return false;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        figures[stage] = 1e3 * game->seconds[stage];
    if (game->scene.roams)
        game->arrivals += figures[FRAME_ARRIVALS] = count_arrivals(&game->director);
    if (scene_has(&game->scene, STAGE_CONTACTS))
        figures[FRAME_PAIRS] = (double)game->contacts.answer_count;
    figures[FRAME_DENSITY] = trial->result.rows / (double)game->director.cells->free_count;
    figures[FRAME_BYTES] = (double)game_memory(game);
    return true;
}

bool frames_are_steady(const struct trial *trial)
{
    const struct game *game = trial->own;
    /* Each arrival calls for a new path, and at first there are hardly any. */
    if (game->scene.roams)
        return game->arrivals >= trial->result.rows || game->frames >= LONGEST_WARM_UP;
    return game->frames >= (uint64_t)game->scene.lifetime;
}

const struct workload frames_workload = {METRICS(metrics), .close = game_close, .step = step};
