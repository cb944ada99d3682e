#include <math.h>

#include "unit.h"

#include "run/measure/score.h"

static float zeros[4], radii[] = {1, 9, 3, 20};

static struct batch batch_of(const char *kind, void *first, void *second, size_t count)
{
    return (struct batch){.kind = kind_find(kind, NULL),
                          .count = count,
                          .answer_count = count,
                          .input = {zeros, zeros, radii, zeros},
                          .answer = {first, second}};
}

TEST(hits_are_counted_and_the_largest_missed_circle_is_kept)
{
    struct batch got = batch_of("circle", (uint8_t[]){0, 0, 1, 1}, NULL, 4);
    struct batch exact = batch_of("circle", (uint8_t[]){1, 1, 1, 0}, NULL, 4);
    struct score score = no_score();
    score_hits(&got, &exact, &score);
    assert_true(score.true_hits == 3 && score.missed == 2 && score.false_hits == 1);
    assert_true(score.worst.row == 1 && score.worst.inputs[2] == 9);
}

TEST(errors_are_absolute_and_tunnels_are_overshoots)
{
    struct batch got = batch_of("ray", (float[]){5, 50, 1, 7.5f}, NULL, 4);
    struct batch exact = batch_of("ray", (float[]){5, 10, 4, 7}, NULL, 4);
    struct score score = no_score();
    struct error error;
    assert_true(score_lengths(&got, &exact, 1, &score, &error));
    assert_true(score.error_mean == 43.5 / 4 && score.error_max == 40 && score.tunnelled == 1);
    assert_true(score.worst.answer == 50 && score.worst.exact == 10);
}

TEST(a_nan_is_never_accurate)
{
    struct batch got = batch_of("ray", (float[]){NAN}, NULL, 1);
    struct batch exact = batch_of("ray", (float[]){5}, NULL, 1);
    struct score score = no_score();
    struct error error;
    assert_true(score_lengths(&got, &exact, NAN, &score, &error));
    assert_true(score.error_p99 > HM_MAX_REACH && isnan(score.tunnelled));
}

TEST(lists_are_matched_pair_by_pair)
{
    struct batch got = batch_of("contacts", (uint32_t[]){2, 0, 0}, (uint32_t[]){3, 1, 1}, 3);
    struct batch exact = batch_of("contacts", (uint32_t[]){0, 1, 2}, (uint32_t[]){1, 2, 3}, 3);
    struct score score = no_score();
    struct error error;
    uint64_t unsorted = batch_checksum(&got, 0);
    assert_true(batch_sort_list(&got, &error));
    assert_true(batch_checksum(&got, 0) == unsorted && batch_checksum(&exact, 0) != unsorted);
    score_list(&got, &exact, &score);
    assert_true(score.true_hits == 3 && score.missed == 1 && score.false_hits == 1);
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
    memset(trial.workload->rows.answer[0], 0, trial.workload->rows.count);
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
        cmocka_unit_test(hits_are_counted_and_the_largest_missed_circle_is_kept),
        cmocka_unit_test(errors_are_absolute_and_tunnels_are_overshoots),
        cmocka_unit_test(a_nan_is_never_accurate),
        cmocka_unit_test(lists_are_matched_pair_by_pair),
        cmocka_unit_test(a_checksum_sees_order_and_the_last_bit),
        cmocka_unit_test(a_trial_answers_the_same_after_sleeping),
        cmocka_unit_test(craters_leave_the_map_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
