/* The checks that a soak makes between frames. */
#include "workloads/frames/game.h"

#include <math.h>
#include <stdlib.h>
#ifdef HAVE_MALLINFO2
#include <malloc.h>
#endif

#include "model/picture.h"
#include "support/words.h"
#include "workloads/common/rounding.h"
#include "workloads/crowds/crowds.h"
#include "workloads/crowds/judge.h"

/* An agent's contacts are checked against the whole crowd, so few are sampled. */
enum { SAMPLED_AGENTS = 256, SAMPLED_FOR_CONTACTS = 4 };

/* The allocator's own caches and rounding, and the buffers of standard streams. */
#define HEAP_SLACK 65536.0

static double heap_bytes(void)
{
#ifdef HAVE_MALLINFO2
    /* It reads 0 under another allocator, such as a sanitizer's. */
    struct mallinfo2 heap = mallinfo2();
    if (heap.uordblks)
        return (double)heap.uordblks + (double)heap.hblkhd;
#endif
    return NAN;
}

struct audit audit_start(const struct game *game)
{
    double heap = heap_bytes();
    return (struct audit){.game = game,
                          .random = {game->scene.crowd.seed + 1},
                          .first_heap = heap,
                          .first_buffers = (double)game_memory(game),
                          .tally.heap_growth = isnan(heap) ? NAN : 0};
}

static bool check_cells(const struct level *level, struct error *fault)
{
    const int32_t *x = level->crowd.answer[0], *y = level->crowd.answer[1];
    for (size_t k = 0; k < level->crowd.count; k++)
        if (!picture_is_free(level->cells.picture, x[k], y[k]))
            return fail(fault, "agent %zu is in a wall at %d,%d", k, x[k], y[k]);
    return true;
}

/* Holds every agent's step to the walls, as craters have left them, and to the conflict rule. */
static bool check_steps(const struct game *game, struct error *fault)
{
    const struct level *level = &game->level;
    const struct snapshot ticks[] = {{.x = level->before.answer[0], .y = level->before.answer[1]},
                                     {.x = level->crowd.answer[0], .y = level->crowd.answer[1]}};
    struct graph graph = {0};
    struct judge judge = {0};
    if (!scene_has(&game->scene, STAGE_STEP))
        return true;
    bool ready = (graph_create(&graph, level->cells.picture, &game->sessions[STAGE_STEP].job) ||
                  fail_memory(fault)) &&
                 judge_open(&judge, &graph, level->crowd.count, 1, false, fault);
    for (size_t k = 0; ready && k < COUNT_OF(ticks); k++) {
        judge_moves(&judge, &ticks[k]);
        judge_new_trips(&judge, &ticks[k]);
    }
    struct breach breach = judge_breaches(&judge, case_conflicts(&game->scene.crowd));
    judge_close(&judge);
    free(graph.moves);
    return ready && (!breach.count ||
                     fail(fault, "agent %zu goes from %d,%d to %d,%d, %s", breach.agent,
                          breach.from.x, breach.from.y, breach.to.x, breach.to.y, breach.what));
}

/* One that started in a wall may have found no room, which the sampled answers judge. */
static bool check_bodies(const struct game *game, struct error *fault)
{
    const struct batch *moves = &game->moves;
    struct terrain terrain =
        terrain_of(map_picture(&game->level.map), (hm_fill)game->scene.move.outside);
    for (size_t k = 0; k < moves->count; k++) {
        struct vector at = {batch_answer(moves, 0, k), batch_answer(moves, 1, k)};
        double r = moves->input[2][k];
        struct vector from = {moves->input[0][k], moves->input[1][k]};
        bool was_free = circle_may_be(false, &terrain, from, r, 0);
        if (!(vector_length(at) <= HM_MAX_COORDINATE) ||
            !circle_may_be(false, &terrain, at, was_free ? r : 0,
                           rounding_epsilon(at.x, at.y, r, 0)))
            return fail(fault, "body %zu is in a wall at %.9g,%.9g", k, at.x, at.y);
    }
    return true;
}

static size_t draw_agent(struct audit *audit)
{
    return random_below(&audit->random, (uint32_t)audit->game->level.crowd.count);
}

