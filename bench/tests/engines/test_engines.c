/* Known answers from the classic loops and the library, and what the engines say of themselves. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "engines/engine.h"
#undef fail /* cmocka has its own */
#include <cmocka.h>

#include "model/batch.h"

static const hm_plugin *const engines[] = {&classic_engine, &library_engine};

/* `text` has a '#' or '.' for each pixel and a '/' between rows. */
static hm_job job_for(const char *kind, const char *shape, const char *text)
{
    static uint8_t pixels[256];
    int32_t width = (int32_t)strcspn(text, "/"), count = 0;
    for (; *text; text++)
        if (*text != '/')
            pixels[count++] = *text == '#';
    hm_picture map = {width, count / width, pixels};
    return (hm_job){sizeof(hm_job), kind,      shape,       .map = map, .sprite = map,
                    .samples = 4,   .step = 1, .reach = 50, .cell = 1,  .directions = 4,
                    .seed = 1,      .index = 1};
}

static const struct known {
    const char *kind, *shape, *map;
    hm_method method;
    hm_fill outside;
    float row[KIND_MAX_INPUTS], answer[KIND_MAX_ANSWERS];
} known[] = {
    {"point", "point", "#..", .row = {-0.5f, 0.5f}, {0}},
    {"point", "point", "...", .outside = HM_SOLID, {3, 0}, {1}},
    {"point", "point", "...", .outside = HM_SOLID, {NAN, 0}, {0}},
    {"point", "point", ".../.#.", HM_METHOD_BOUNDS, .row = {2, 2}, {1}},
    {"point", "point", "...", HM_METHOD_BOUNDS, .row = {0, 0}, {0}},
    {"circle-pair", "circle", ".", .row = {0, 0, 2, 3, 4, 3}, {0}},
    {"circle-pair", "circle", ".", .row = {0, 0, 2, 3, 4, 3.01f}, {1}},
    {"circle-pair", "circle", ".", .row = {0, 0, 9, 0, 0, -1}, {0}},
    {"box-pair", "point", ".", .row = {0, 0, 2, 2, 2, 2, 1, 1}, {1}},
    {"box-pair", "point", ".", .row = {0, 0, 2, 2, 2.01f, 0, 2, 2}, {0}},
    {"circle", "circle", ".../.#./...", HM_METHOD_RING, .row = {1.5f, 1.5f, 1}, {0}},
    {"circle", "circle", "#./#./#./#.", HM_METHOD_RING, .row = {1, 3.5f, 3}, {0}},
    {"circle", "circle", "..#", .row = {-1, 5, 5}, {0}},
    {"circle", "circle", "..#", .row = {-1, 5, 5.01f}, {1}},
    {"circle", "circle", "..#", .row = {2.5f, 0.5f, 0}, {1}},
    {"distance", "point", "....#", .row = {1, -4}, {5}},
    {"distance", "point", ".../.../...", .outside = HM_SOLID, {0.25f, 1.5f}, {0.25f}},
    {"distance", "circle", "....#", .row = {-60, 0.5f, 20}, {44}},
    {"distance", "circle", "....#", .row = {0, 0, -1}, {NAN}},
    {"distance", "point", "....#", HM_METHOD_MARCH, .row = {3.9f, 0.5f}, {1}},
    {"distance", "circle", "....#", HM_METHOD_MARCH, .row = {4.5f, 0.5f, 2}, {50}},
    {"ray", "point", ".#/#.", .row = {0.5f, 0.5f, 1, 1}, {0.70710678f}},
    {"ray", "point", ".#/..", .row = {0.5f, 0.5f, 1, 1}, {50}},
    {"ray", "point", ".#/#.", .row = {1, 1, -1, -1}, {0}},
    {"ray", "point", "#../..#", .row = {0, 1, 1, 0}, {2}},
    {"ray", "point", "....#", .row = {0.5f, 0.5f, 1e-30f, 0}, {3.5f}},
    {"ray", "point", "....#", .row = {0.5f, 0.5f, 0, 0}, {NAN}},
    {"ray", "point", "....#", HM_METHOD_MARCH, .row = {0.5f, 0.5f, 3, 0}, {4}},
    {"cast", "circle", "#####/.....", .row = {1, 2, 1, 1, 0}, {50}},
    {"cast", "circle", "#####/.....", .row = {1, 2, 1, 0, -1}, {0}},
    {"cast", "circle", "....#/...../....#", .row = {0.5f, 1.5f, 1.3f, 1, 0}, {2.3f}},
    {"nearest", "point", ".#./#.#", .row = {1.5f, 1.5f}, {0.5f, 1.5f, 1}},
    {"nearest", "point", ".#./#.#", .row = {1.5f, 1.75f}, {0.5f, 1, 1.75f}},
    {"nearest", "point", "#", .row = {-50, 0}, {50, NAN, NAN}},
    {"sight", "point", "#......#/.......#", .row = {-16777216, 1.5f, 6.5f, 1.5f}, {0}},
    {"sight", "point", "#......#/.......#", .row = {-16777216, 1.5f, 16777216, 1.5f}, {1}},
    {"sight", "point", "..#", HM_METHOD_MARCH, .row = {-16777216, 0.5f, 64, 0.5f}, {0}},
    {"overlap", "point", "##.#/...#", .row = {0, 0}, {4}},
    {"overlap", "point", "##.#/...#", .outside = HM_SOLID, {1, 0}, {3}},
    {"overlap", "point", "##.#/...#", .row = {0.5f, 0}, {4}},
    {"overlap", "point", "##.#/...#", HM_METHOD_BOUNDS, .row = {4, 2}, {1}},
    {"overlap", "point", "##.#/...#", HM_METHOD_BOUNDS, .row = {5, 2}, {0}},
};

