/* Frames allocate nothing, both engines play the same game, and the audit can fail. */
#include <math.h>
#include <string.h>

#include "tests/program/unit.h"
#include "tests/stress/allocations.h"
#include "workloads/crowds/crowds.h"
#include "workloads/frames/game.h"

enum { AGENTS = 500, FRAMES = 40 };

static struct input_cache cache;
static struct error error;

/* Every stage, on a map that is small enough to be restarted several times. */
static struct scene busy_scene(int backend, hm_policy policy, int cell, int threads)
{
    struct bench_case crowd = *default_case(), stage = *default_case();
    crowd.kind_name = intern("agents");
    crowd.map = intern("caves:200");
    crowd.backend = backend;
    crowd.policy = (int)policy;
    crowd.directions = 1;
    crowd.replan = 1;
    crowd.cell = cell;
    crowd.threads = threads;
    stage.radius[0].value = 1;
    stage.radius[1].value = 4;
    assert_true(case_settle(&crowd, &error));
    struct scene scene = {.walls = stage, .distance = stage, .soaks = true};
    scene.stages = ~0u & ~(1u << STAGE_FLOW | 1u << STAGE_MOVE);
    scene_set_crowd(&scene, &crowd);
    scene.craters = 2;
    scene.crater_radius = 12.5;
    return scene;
}

static struct scene scene_of_bodies(int backend)
{
    struct scene scene = busy_scene(backend, HM_POLICY_CHASE, 2, 1);
    scene.stages ^= 1u << STAGE_STEP | 1u << STAGE_MOVE;
    scene.crowd.clearance.value = 4;
    scene.speed = 1.5;
    return scene;
}

static struct scene in_teams(struct scene scene, hm_conflicts conflicts)
{
    scene.crowd.policy = POLICY_SEEK;
    scene.crowd.conflicts = CONFLICTS_OF(conflicts);
    scene.crowd.goals = 3;
    scene.stages &= ~(1u << STAGE_FLOW);
    scene.lifetime = 10;
    return scene;
}

static struct game *open_game(struct trial *trial, struct scene scene)
{
    assert_true(frames_open(trial, &scene, AGENTS, &cache, &error));
    return trial->own;
}

static void play(struct game *game)
{
    assert_true(game_renew(game, &error) && game_play(game, &error) && game_settle(game, &error));
}

static size_t allocations_in_frames(struct scene scene)
{
    size_t before = allocations, inside = 0;
    struct trial trial;
    struct game *game = open_game(&trial, scene);
    assert_true(allocations > before); /* the counter works */
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_true(game_renew(game, &error));
        before = allocations;
        bool played = game_play(game, &error);
        inside += allocations - before;
        assert_true(played && game_settle(game, &error));
    }
    trial_close(&trial);
    return inside;
}

TEST(a_frame_allocates_nothing)
{
    if (!COUNTS_ALLOCATIONS)
        skip();
    for (int backend = BACKEND_CLASSIC; backend <= BACKEND_OF(HM_BACKEND_SCALAR); backend++) {
        if (backend == BACKEND_PLAIN) /* it has no agents */
            continue;
        struct scene sampled = busy_scene(backend, HM_POLICY_PERSISTENT, 2, 1);
        sampled.walls.method = HM_METHOD_RING;
        sampled.distance.method = HM_METHOD_MARCH;
        sampled.crowd.exclusive = true;
        sampled.indexed = false;
        assert_int_equal(allocations_in_frames(sampled), 0);
        assert_int_equal(allocations_in_frames(busy_scene(backend, HM_POLICY_CHASE, 1, 1)), 0);
        assert_int_equal(allocations_in_frames(busy_scene(backend, HM_POLICY_RANDOM, 1, 2)), 0);
        assert_int_equal(allocations_in_frames(scene_of_bodies(backend)), 0);
        assert_int_equal(
            allocations_in_frames(in_teams(scene_of_bodies(backend), HM_CONFLICTS_PASS)), 0);
        if (backend != BACKEND_CLASSIC) /* whose qsort may */
            assert_int_equal(allocations_in_frames(in_teams(sampled, HM_CONFLICTS_YIELD)), 0);
    }
}

