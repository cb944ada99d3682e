/* The search for the largest crowd, on made-up times, and the percentiles that it rests on. */
#include <math.h>
#include <stdlib.h>

#include "run/stress/histogram.h"
#include "run/stress/series.h"
#include "support/random.h"
#include "support/statistics.h"
#include "tests/program/unit.h"

enum { MOST = 1 << 24 };

static int compare_sizes(const void *left, const void *right)
{
    const struct stress_size *a = left, *b = right;
    return (a->agents > b->agents) - (a->agents < b->agents);
}

/* Frames take 10 ms with `limit` agents, and go as that power of the crowd. */
static struct stress_series searched(double limit, double power, double noise)
{
    struct stress_series series = {.budget_ms = 10, .map_grows = true};
    struct random random = {(uint64_t)limit};
    int agents = (int)search_next(&series, MOST);
    do {
        double ms = 10 * pow(agents / limit, power);
        struct stress_size size = {
            .agents = agents, .frame = {.p50 = ms, .p99 = ms * random_between(&random, 1, noise)}};
        for (size_t k = 0; k < series.sizes.count; k++)
            assert_true(series.sizes.items[k].agents != agents);
        APPEND(&series.sizes, size);
        qsort(series.sizes.items, series.sizes.count, sizeof size, compare_sizes);
        assert_true(agents >= 1 && agents <= MOST && series.sizes.count < 24);
    } while ((agents = (int)search_next(&series, MOST)));
    return series;
}

TEST(it_ends_within_a_tenth_of_the_limit)
{
    for (int step = 0; step < 100; step++) {
        double limit = 20 * pow(1.14, step);
        for (int power = 1; power <= 2; power++) {
            struct stress_series series = searched(limit, power, 1);
            double found = stress_largest_fit(&series)->agents;
            assert_true(found <= limit && found >= limit / 1.11 && series.sizes.count <= 9);
            searched(limit, power, 3);
        }
    }
}

TEST(it_goes_to_a_million_unless_frames_take_seconds)
{
    struct stress_series quick = searched(20000, 1, 1), slow = searched(2000, 1, 1);
    assert_int_equal(quick.sizes.items[quick.sizes.count - 1].agents, 1000000);
    assert_int_equal(slow.sizes.items[slow.sizes.count - 1].agents, 100000);
}

TEST(it_stops_at_both_ends)
{
    struct stress_series none = searched(0.5, 1, 1), all = searched(1e9, 1, 1);
    assert_null(stress_largest_fit(&none));
    assert_int_equal(none.sizes.items[0].agents, 1);
    assert_string_equal(stress_verdict(&all), "at least 16,777,216 agents");
}

TEST(percentiles_are_those_of_the_sorted_sample)
{
    static struct histogram histogram;
    static double sample[300];
    struct random random = {1};
    assert_true(isnan(histogram_times(&histogram).p50));
    for (size_t count = 1; count <= COUNT_OF(sample); count++) {
        histogram_add(&histogram, sample[count - 1] = exp(random_between(&random, -16, 4)));
        sort_figures(sample, count);
        struct frame_times times = histogram_times(&histogram);
        double p50 = times.p50 / (1e3 * percentile_of(sample, count, 0.5));
        double p99 = times.p99 / (1e3 * percentile_of(sample, count, 0.99));
        assert_true(p50 > 0.999999 && p50 < 1.006 && p99 > 0.999999 && p99 < 1.006);
        assert_true(times.worst == 1e3 * sample[count - 1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_ends_within_a_tenth_of_the_limit),
        cmocka_unit_test(it_goes_to_a_million_unless_frames_take_seconds),
        cmocka_unit_test(it_stops_at_both_ends),
        cmocka_unit_test(percentiles_are_those_of_the_sorted_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
