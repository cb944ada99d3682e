/* What must hold for every kind, and for any shape of row. */
#include "tests/program/unit.h"

#include "engines/checker/scenario.h"
#include "engines/session.h"
#include "model/input_cache.h"
#include "model/picture.h"
#include "workloads/common/rounding.h"
#include "workloads/kinds.h"

static struct error error;

/* A column that its generator forgot would be all zeros, and then nothing would test it. */
TEST(both_generators_fill_every_column)
{
    for (size_t k = 0; k < kind_count; k++) {
        const struct kind *kind = kinds[k];
        struct input_cache cache = {0};
        struct bench_case work = case_of(internf(
            "{'kind': '%s', 'shape': '%s', 'map': 'posts:128', 'queries': 100, 'batches': 1}",
            kind->name, kind_shape(kind)));
        const struct batch *rows = &input_cache_rows(&cache, &work, &error)->rows;
        size_t everyday[KIND_MAX_INPUTS] = {0}, hostile[KIND_MAX_INPUTS] = {0}, hostile_rows = 0;
        for (uint64_t round = 0; round < 8; round++) {
            struct scenario scenario;
            scenario_make(&scenario, 1, round * kind_count + k);
            for (size_t i = 1; i < scenario.count; i++, hostile_rows++)
                for (size_t c = 0; c < kind->input_count; c++)
                    hostile[c] += scenario.rows[i].value[c] != scenario.rows[i - 1].value[c];
            scenario_free(&scenario);
        }
        for (size_t c = 0; c < kind->input_count; c++) {
            for (size_t i = 1; i < rows->count; i++)
                everyday[c] += rows->input[c][i] != rows->input[c][i - 1];
            assert_in_range(everyday[c], rows->count / 2, rows->count);
            assert_in_range(hostile[c], hostile_rows / 3, hostile_rows);
        }
        input_cache_clear(&cache);
    }
}

/* `verify` takes an answer that equals classic's on trust, so the loops of the kinds that have no
 * single right answer are held to their judges here. */
TEST(classic_bodies_keep_the_promises)
{
    size_t judged = 0;
    for (uint64_t number = 0; number < 20 * kind_count; number++) {
        const struct kind *kind = scenario_kind(number);
        if (kind != &push_kind && kind != &move_kind)
            continue;
        struct scenario scenario;
        scenario_make(&scenario, 1, number);
        hm_job job = scenario_job(&scenario);
        struct terrain terrain = terrain_of(job.map, job.outside);
        void *classic;
        assert_int_equal(classic_engine.prepare(&job, &classic), HM_OK);
        for (size_t i = 0; i < scenario.count; i++) {
            const float *row = scenario.rows[i].value;
            float got[4] = {0};
            hm_batch one = {.count = 1,
                            .input = {row, row + 1, row + 2, row + 3, row + 4},
                            .answer = {got, got + 1, got + 2, got + 3}};
            if (classic_engine.run(classic, &one) != HM_OK)
                continue;
            struct claim claim = {kind, &job, &terrain, .answer = {got[0], got[1], got[2], got[3]}};
            memcpy(claim.row, row, sizeof claim.row);
            const char *fault = kind->exact.judge(&claim);
            if (fault)
                print_error("%s, case %d, row %.9g,%.9g,%.9g,%.9g,%.9g: %s\n", kind->name,
                            (int)number, row[0], row[1], row[2], row[3], row[4], fault);
            assert_null(fault);
            judged++;
        }
        classic_engine.release(classic);
        scenario_free(&scenario);
    }
    assert_true(judged > 5000);
}

enum { WIDTH = 7, ROWS = 5000 };

static size_t seven(const hm_job *job)
{
    (void)job;
    return WIDTH;
}

static const struct kind wide_kind = {.name = "wide",
                                      INPUTS(POSITION("x", "y")),
                                      ANSWERS({"d", COLUMN_SIGNED_DISTANCE, TYPE_FLOAT}),
                                      .width = seven};

static hm_status number_answers(void *state, hm_batch *batch)
{
    (void)state;
    for (size_t k = 0; k < batch->count * WIDTH; k++)
        ((float *)batch->answer[0])[k] = batch->input[0][k / WIDTH] * WIDTH + (float)(k % WIDTH);
    return HM_OK;
}

