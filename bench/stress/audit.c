#include "stress/audit.h"

#include <math.h>
#ifdef HAVE_MALLINFO2
#include <malloc.h>
#endif

#include "support/words.h"
#include "verify/rounding.h"
#include "workload/spots.h"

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

bool audit_open(struct audit *audit, const struct game *game, struct error *error)
{
    const hm_job *walls = &game->rig.walls.job, *distance = &game->rig.distance.job;
    *audit = (struct audit){.game = game, .random = {game->scene.crowd.seed + 1}};
    /* The box around the original's walls still holds them after any crater or restart. */
    audit->terrain = terrain_of(map_picture(game->level.original), walls->outside);
    audit->terrain.pixels = game->level.map.pixels;
    if (classic_engine.prepare(walls, &audit->classic_walls) != HM_OK ||
        classic_engine.prepare(distance, &audit->classic_distance) != HM_OK)
        return fail_memory(error);
    audit->first_heap = heap_bytes();
    audit->first_buffers = (double)game_memory(game);
    audit->heap_growth = isnan(audit->first_heap) ? NAN : 0;
    return true;
}

void audit_close(struct audit *audit)
{
    classic_engine.release(audit->classic_walls);
    classic_engine.release(audit->classic_distance);
    *audit = (struct audit){0};
}

static bool check_cells(const struct level *level, struct error *fault)
{
    const int32_t *x = level->crowd.answer[0], *y = level->crowd.answer[1];
    for (size_t k = 0; k < level->crowd.count; k++)
        if (!picture_is_free(level->cells.picture, x[k], y[k]))
            return fail(fault, "agent %zu is in a wall at %d,%d", k, x[k], y[k]);
    return true;
}

static bool check_answer(struct audit *audit, enum stage stage, size_t agent, struct error *fault)
{
    const struct game *game = audit->game;
    bool walls = stage == STAGE_WALLS;
    const struct batch *batch = walls ? &game->level.circles : &game->distances;
    float row[KIND_MAX_INPUTS], distance = 0;
    uint8_t hit = 0;
    batch_row(batch, agent, row);
    hm_batch one = batch_slice(batch, agent, 1);
    one.answer[0] = walls ? (void *)&hit : &distance;
    classic_engine.run(walls ? audit->classic_walls : audit->classic_distance, &one);
    struct claim claim = {.job = walls ? &game->rig.walls.job : &game->rig.distance.job,
                          .terrain = &audit->terrain,
                          .row = row,
                          .answer = {batch_answer(batch, 0, agent)},
                          .classic = {walls ? (double)hit : distance}};
    audit->answers++;
    return !rounding_judge(batch->kind, &claim) ||
           fail(fault, "%s of agent %zu at %.9g,%.9g with radius %.9g is %.9g; classic says %.9g",
                stage_name((int)stage), agent, row[0], row[1], row[2], claim.answer[0],
                claim.classic[0]);
}

/* Rounding may decide a pair that all but touches, so the count has a range. */
static bool check_contacts(struct audit *audit, size_t agent, struct error *fault)
{
    const struct batch *contacts = &audit->game->contacts;
    const uint32_t *first = contacts->answer[0], *second = contacts->answer[1];
    float own[KIND_MAX_INPUTS], other[KIND_MAX_INPUTS];
    size_t listed = 0, least = 0, most = 0;
    batch_row(contacts, agent, own);
    for (uint64_t k = 0; k < audit->game->pairs; k++) {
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
    audit->answers++;
    return (listed >= least && listed <= most) ||
           fail(fault, "agent %zu has %zu contacts; testing every pair gives %zu", agent, listed,
                listed < least ? least : most);
}

static bool check_samples(struct audit *audit, struct error *fault)
{
    const struct scene *scene = &audit->game->scene;
    for (int k = 0; k < SAMPLED_AGENTS; k++) {
        size_t agent = random_below(&audit->random, (uint32_t)audit->game->level.crowd.count);
        for (enum stage stage = STAGE_WALLS; stage <= STAGE_DISTANCE; stage++)
            if (scene_has(scene, stage) && !check_answer(audit, stage, agent, fault))
                return false;
        if (k < SAMPLED_FOR_CONTACTS && scene_has(scene, STAGE_CONTACTS) &&
            !check_contacts(audit, agent, fault))
            return false;
    }
    return true;
}

static bool check_heap(struct audit *audit, struct error *fault)
{
    double growth = heap_bytes() - audit->first_heap;
    double accounted = (double)game_memory(audit->game) - audit->first_buffers;
    if (growth > audit->heap_growth)
        audit->heap_growth = growth;
    return !(growth > accounted + HEAP_SLACK) ||
           fail(fault, "the heap has grown by %s", spell_bytes(growth));
}

bool audit_frame(struct audit *audit, struct error *fault)
{
    audit->checks++;
    return (check_cells(&audit->game->level, fault) && check_samples(audit, fault) &&
            check_heap(audit, fault)) ||
           fail_in(fault, "in frame %.0f", (double)audit->game->frames);
}
