#include <math.h>

#include "unit.h"

#include "engines/trial.h"
#include "support/random.h"
#include "support/statistics.h"
#include "workloads/contacts/contacts.h"
#include "workloads/queries/queries.h"
#include "workloads/queries/score.h"

/* A wall fills x from 10 on. */
static const uint8_t wall[12] = {[10] = 1, 1};

static float xs[] = {9.5f, 4, 8.5f, 1}, ys[] = {0.5f, 0.5f, 0.5f, 0.5f}, radii[] = {1, 9, 3, 2};
static float ones[] = {1, 1, 1, 1}, zeros[4];

static struct batch batch_of(const char *kind, void *first, void *second, size_t count)
{
    bool is_ray = !strcmp(kind, "ray");
    return (struct batch){.kind = kind_find(kind, NULL),
                          .count = count,
                          .answer_count = count,
                          .input = {xs, ys, is_ray ? ones : radii, zeros},
                          .answer = {first, second, ys}};
}

static struct excess excess;

static struct score score_of(hm_method method, struct batch got, struct batch exact)
{
    hm_job job = {.method = method, .samples = 4, .step = 1, .reach = 50};
    struct terrain terrain = terrain_of((hm_picture){12, 1, wall}, HM_FREE);
    struct scoring scoring = {&job, &terrain, &got, &exact, .error_limit = 2, .depth_limit = 2};
    struct error error;
    assert_true(score_rows(&scoring, &error));
    excess = scoring.excess;
    return scoring.score;
}

#define TRUE_CIRCLES batch_of("circle", (uint8_t[]){1, 1, 1, 0}, NULL, 4)
#define TRUE_RAYS batch_of("ray", (float[]){0.5f, 6, 1.5f, 9}, NULL, 4)

TEST(hits_are_counted_and_the_deepest_miss_is_kept)
{
    struct score score = score_of(
        HM_METHOD_RING, batch_of("circle", (uint8_t[]){0, 0, 1, 1}, NULL, 4), TRUE_CIRCLES);
    assert_true(score.figures[TRUE_HITS] == 3 && score.figures[MISSED] == 2 &&
                score.figures[FALSE_HITS] == 1);
    assert_true(score.worst.row == 1 && score.figures[DEPTH_MAX] == 3 &&
                score.figures[DEPTH_P99] == 3);
    assert_true(excess.depths == 1 && isnan(score.figures[WRONG]));
}

TEST(an_unwritten_hit_is_wrong_either_way)
{
    struct batch got = batch_of("circle", (uint8_t[4]){0}, NULL, 4);
    batch_poison(&got, 4);
    struct score score = score_of(HM_METHOD_EXACT, got, TRUE_CIRCLES);
    assert_true(score.figures[MISSED] == 3 && score.figures[FALSE_HITS] == 1 &&
                score.figures[WRONG] == 4 && excess.unanswered == 4);
}

TEST(errors_are_absolute_and_tunnels_pass_the_wall)
{
    struct score score =
        score_of(HM_METHOD_MARCH, batch_of("ray", (float[]){0.5f, 46, 2, 6}, NULL, 4), TRUE_RAYS);
    assert_true(score.figures[ERROR_MEAN] == 43.5 / 4 && score.figures[ERROR_MAX] == 40 &&
                score.figures[TUNNELLED] == 1);
    assert_true(score.worst.answer == 46 && score.worst.exact == 6 && excess.errors == 2);
}

static bool has_fault(struct score score)
{
    struct bench_case work = case_of("{'kind': 'ray'}");
    struct result row = result_start(&work);
    row.score = score;
    return result_has_fault(&row);
}

TEST(rounding_is_no_error_and_a_little_more_is)
{
    float answers[] = {0.5f, nextafterf(6, 7), 1.5f, 9};
    struct score score = score_of(HM_METHOD_EXACT, batch_of("ray", answers, NULL, 4), TRUE_RAYS);
    assert_true(score.figures[ERROR_MAX] == 0 && score.figures[WRONG] == 0 && !has_fault(score));
    assert_true(score.worst.found && score.worst.row == 1);
    answers[1] = 6.001f;
    score = score_of(HM_METHOD_EXACT, batch_of("ray", answers, NULL, 4), TRUE_RAYS);
    assert_true(score.figures[ERROR_MAX] > 0.0009 && score.figures[WRONG] == 1 && has_fault(score));
}

TEST(a_nan_is_never_accurate)
{
    struct score score =
        score_of(HM_METHOD_EXACT, batch_of("ray", (float[]){NAN}, NULL, 1), TRUE_RAYS);
    assert_true(score.figures[ERROR_P99] > HM_MAX_REACH && excess.unanswered == 1);
}

