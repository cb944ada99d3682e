#include "workloads/frames/game.h"

#include <math.h>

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
    const struct bench_case *work = scene_case(scene, stage);
    if (stage == STAGE_STEP ? !crowd_size_job(session, work, cache, error)
                            : !case_make_session(work, &game->map, session, error))
        return false;
    session->task = stage_name((int)stage);
    session->job.index = scene->indexed && stage != STAGE_CRATERS;
    if (session->kind->needs & NEEDS_MAP && engine_follows_edits(session->engine)) {
        const struct session *holder = map_holder(game, session->engine);
        session->job.editable = scene->craters > 0;
        session->job.shared = holder ? holder->state : NULL;
    }
    return session_prepare(session, error);
}

bool frames_open(struct trial *trial, const struct scene *scene, int agents,
                 struct input_cache *cache, struct error *error)
{
    struct game *game = allocate(1, sizeof *game);
    *trial = (struct trial){result_start(&scene->crowd), &frames_workload, cache, .own = game};
    game->scene = scene_sized(scene, agents);
    if (agents > scene_most_agents(scene))
        return fail(error, "at this radius and coverage, the largest built-in map holds %s agents",
                    spell_count(scene_most_agents(scene)));
    if (!level_open(game, cache, error))
        return false;
    game->distances = game->contacts = game->circles;
    game->distances.kind = case_kind(&scene->distance);
    game->distances.answer[0] = arena_take(&game->columns, game->circles.count, sizeof(float));
    game->contacts.kind = &contacts_kind;
    game->contacts.answer[0] = NULL;
    if (scene_has(scene, STAGE_MOVE))
        bodies_create(game);
    if (!arena_check(&game->columns, error))
        return false;
    for (size_t k = 0; k < COUNT_OF(session_order); k++)
        if (!open_session(game, session_order[k], cache, error))
            return false;
    if (!game_play(game, error) || !game_settle(game, error))
        return false;
    trial->result.rows = (double)game->circles.count;
    result_set_map(&trial->result, &game->map);
    audit_start(game);
    return true;
}

void game_close(struct trial *trial)
{
    struct game *game = trial->own;
    for (size_t k = COUNT_OF(session_order); k-- > 0;)
        session_close(&game->sessions[session_order[k]]);
    free(game->contacts.answer[0]);
    free(game->contacts.answer[1]);
    arena_free(&game->columns);
    arena_free(&game->upkeep);
    arena_free(&game->director);
    free(game);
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
        bool waits = !last && (!engine_follows_edits(session->engine) || session->job.agents);
        if (!waits && !session_repair(session, error))
            return false;
    }
    return true;
}

/* Each crater is repaired as it is dug, so that the cost stays local however far apart they are. */
static bool play_craters(struct game *game, struct error *error)
{
    for (int k = 0; k < game->scene.craters; k++)
        if (!edit_maps(game, &game->craters[k], k + 1 == game->scene.craters, error))
            return false;
    return true;
}

static bool play_stage(struct game *game, enum stage stage, struct error *error)
{
    struct batch *const batches[STAGE_COUNT] = {[STAGE_STEP] = &game->director.crowd,
                                                [STAGE_MOVE] = &game->moves,
                                                [STAGE_WALLS] = &game->circles,
                                                [STAGE_DISTANCE] = &game->distances,
                                                [STAGE_CONTACTS] = &game->contacts};
    struct call call = {.count = game->director.crowd.count,
                        .first_tick = game->frames,
                        .ticks = 1,
                        .goal_x = game->director.goal_x,
                        .goal_y = game->director.goal_y,
                        .keeps_room = true};
    double start = clock_seconds();
    if (stage == STAGE_MOVE && !bodies_steer(game, &call, error))
        return false;
    bool played = stage == STAGE_CRATERS ? play_craters(game, error)
                  : stage == STAGE_FLOW
                      ? session_rebuild(&game->sessions[STAGE_STEP], error)
                      : session_answer(&game->sessions[stage], batches[stage], &call, error);
    if (stage == STAGE_STEP)
        level_centre_circles(game);
    game->seconds[stage] = clock_seconds() - start;
    return played;
}

bool game_renew(struct game *game, struct error *error)
{
    if (!level_is_worn(game))
        return true;
    hm_edit walls = level_restore(game);
    return edit_maps(game, &walls, true, error);
}

bool game_play(struct game *game, struct error *error)
{
    bool replans = level_advance(game);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        game->seconds[stage] = NAN;
        if (scene_has(&game->scene, stage) && (stage != STAGE_FLOW || replans) &&
            !play_stage(game, stage, error))
            return false;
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

size_t game_memory(const struct game *game)
{
    size_t bytes = game->director.arena.bytes + game->columns.bytes +
                   game->contacts.answer_capacity * 2 * sizeof(uint32_t);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        bytes += session_memory(&game->sessions[stage]);
    return bytes;
}