static bool check_sample(const struct batch *batch, size_t agent, struct session *classic,
                         const struct terrain *terrain, struct error *fault)
{
    float row[KIND_MAX_INPUTS], answers[KIND_MAX_ANSWERS] = {0}; /* room for answers of any type */
    struct batch expected = {.kind = batch->kind,
                             .count = 1,
                             .answer = {answers, answers + 1, answers + 2, answers + 3}};
    struct claim claim = {&classic->job, terrain, .row = row};
    batch_row(batch, agent, row);
    for (size_t c = 0; c < batch->kind->input_count; c++)
        expected.input[c] = &row[c];
    if (!session_answer(classic, &expected, &(struct call){.count = 1}, fault))
        return false;
    for (size_t c = 0; c < batch->kind->answer_count; c++) {
        claim.answer[c] = batch_answer(batch, c, agent);
        claim.classic[c] = batch_answer(&expected, c, 0);
    }
    const char *wrong = rounding_judge(batch->kind, &claim);
    return !wrong ||
           fail(fault, "agent %zu at %.9g,%.9g with radius %.9g got %.9g; classic says %.9g (%s)",
                agent, row[0], row[1], row[2], claim.answer[0], claim.classic[0], wrong);
}

/* Classic is prepared afresh, since the walls may have changed. */
static bool check_query(struct audit *audit, enum stage stage, const struct batch *batch,
                        struct error *fault)
{
    if (!scene_has(&audit->game->scene, stage))
        return true;
    struct session classic = {&classic_engine, batch->kind, audit->game->sessions[stage].job,
                              "classic", .task = "the audit"};
    classic.job.editable = 0;
    classic.job.shared = NULL;
    struct terrain terrain = terrain_of(classic.job.map, classic.job.outside);
    bool agreed = session_prepare(&classic, fault);
    for (int k = 0; agreed && k < SAMPLED_AGENTS; k++, audit->tally.answers++)
        agreed = check_sample(batch, draw_agent(audit), &classic, &terrain, fault);
    session_close(&classic);
    return agreed || fail_in(fault, "%s", stage_name((int)stage));
}

/* Rounding may decide a pair that all but touches, so the count has a range. */
static bool check_contacts(struct audit *audit, size_t agent, struct error *fault)
{
    const struct batch *contacts = &audit->game->contacts;
    const uint32_t *first = contacts->answer[0], *second = contacts->answer[1];
    float own[KIND_MAX_INPUTS], other[KIND_MAX_INPUTS];
    size_t listed = 0, least = 0, most = 0;
    batch_row(contacts, agent, own);
    for (uint64_t k = 0; k < audit->game->contacts.answer_count; k++) {
        if (first[k] != agent && second[k] != agent)
            continue;
        uint32_t partner = first[k] == agent ? second[k] : first[k];
        if (partner < contacts->count)
            batch_row(contacts, partner, other);
        if (partner >= contacts->count || !circle_pair_may_be(true, own, other))
            return fail(fault, "agents %zu and %u are in contact, but do not touch", agent,
                        partner);
        listed++;
    }
    for (size_t k = 0; k < contacts->count; k++) {
        if (k == agent ||
            fabsf(contacts->input[0][k] - own[0]) > contacts->input[2][k] + own[2] + 1)
            continue;
        batch_row(contacts, k, other);
        least += !circle_pair_may_be(false, own, other);
        most += circle_pair_may_be(true, own, other);
    }
    audit->tally.answers++;
    return (listed >= least && listed <= most) ||
           fail(fault, "agent %zu has %zu contacts; testing every pair gives %zu", agent, listed,
                listed < least ? least : most);
}

static bool check_samples(struct audit *audit, struct error *fault)
{
    const struct game *game = audit->game;
    bool agreed = check_query(audit, STAGE_MOVE, &game->moves, fault) &&
                  check_query(audit, STAGE_WALLS, &game->level.circles, fault) &&
                  check_query(audit, STAGE_DISTANCE, &game->distances, fault);
    int sampled = scene_has(&game->scene, STAGE_CONTACTS) ? SAMPLED_FOR_CONTACTS : 0;
    for (int k = 0; agreed && k < sampled; k++)
        agreed = check_contacts(audit, draw_agent(audit), fault);
    return agreed;
}

static bool check_heap(struct audit *audit, struct error *fault)
{
    double growth = heap_bytes() - audit->first_heap;
    double accounted = (double)game_memory(audit->game) - audit->first_buffers;
    if (growth > audit->tally.heap_growth)
        audit->tally.heap_growth = growth;
    return !(growth > accounted + HEAP_SLACK) ||
           fail(fault, "the heap has grown by %s", spell_bytes(growth));
}

bool audit_frame(struct audit *audit, struct error *fault)
{
    audit->tally.checks++;
    const struct game *game = audit->game;
    bool all_free = scene_has(&game->scene, STAGE_MOVE) ? check_bodies(game, fault)
                                                        : check_cells(&game->level, fault);
    return (all_free && check_steps(game, fault) && check_samples(audit, fault) &&
            check_heap(audit, fault)) ||
           fail_in(fault, "in frame %.0f", (double)game->frames);
}