TEST(every_column_is_scored)
{
    float gaps[] = {0.5f, 6};
    struct score score = score_of(HM_METHOD_EXACT, batch_of("nearest", gaps, (float[]){10, 0}, 2),
                                  batch_of("nearest", gaps, (float[]){10, 10}, 2));
    assert_true(score.figures[ERROR_MAX] == 0 && score.figures[POINT_ERROR_MAX] == 10 &&
                score.figures[WRONG] == 1);
    assert_true(score.worst.row == 1);
}

TEST(lists_are_matched_pair_by_pair)
{
    struct batch got = batch_of("contacts", (uint32_t[]){1, 0, 0}, (uint32_t[]){3, 1, 1}, 3);
    struct batch exact = batch_of("contacts", (uint32_t[]){0, 1, 1}, (uint32_t[]){1, 2, 3}, 3);
    struct score score = no_score();
    struct error error;
    uint64_t unsorted = batch_checksum(&got, 0);
    assert_true(batch_sort_list(&got, &error));
    assert_true(batch_checksum(&got, 0) == unsorted && batch_checksum(&exact, 0) != unsorted);
    got.count = 4;
    score_list(&got, &exact, &score);
    assert_true(score.figures[TRUE_PAIRS] == 3 && score.figures[MISSED_PAIRS] == 1 &&
                score.figures[FALSE_PAIRS] == 1);
}

TEST(a_percentile_is_the_same_sorted_or_not)
{
    struct random random = {1};
    for (size_t count = 1; count < 300; count++) {
        double values[300], sorted[300], share = random_between(&random, 0, 1);
        for (size_t k = 0; k < count; k++)
            sorted[k] = values[k] = random_below(&random, count % 2 ? 3 : 1000);
        sort_figures(sorted, count);
        assert_true(percentile_of(values, count, share) ==
                    sorted[(size_t)fmax(1, ceil(share * (double)count)) - 1]);
    }
}

TEST(a_checksum_sees_order_and_the_last_bit)
{
    struct batch batches[] = {batch_of("ray", (float[]){1, 2}, NULL, 2),
                              batch_of("ray", (float[]){2, 1}, NULL, 2),
                              batch_of("ray", (float[]){1, nextafterf(2, 3)}, NULL, 2)};
    assert_true(batch_checksum(&batches[0], 0) != batch_checksum(&batches[1], 0));
    assert_true(batch_checksum(&batches[0], 0) != batch_checksum(&batches[2], 0));
}

/* On a large map, engines give up their memory between their turns. */
TEST(a_trial_answers_the_same_after_sleeping)
{
    struct bench_case work = case_of("{'kind': 'circle-pair', 'backend': 'classic', 'threads': 2}");
    struct input_cache cache = {0};
    struct trial trial;
    struct error error;
    uint64_t before, after;
    assert_true(trial_open(&trial, &work, &cache, &error));
    assert_true(trial_checksum(&trial, &before, &error));
    cache.engine_bytes = SIZE_MAX / 2;
    trial_pause(&trial);
    assert_false(trial.session.prepared);
    memset(trial.rows->rows.answer[0], 0, trial.rows->rows.count);
    assert_true(trial_resume(&trial, &error));
    assert_true(trial_checksum(&trial, &after, &error));
    assert_true(before == after);
    trial_close(&trial);
    input_cache_clear(&cache);
}

TEST(craters_leave_the_map_as_it_was)
{
    struct bench_case work = case_of("{'kind': 'distance', 'phase': 'repair', 'radius': 32,"
                                     " 'placement': 'near-wall', 'map': 'caves:128'}");
    struct input_cache cache = {0};
    struct trial trial;
    struct error error;
    uint64_t before, after;
    assert_true(trial_open(&trial, &work, &cache, &error));
    assert_true(trial_checksum(&trial, &before, &error));
    assert_true(trial_run(&trial, 200, &error));
    assert_true(trial_checksum(&trial, &after, &error));
    assert_true(before == after);
    trial_close(&trial);
    input_cache_clear(&cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hits_are_counted_and_the_deepest_miss_is_kept),
        cmocka_unit_test(an_unwritten_hit_is_wrong_either_way),
        cmocka_unit_test(errors_are_absolute_and_tunnels_pass_the_wall),
        cmocka_unit_test(rounding_is_no_error_and_a_little_more_is),
        cmocka_unit_test(a_nan_is_never_accurate),
        cmocka_unit_test(every_column_is_scored),
        cmocka_unit_test(lists_are_matched_pair_by_pair),
        cmocka_unit_test(a_percentile_is_the_same_sorted_or_not),
        cmocka_unit_test(a_checksum_sees_order_and_the_last_bit),
        cmocka_unit_test(a_trial_answers_the_same_after_sleeping),
        cmocka_unit_test(craters_leave_the_map_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
