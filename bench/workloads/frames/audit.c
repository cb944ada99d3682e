/* The checks that a soak makes between frames. */
#include "workloads/frames/game.h"

#include <math.h>
#ifdef HAVE_MALLINFO2
#include <malloc.h>
#endif

#include "support/words.h"
#include "workloads/common/truth.h"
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

void audit_start(struct game *game)
{
    double heap = heap_bytes();
    game->audit = (struct audit){.random = {game->scene.crowd.seed + 1},
                                 .first_heap = heap,
                                 .first_buffers = (double)game_memory(game),
                                 .tally.heap_growth = isnan(heap) ? NAN : 0};
}

/* Holds every agent's cell and step to the walls, as craters have left them, and to the conflict
 * rule. Where the stage is off, the steps are all stays. */
static bool check_steps(const struct game *game, struct error *fault)
{
    const struct batch *crowd = &game->director.crowd;
    for (size_t k = 0; k < crowd->count; k++) {
        struct place at = place_of(crowd, k);
        if (!board_is_free(&game->board, at))
            return fail(fault, "agent %zu is in a wall at %d,%d", k, at.x, at.y);
    }
    SCOPED(judge_close) struct judge judge;
    if (!judge_open(&judge, &game->board, game->director.job, crowd->count, 1, false, fault))
        return false;
    judge_moves(&judge, &game->before);
    judge_moves(&judge, crowd);
    struct breach breach = judge.breach;
    return !breach.count ||
           fail(fault, "agent %zu goes from %d,%d to %d,%d, %s", breach.agent, breach.from.x,
                breach.from.y, breach.to.x, breach.to.y, breach.what);
}

/* One that started in a wall may have found no room, which the sampled answers judge. */
static bool check_bodies(const struct game *game, struct error *fault)
{
    const struct batch *moves = &game->moves;
    struct terrain terrain = terrain_of(game->board.map, (hm_fill)game->scene.move.outside);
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

static size_t draw_agent(struct game *game)
{
    return random_below(&game->audit.random, (uint32_t)game->circles.count);
}

static bool check_sample(const struct batch *batch, size_t agent, struct session *classic,
                         const struct terrain *terrain, struct error *fault)
{
    struct claim claim = {batch->kind, &classic->job, .terrain = terrain};
    const float *row = claim.row;
    batch_row(batch, agent, claim.row);
    for (size_t c = 0; c < batch->kind->answer_count; c++)
        claim.answer[c] = batch_answer(batch, c, agent);
    if (!claim_ask_classic(&claim, classic, fault))
        return false;
    const char *wrong = rounding_judge(&claim);
    return !wrong ||
           fail(fault, "agent %zu at %.9g,%.9g with radius %.9g got %.9g; classic says %.9g (%s)",
                agent, row[0], row[1], row[2], claim.answer[0], claim.classic[0], wrong);
}

/* Classic is prepared afresh, since the walls may have changed. */
static bool check_query(struct game *game, enum stage stage, const struct batch *batch,
                        struct error *fault)
{
    if (!scene_has(&game->scene, stage))
        return true;
    SCOPED(session_close)
    struct session classic = {&classic_engine, batch->kind, game->sessions[stage].job, "classic",
                              .task = "the audit"};
    classic.job.editable = 0;
    classic.job.shared = NULL;
    struct terrain terrain = terrain_of(classic.job.map, classic.job.outside);
    bool agreed = session_prepare(&classic, fault);
    for (int k = 0; agreed && k < SAMPLED_AGENTS; k++, game->audit.tally.answers++)
        agreed = check_sample(batch, draw_agent(game), &classic, &terrain, fault);
    return agreed || fail_in(fault, "%s", stage_name((int)stage));
}

/* Rounding may decide a pair that all but touches, so the count has a range. */
static bool check_contacts(struct game *game, size_t agent, struct error *fault)
{
    const struct batch *contacts = &game->contacts;
    const uint32_t *first = contacts->answer[0], *second = contacts->answer[1];
    float own[KIND_MAX_INPUTS], other[KIND_MAX_INPUTS];
    size_t listed = 0, least = 0, most = 0;
    batch_row(contacts, agent, own);
    for (uint64_t k = 0; k < game->contacts.answer_count; k++) {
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
    game->audit.tally.answers++;
    return (listed >= least && listed <= most) ||
           fail(fault, "agent %zu has %zu contacts; testing every pair gives %zu", agent, listed,
                listed < least ? least : most);
}

static bool check_heap(struct game *game, struct error *fault)
{
    double growth = heap_bytes() - game->audit.first_heap;
    double accounted = (double)game_memory(game) - game->audit.first_buffers;
    if (growth > game->audit.tally.heap_growth)
        game->audit.tally.heap_growth = growth;
    return !(growth > accounted + HEAP_SLACK) ||
           fail(fault, "the heap has grown by %s", spell_bytes(growth));
}

struct stress_soak frames_audit(struct trial *trial)
{
    struct game *game = trial->own;
    struct error fault;
    bool passed =
        (scene_has(&game->scene, STAGE_MOVE) ? check_bodies : check_steps)(game, &fault) &&
        check_query(game, STAGE_MOVE, &game->moves, &fault) &&
        check_query(game, STAGE_WALLS, &game->circles, &fault) &&
        check_query(game, STAGE_DISTANCE, &game->distances, &fault);
    for (int k = 0; scene_has(&game->scene, STAGE_CONTACTS) && k < SAMPLED_FOR_CONTACTS; k++)
        passed = passed && check_contacts(game, draw_agent(game), &fault);
    game->audit.tally.checks++;
    if (!passed || !check_heap(game, &fault))
        game->audit.tally.fault = internf("in frame %.0f: %s", (double)game->frames, fault.message);
    return game->audit.tally;
}
