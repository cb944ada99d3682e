#include "run/stress/game.h"

#include <stdlib.h>
#include <string.h>

#include "support/clock.h"
#include "support/words.h"

static bool accept(const struct game *game, hm_status status, const char *what, struct error *error)
{
    return status == HM_OK ||
           fail(error, "%s: %s: %s", scene_backend(&game->scene), what, hm_status_text(status));
}

/* Opening the case on classic checks its settings and makes its job, and builds nothing. */
static bool borrow_job(struct solver *solver, const struct bench_case *work,
                       const struct level *level, struct input_cache *cache, struct error *error)
{
    struct bench_case plain = *work;
    plain.backend = BACKEND_CLASSIC;
    bool opened = solver_open(solver, &plain, cache, error);
    solver_close(solver);
    solver->work = *work;
    solver->job.backend = case_backend(work);
    solver->job.map = map_picture(&level->map);
    return opened;
}

static bool open_rig(struct game *game, struct input_cache *cache, struct error *error)
{
    const struct scene *scene = &game->scene;
    struct level *level = &game->level;
    struct rig *rig = &game->rig;
    /* Classic would build all that these settings ask for. */
    struct bench_case idle = scene->crowd;
    idle.policy = HM_POLICY_RANDOM;
    idle.exclusive = false;
    idle.cell = 1;
    if (!borrow_job(&rig->step, &idle, level, cache, error) ||
        !borrow_job(&rig->walls, &scene->walls, level, cache, error) ||
        !borrow_job(&rig->distance, &scene->distance, level, cache, error) ||
        !borrow_job(&rig->contacts, &scene->contacts, level, cache, error))
        return false;
    hm_job *job = &rig->step.job;
    rig->step.work = scene->crowd;
    job->policy = (hm_policy)scene->crowd.policy;
    job->exclusive = scene->crowd.exclusive;
    job->cell = scene->crowd.cell;
    job->targets = level->targets;
    job->target_x = level->target_x;
    job->target_y = level->target_y;
    rig->level = level;
    rig->methods = case_is_library(&scene->crowd) ? &library_rig : &classic_rig;
    return accept(game, rig->methods->open(rig), "setting up", error);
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
    return open_rig(game, cache, error) && game_play(game, error) && game_settle(game, error);
}

void game_close(struct game *game)
{
    if (game->rig.methods)
        game->rig.methods->close(&game->rig);
    free(game->distances.answer[0]);
    free(game->contacts.answer[0]);
    free(game->contacts.answer[1]);
    level_close(&game->level);
    *game = (struct game){0};
}

static bool play_craters(struct game *game, struct error *error)
{
    return accept(game, game->rig.methods->dig(&game->rig), "craters", error);
}

static bool play_flow(struct game *game, struct error *error)
{
    return accept(game, game->rig.methods->aim(&game->rig), "flow", error);
}

static bool answer(struct game *game, struct solver *solver, struct batch *batch,
                   struct error *error)
{
    struct call call = {.count = batch->count, .first_tick = game->frames, .ticks = 1};
    return solver_answer(solver, batch, call, error);
}

static bool play_step(struct game *game, struct error *error)
{
    bool stepped = answer(game, &game->rig.step, &game->level.crowd, error);
    level_centre_circles(&game->level);
    return stepped;
}

static bool play_walls(struct game *game, struct error *error)
{
    return answer(game, &game->rig.walls, &game->level.circles, error);
}

static bool play_distance(struct game *game, struct error *error)
{
    return answer(game, &game->rig.distance, &game->distances, error);
}

/* Not through solver_answer, which would grow the list inside the frame. */
static bool play_contacts(struct game *game, struct error *error)
{
    const struct solver *solver = &game->rig.contacts;
    hm_batch rows = batch_slice(&game->contacts, 0, game->contacts.count);
    hm_status status = solver->engine->run(solver->state, &rows);
    game->pairs = rows.found;
    return status == HM_BUFFER_TOO_SMALL || accept(game, status, "contacts", error);
}

static bool play_stage(struct game *game, enum stage stage, struct error *error)
{
    static bool (*const plays[STAGE_COUNT])(struct game *, struct error *) = {
        play_craters, play_flow, play_step, play_walls, play_distance, play_contacts};
    double start = clock_seconds();
    bool played = plays[stage](game, error);
    game->seconds[stage] = clock_seconds() - start;
    return played;
}

bool game_play(struct game *game, struct error *error)
{
    if (level_is_worn(&game->level)) {
        level_restart(&game->level);
        if (!accept(game, game->rig.methods->restart(&game->rig), "restarting", error))
            return false;
    }
    level_advance(&game->level);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (scene_has(&game->scene, stage) && !play_stage(game, stage, error))
            return false;
    /* The byte map steers targets and checks answers, so it follows the library's mask too. */
    level_dig(&game->level);
    game->frames++;
    return true;
}

bool game_settle(struct game *game, struct error *error)
{
    if (game->pairs <= game->contacts.answer_capacity)
        return true;
    uint64_t roomy = game->pairs + game->pairs / 2;
    return batch_reserve_list(&game->contacts, roomy <= BATCH_MAX_LIST ? roomy : game->pairs,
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
                  answer_bytes(game->distances.kind);
    return game->rig.methods->memory(&game->rig) + each * circles->count +
           game->contacts.answer_capacity * answer_bytes(game->contacts.kind);
}