static void assert_same_frame(const struct game *a, const struct game *b)
{
    for (size_t axis = 0; axis < 2; axis++)
        assert_memory_equal(a->director.crowd.answer[axis], b->director.crowd.answer[axis],
                            AGENTS * sizeof(int32_t));
    assert_memory_equal(a->circles.answer[0], b->circles.answer[0], AGENTS);
    for (size_t k = 0; k < AGENTS; k++)
        assert_true(fabs(batch_answer(&a->distances, 0, k) - batch_answer(&b->distances, 0, k)) <
                    1e-3);
    assert_int_equal(a->contacts.answer_count, b->contacts.answer_count);
}

/* Chasers draw nothing, so any difference in craters, cells or flows would part the two crowds. */
TEST(classic_and_the_library_play_the_same_game)
{
    for (int cell = 1; cell <= 3; cell += 2) {
        int restarts = 0, moves = 0;
        struct trial classic_trial;
        struct game *classic =
            open_game(&classic_trial, busy_scene(BACKEND_CLASSIC, HM_POLICY_CHASE, cell, 1));
        struct trial library_trial;
        struct game *library = open_game(
            &library_trial, busy_scene(default_case()->backend, HM_POLICY_CHASE, cell, 2));
        for (int frame = 0; frame < FRAMES; frame++) {
            struct place from = target_of(library->director.job, 0);
            restarts += level_is_worn(library);
            play(classic);
            play(library);
            moves += (unsigned)way_between(from, target_of(library->director.job, 0)) < 4;
            assert_same_frame(classic, library);
            assert_memory_not_equal(library->map.pixels, library->original->pixels, 200 * 200);
        }
        assert_true(restarts >= 2 && moves >= FRAMES / 4);
        trial_close(&classic_trial);
        trial_close(&library_trial);
    }
}

/* Wherever the library's bodies are, classic takes the same step by its own flow. */
TEST(bodies_follow_the_flow_and_keep_their_speed)
{
    struct trial classic_trial;
    struct game *classic = open_game(&classic_trial, scene_of_bodies(BACKEND_CLASSIC));
    struct trial library_trial;
    struct game *library = open_game(&library_trial, scene_of_bodies(default_case()->backend));
    double wished = 0, gone = 0, contacts = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const struct batch *moves = &library->moves;
        for (size_t axis = 0; axis < 2; axis++) {
            memcpy(classic->circles.input[axis], moves->answer[axis], AGENTS * sizeof(float));
            memcpy(classic->director.crowd.answer[axis], library->director.crowd.answer[axis],
                   AGENTS * sizeof(int32_t));
        }
        play(classic);
        play(library);
        for (size_t axis = 0; axis < 2; axis++)
            assert_memory_equal(classic->director.crowd.answer[axis],
                                library->director.crowd.answer[axis], AGENTS * sizeof(int32_t));
        audit_start(classic);
        audit_start(library);
        assert_true(!frames_audit(&classic_trial).fault && !frames_audit(&library_trial).fault);
        for (size_t k = 0; k < AGENTS; k++) {
            wished += hypotf(moves->input[3][k], moves->input[4][k]);
            gone += hypot(batch_answer(moves, 0, k) - moves->input[0][k],
                          batch_answer(moves, 1, k) - moves->input[1][k]);
            contacts += batch_answer(moves, 2, k) != 0;
        }
    }
    assert_true(wished > 0.5 * 1.5 * AGENTS * FRAMES && gone > 0.95 * wished && contacts > 0);
    trial_close(&classic_trial);
    trial_close(&library_trial);
}

TEST(the_list_of_contacts_grows_between_frames)
{
    struct scene scene = busy_scene(default_case()->backend, HM_POLICY_FIRST_FREE, 1, 1);
    scene.craters = 0; /* so that no restart scatters the crowd as it piles up */
    struct trial trial;
    struct game *game = open_game(&trial, scene);
    size_t first_room = game->contacts.answer_capacity;
    audit_start(game);
    for (int frame = 0; frame < FRAMES; frame++) {
        play(game);
        assert_true(game->contacts.answer_count <= game->contacts.answer_capacity);
        assert_true(!frames_audit(&trial).fault);
    }
    assert_true(game->contacts.answer_capacity > first_room);
    trial_close(&trial);
}