TEST(a_row_may_have_any_number_of_answers)
{
    struct session session = {&(hm_plugin){.run = number_answers}, &wide_kind, .threads = 2};
    struct batch batch = {.kind = &wide_kind, .width = kind_width(&wide_kind, &session.job)};
    assert_true(batch_resize(&batch, ROWS, &error));
    for (size_t row = 0; row < ROWS; row++)
        batch.input[0][row] = (float)row;
    assert_true(session_answer(&session, &batch, &(struct call){.count = ROWS}, &error));
    assert_int_equal(batch_answers(&batch), ROWS * WIDTH);
    for (size_t k = 0; k < ROWS * WIDTH; k++)
        assert_true(batch_answer(&batch, 0, k) == (double)k);

    uint64_t checksum = batch_checksum(&batch, 0);
    ((float *)batch.answer[0])[ROWS * WIDTH - 1] = 0;
    assert_true(batch_checksum(&batch, 0) != checksum);
    assert_string_equal(kind_answer_name(&wide_kind, 6), "d6");
    assert_false(batch_resize(&batch, BATCH_MAX_ROWS, &error));
    assert_has(error.message, "limit of 67108864");
    batch_free(&batch);
}

TEST(a_signed_distance_may_be_negative)
{
    struct claim claim = {&wide_kind, &(hm_job){.reach = 5}, .answer = {-5}, .classic = {-5}};
    assert_null(rounding_judge(&claim));
    claim.kind = &ray_kind;
    assert_non_null(rounding_judge(&claim));
    claim.kind = &wide_kind;
    claim.answer[0] = claim.classic[0] = -6;
    assert_non_null(rounding_judge(&claim));
}

/* Going left, just above the line between the rows, it gets through only if it leans down. */
TEST(a_beam_along_an_axis_may_lean_either_way)
{
    const uint8_t pixels[] = {1, 0, 0, 0, 0, 1};
    const struct terrain terrain = terrain_of((hm_picture){3, 2, pixels}, HM_FREE);
    const hm_job job = {.method = HM_METHOD_EXACT, .reach = 32, .beams = 1};
    const float y = nextafterf(1, 0);
    struct claim claim = {&scan_kind,          &job,           &terrain,
                          {3, y, (float)M_PI}, .answer = {32}, .classic = {2}};
    assert_null(rounding_judge(&claim));
    claim.row[2] += 1e-5f;
    assert_has(rounding_judge(&claim), "through a wall");
    claim = (struct claim){&ray_kind,          &job,           &terrain,
                           {3, y, -1, -1e-7f}, .answer = {32}, .classic = {2}};
    assert_has(rounding_judge(&claim), "through a wall");
}

TEST(every_position_of_a_row_is_moved)
{
    float row[] = {1, 2, 3, 4, 5, 6};
    columns_shift(circle_pair_kind.inputs, 6, 10, 20, row);
    assert_memory_equal(row, ((float[]){11, 22, 3, 14, 25, 6}), sizeof row);
}

/* The map is turned a quarter, so the world's +y is the picture's +x, and its +x is down. */
TEST(angles_displacements_and_normals_follow_the_frame)
{
    static const struct column columns[] = {ANGLE, DISPLACEMENT, NORMAL("nx", "ny")};
    struct map_frame frame = {.resolution = 0.5, .yaw = M_PI / 2, .height = 10};
    frame_prepare(&frame);
    double world[] = {0, 1, 2, 0.6, 0.8}, pixels[] = {M_PI / 2, 4, 2, 0.8, 0.6}, values[5];
    memcpy(values, world, sizeof values);
    frame_convert_row(&frame, TO_PIXELS, columns, 5, NAN, values);
    for (size_t c = 0; c < 5; c++)
        assert_true(fabs(values[c] - pixels[c]) < 1e-12);
    frame_convert_row(&frame, TO_WORLD, columns, 5, NAN, values);
    for (size_t c = 0; c < 5; c++)
        assert_true(fabs(values[c] - world[c]) < 1e-12);
}

TEST(a_picture_follows_an_edit)
{
    uint8_t pixels[5 * 3] = {0};
    hm_picture picture = {5, 3, pixels};
    hm_edit disc = {HM_EDIT_DISC, HM_SOLID, .x = 4.5f, .y = 2.5f, .r = 1};
    assert_true(picture_edit(picture, pixels, &disc));
    assert_false(picture_edit(picture, pixels, &disc));
    assert_memory_equal(pixels, ((uint8_t[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 1}), 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_generators_fill_every_column),
        cmocka_unit_test(classic_bodies_keep_the_promises),
        cmocka_unit_test(a_row_may_have_any_number_of_answers),
        cmocka_unit_test(a_signed_distance_may_be_negative),
        cmocka_unit_test(a_beam_along_an_axis_may_lean_either_way),
        cmocka_unit_test(every_position_of_a_row_is_moved),
        cmocka_unit_test(angles_displacements_and_normals_follow_the_frame),
        cmocka_unit_test(a_picture_follows_an_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