static void ask(const hm_plugin *engine, const struct known *test)
{
    hm_job job = job_for(test->kind, test->shape, test->map);
    job.method = test->method;
    job.outside = test->outside;
    const struct kind *kind = kind_find(test->kind, test->shape);
    struct batch batch;
    struct error error;
    batch = (struct batch){.kind = kind};
    assert_true(batch_resize(&batch, 1, &error));
    for (size_t c = 0; c < kind->input_count; c++)
        batch.input[c][0] = test->row[c];
    void *state = NULL;
    hm_batch slice;
    batch_slice(&batch, 0, 1, &slice);
    assert_int_equal(engine->prepare(&job, &state), HM_OK);
    assert_int_equal(engine->run(state, &slice),
                     !kind_row_fault(kind, &job, test->row) ? HM_OK : HM_INVALID_ROWS);
    for (size_t c = 0; c < kind->answer_count; c++) {
        double got = batch_answer(&batch, c, 0), wanted = test->answer[c];
        if (isnan(wanted) ? !isnan(got) : !(fabs(got - wanted) <= 1e-5 * wanted))
            fail_msg("%s, answer %td: %.9g, not %.9g", engine->name, test - known, got, wanted);
    }
    engine->release(state);
    batch_free(&batch);
}

static void known_answers(void **unused)
{
    (void)unused;
    for (size_t e = 0; e < 2; e++)
        for (size_t k = 0; k < sizeof known / sizeof *known; k++)
            ask(engines[e], &known[k]);
}

static void jobs_are_refused_alike(void **unused)
{
    (void)unused;
    for (size_t e = 0; e < 2; e++) {
        void *state = NULL;
        hm_job job = job_for("teleport", "point", ".#");
        assert_int_equal(engines[e]->prepare(&job, &state), HM_UNSUPPORTED);
        job.kind = "cast";
        job.method = HM_METHOD_MARCH;
        assert_int_equal(engines[e]->prepare(&job, &state), HM_UNSUPPORTED);
        job.kind = "distance";
        job.samples = HM_MAX_SAMPLES;
        job.reach = HM_MAX_REACH;
        assert_int_equal(engines[e]->prepare(&job, &state), HM_OVER_LIMIT);
        job = job_for("agents", "point", ".#");
        job.policy = HM_POLICY_CHASE;
        job.targets = 1;
        job.target_x = &(int32_t){2};
        job.target_y = &(int32_t){0};
        assert_int_equal(engines[e]->prepare(&job, &state), HM_BLOCKED);
        assert_null(state);
    }
}

static void chasers_go_round_and_queue(void **unused)
{
    (void)unused;
    for (size_t e = 0; e < 2; e++) {
        hm_job job = job_for("agents", "point", ".../##./#..");
        job.policy = HM_POLICY_CHASE;
        job.exclusive = job.targets = 1;
        job.target_x = &(int32_t){1};
        job.target_y = &(int32_t){2};
        void *state = NULL;
        assert_int_equal(engines[e]->prepare(&job, &state), HM_OK);
        assert_int_equal(engines[e]->rebuild(state), HM_OK);
        assert_true(engines[e]->index_memory(state) > 0);

        int32_t x[] = {0, 0}, y[] = {0, 0};
        hm_batch batch = {sizeof batch, 2, .answer = {x, y}, .ticks = 9};
        assert_int_equal(engines[e]->run(state, &batch), HM_BLOCKED);
        x[1] = 1;
        assert_int_equal(engines[e]->run(state, &batch), HM_OK);
        assert_memory_equal(x, ((int32_t[]){2, 1}), sizeof x);
        assert_memory_equal(y, ((int32_t[]){2, 2}), sizeof y);
        engines[e]->release(state);
    }
}

static size_t index_bytes(const char *kind, hm_method method, uint32_t index)
{
    static const uint8_t pixels[64 * 64] = {1};
    hm_job job = job_for(kind, "point", ".");
    job.map = (hm_picture){64, 64, pixels};
    job.method = method;
    job.index = index;
    void *state = NULL;
    assert_int_equal(library_engine.prepare(&job, &state), HM_OK);
    size_t bytes = library_engine.index_memory(state);
    assert_true(library_engine.memory(state) > bytes);
    assert_int_equal(library_engine.rebuild(state), bytes ? HM_OK : HM_UNSUPPORTED);
    library_engine.release(state);
    return bytes;
}

static void the_library_builds_only_what_it_uses(void **unused)
{
    (void)unused;
    assert_int_equal(index_bytes("point", HM_METHOD_EXACT, 1), 0);
    assert_int_equal(index_bytes("distance", HM_METHOD_EXACT, 0), 0);
    size_t plain = index_bytes("distance", HM_METHOD_EXACT, 1);
    assert_true(plain > 0);
    assert_int_equal(index_bytes("ray", HM_METHOD_MARCH, 1), plain);
    assert_true(index_bytes("ray", HM_METHOD_EXACT, 1) > plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_answers),
        cmocka_unit_test(jobs_are_refused_alike),
        cmocka_unit_test(chasers_go_round_and_queue),
        cmocka_unit_test(the_library_builds_only_what_it_uses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
