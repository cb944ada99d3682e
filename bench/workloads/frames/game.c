#include "workloads/frames/game.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engines/job.h"
#include "support/clock.h"
#include "support/words.h"
#include "workloads/crowds/crowds.h"

/* A session gets each edit after the one whose map it shares, and is closed before it. */
static const enum stage session_order[] = {STAGE_WALLS, STAGE_DISTANCE, STAGE_MOVE,
                                           STAGE_STEP,  STAGE_CRATERS,  STAGE_CONTACTS};

/* The first session that has a map on this engine, or on any if that is NULL. */
static const struct session *map_holder(const struct game *game, const hm_plugin *engine)
{
    for (size_t k = 0; k < COUNT_OF(session_order); k++) {
        const struct session *session = &game->sessions[session_order[k]];
        if (session->prepared && session->kind->needs & NEEDS_MAP &&
            (!engine || session->engine == engine))
            return session;
    }
    return NULL;
}

static bool open_session(struct game *game, enum stage stage, struct input_cache *cache,
                         struct error *error)
{
    const struct scene *scene = &game->scene;
    struct session *session = &game->sessions[stage];
    bool needed = scene_has(scene, stage) || (stage == STAGE_STEP && scene_moves(scene));
    if (!needed || (stage == STAGE_CRATERS && map_holder(game, NULL)))
        return true;
    if (!case_make_session(scene_case(scene, stage), &game->level.map, session, error))
        return false;
    session->task = stage_name((int)stage);
    session->job.index = scene->indexed && stage != STAGE_CRATERS;
    if (stage == STAGE_STEP) {
        job_set_targets(&session->job, &game->level.director.targets);
        if (!crowd_size_job(&session->job, &scene->crowd, cache, error))
            return false;
    }
    if (session->kind->needs & NEEDS_MAP && engine_follows_edits(session->engine)) {
        const struct session *holder = map_holder(game, session->engine);
        session->job.editable = scene->craters > 0;
        session->job.shared = holder ? holder->state : NULL;
    }
    return session_prepare(session, error);
}

static struct batch view_of(const struct batch *circles, const struct bench_case *work)
{
    struct batch view = {.kind = case_kind(work), .count = circles->count};
    memcpy(view.input, circles->input, sizeof view.input);
    return view;
}

bool game_open(struct game *game, const struct scene *scene, int agents, struct input_cache *cache,
               struct error *error)
{
    *game = (struct game){.scene = scene_sized(scene, agents)};
    if (agents > scene_most_agents(scene))
        return fail(error, "at this radius and coverage, the largest built-in map holds %s agents",
                    spell_count(scene_most_agents(scene)));
    if (!level_open(&game->level, &game->scene, cache, error))
        return false;
    const struct batch *circles = &game->level.circles;
    game->distances = view_of(circles, &scene->distance);
    game->contacts = view_of(circles, &scene->contacts);
    game->distances.answer[0] = calloc(circles->count, sizeof(float));
    if (!game->distances.answer[0])
        return fail_memory(error);
    if (scene_has(scene, STAGE_MOVE) && !bodies_create(&game->moves, &game->level, error))
        return false;
    for (size_t k = 0; k < COUNT_OF(session_order); k++)
        if (!open_session(game, session_order[k], cache, error))
            return false;
    return game_play(game, error) && game_settle(game, error);
}

void game_close(struct game *game)
{
    for (size_t k = COUNT_OF(session_order); k-- > 0;)
        session_close(&game->sessions[session_order[k]]);
    free(game->moves.input[0]);
    free(game->distances.answer[0]);
    free(game->contacts.answer[0]);
    free(game->contacts.answer[1]);
    level_close(&game->level);
    *game = (struct game){0};
}

static bool edit_maps(struct game *game, const hm_edit *edit, bool last, struct error *error)
{
    for (size_t k = 0; k < COUNT_OF(session_order); k++) {
        struct session *session = &game->sessions[session_order[k]];
        if (!session->prepared || !(session->kind->needs & NEEDS_MAP))
            continue;
        if (!session_edit(session, edit, error))
            return false;
        /* One that would be prepared anew, or find all its paths, waits for the last edit. */
        bool waits = !last && (session->outdated || session->job.agents);
        if (!waits && !session_repair(session, error))
            return false;
    }
    return true;
}