/* Agents that the returning walls bury start again, or the audit would find them. */
TEST(craters_do_not_wear_the_map_away)
{
    struct scene scenes[] = {scene_of_bodies(default_case()->backend),
                             busy_scene(default_case()->backend, HM_POLICY_PERSISTENT, 2, 1)};
    scenes[1].crowd.exclusive = true;
    for (size_t k = 0; k < COUNT_OF(scenes); k++) {
        scenes[k].crater_radius = 6;
        struct trial trial;
        struct game *game = open_game(&trial, scenes[k]);
        audit_start(game);
        for (int frame = 0; frame < 200; frame++) {
            size_t cleared = 0;
            play(game);
            for (size_t at = 0; at < 200 * 200; at++)
                cleared += game->map.pixels[at] != game->original->pixels[at];
            assert_in_range(cleared, 1, 200 * 200 / 20);
            assert_true(!frames_audit(&trial).fault);
        }
        trial_close(&trial);
    }
}

static void bury_an_agent(struct game *game)
{
    ((int32_t *)game->director.crowd.answer[0])[AGENTS - 1] = -1;
}

static void teleport_an_agent(struct game *game)
{
    put_agent(&game->director.crowd, 0, place_of(&game->director.crowd, 1));
}

/* Both steps are legal in themselves. */
static void collide_two_agents(struct game *game)
{
    put_agent(&game->before, 1, place_of(&game->before, 0));
    put_agent(&game->director.crowd, 1, place_of(&game->director.crowd, 0));
}

static void miss_the_walls(struct game *game)
{
    memset(game->circles.answer[0], 0, AGENTS);
}

static void stretch_distances(struct game *game)
{
    for (size_t k = 0; k < AGENTS; k++)
        ((float *)game->distances.answer[0])[k] += 0.01f;
}

static void lose_contacts(struct game *game)
{
    game->contacts.answer_count = 0;
}

static void invent_contacts(struct game *game)
{
    for (uint64_t k = 0; k < game->contacts.answer_count; k++)
        ((uint32_t *)game->contacts.answer[1])[k] = (uint32_t)(k % AGENTS);
}

static void bury_a_body(struct game *game)
{
    const uint8_t *pixels = game->map.pixels, *wall = memchr(pixels + 200 * 100, 1, 200 * 100);
    ((float *)game->moves.answer[0])[0] = (float)((wall - pixels) % 200) + 0.5f;
    ((float *)game->moves.answer[1])[0] = floorf((float)(wall - pixels) / 200) + 0.5f;
}

static void freeze_bodies(struct game *game)
{
    memcpy(game->moves.answer[0], game->moves.input[0], AGENTS * sizeof(float));
    memcpy(game->moves.answer[1], game->moves.input[1], AGENTS * sizeof(float));
}

static void *volatile leaked;

static void leak(struct game *game)
{
    (void)game;
    leaked = malloc(1 << 20);
}

TEST(the_audit_catches_each_fault)
{
    static const struct {
        void (*spoil)(struct game *game);
        const char *phrase;
    } faults[] = {{bury_an_agent, "agent 499 is in a wall"},
                  {teleport_an_agent, "agent 0 goes from"},
                  {collide_two_agents, "where another agent is"},
                  {miss_the_walls, "walls: agent"},
                  {stretch_distances, "distance: agent"},
                  {lose_contacts, "testing every pair"},
                  {invent_contacts, "contact"},
                  {bury_a_body, "body 0 is in a wall"},
                  {freeze_bodies, "move: agent"},
                  {leak, "heap has grown"}};
    for (size_t k = 0; k < COUNT_OF(faults); k++) {
        bool of_bodies = faults[k].spoil == bury_a_body || faults[k].spoil == freeze_bodies;
        struct trial trial;
        struct game *game = open_game(
            &trial, of_bodies
                        ? scene_of_bodies(default_case()->backend)
                        : in_teams(busy_scene(default_case()->backend, HM_POLICY_RANDOM, 1, 1),
                                   HM_CONFLICTS_YIELD));
        audit_start(game);
        assert_true(!frames_audit(&trial).fault);
        faults[k].spoil(game);
        bool passed = true;
        for (int check = 0; passed && check < 10; check++)
            passed = !frames_audit(&trial).fault;
        if (faults[k].spoil != leak || !isnan(game->audit.first_heap)) {
            assert_false(passed);
            assert_has(game->audit.tally.fault, faults[k].phrase);
        }
        trial_close(&trial);
    }
    free(leaked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_allocates_nothing),
        cmocka_unit_test(classic_and_the_library_play_the_same_game),
        cmocka_unit_test(bodies_follow_the_flow_and_keep_their_speed),
        cmocka_unit_test(the_list_of_contacts_grows_between_frames),
        cmocka_unit_test(craters_do_not_wear_the_map_away),
        cmocka_unit_test(the_audit_catches_each_fault),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    input_cache_clear(&cache);
    return failed;
}