/* Each crater is repaired as it is dug, so that the cost stays local however far apart they are. */
static bool play_craters(struct game *game, struct error *error)
{
    for (int k = 0; k < game->scene.craters; k++)
        if (!edit_maps(game, &game->level.craters[k], k + 1 == game->scene.craters, error))
            return false;
    return true;
}

static bool play_stage(struct game *game, enum stage stage, struct error *error)
{
    struct batch *const batches[STAGE_COUNT] = {[STAGE_STEP] = &game->level.crowd,
                                                [STAGE_MOVE] = &game->moves,
                                                [STAGE_WALLS] = &game->level.circles,
                                                [STAGE_DISTANCE] = &game->distances,
                                                [STAGE_CONTACTS] = &game->contacts};
    struct call call = {.count = game->level.crowd.count,
                        .first_tick = game->frames,
                        .ticks = 1,
                        .goal_x = game->level.director.goal_x,
                        .goal_y = game->level.director.goal_y,
                        .keeps_room = true};
    double start = clock_seconds();
    if (stage == STAGE_MOVE &&
        !bodies_steer(&game->moves, &game->level, &game->sessions[STAGE_STEP], &call,
                      &game->contacts, error))
        return false;
    bool played = stage == STAGE_CRATERS ? play_craters(game, error)
                  : stage == STAGE_FLOW
                      ? session_rebuild(&game->sessions[STAGE_STEP], error)
                      : session_answer(&game->sessions[stage], batches[stage], &call, error);
    if (stage == STAGE_STEP)
        level_centre_circles(&game->level);
    game->seconds[stage] = clock_seconds() - start;
    return played;
}

bool game_renew(struct game *game, struct error *error)
{
    if (!level_is_worn(&game->level))
        return true;
    hm_edit walls = level_restore(&game->level);
    return edit_maps(game, &walls, true, error);
}

/* Craters outdate the paths whether or not a target has moved. */
static bool replans(const struct game *game)
{
    return game->scene.craters ||
           (game->level.paths_lag && (game->frames + 1) % (uint64_t)game->scene.crowd.replan == 0);
}

bool game_play(struct game *game, struct error *error)
{
    level_advance(&game->level, game->frames);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        game->seconds[stage] = NAN;
        if (!scene_has(&game->scene, stage) || (stage == STAGE_FLOW && !replans(game)))
            continue;
        if (!play_stage(game, stage, error))
            return false;
        game->level.paths_lag &= stage != STAGE_FLOW;
    }
    if (game->scene.roams) {
        game->arrivals = level_count_arrivals(&game->level);
        game->all_arrivals += game->arrivals;
    }
    game->frames++;
    return true;
}

bool game_settle(struct game *game, struct error *error)
{
    if (game->contacts.answer_count <= game->contacts.answer_capacity)
        return true;
    uint64_t roomy = game->contacts.answer_count + game->contacts.answer_count / 2;
    return batch_reserve_list(&game->contacts,
                              roomy <= BATCH_MAX_ANSWERS ? roomy : game->contacts.answer_count,
                              error) &&
           play_stage(game, STAGE_CONTACTS, error);
}

static size_t answer_bytes(const struct kind *kind)
{
    size_t bytes = 0;
    for (size_t c = 0; c < kind->answer_count; c++)
        bytes += column_bytes(&kind->answers[c]);
    return bytes;
}

size_t game_memory(const struct game *game)
{
    const struct batch *circles = &game->level.circles;
    size_t each = answer_bytes(game->level.crowd.kind) +
                  circles->kind->input_count * sizeof(float) + answer_bytes(circles->kind) +
                  answer_bytes(game->distances.kind) + (game->moves.count ? BODY_BYTES : 0) +
                  (game->level.director.goal_x ? 2 * sizeof(int32_t) : 0);
    size_t engines = 0;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        engines += session_memory(&game->sessions[stage]);
    return engines + each * circles->count +
           game->contacts.answer_capacity * answer_bytes(game->contacts.kind);
}
