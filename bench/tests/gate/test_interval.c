#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>

#include "support/random.h"
#include "support/statistics.h"

/* The ranks are those of the binomial distribution with p = 1/2. */
static void ends_have_the_sign_tests_ranks(void **state)
{
    (void)state;
    static const struct {
        size_t count;
        double confidence;
        int rank;
    } known[] = {{6, 0.95, 1}, {8, 0.95, 1},  {9, 0.95, 2},  {20, 0.95, 6},    {100, 0.95, 40},
                 {8, 0.99, 1}, {11, 0.99, 1}, {12, 0.99, 2}, {1000, 0.95, 469}};
    double falling[1000];
    for (size_t k = 0; k < sizeof known / sizeof *known; k++) {
        size_t count = known[k].count;
        for (size_t place = 0; place < count; place++)
            falling[place] = (double)(count - place);
        struct interval interval = median_interval(falling, count, known[k].confidence);
        assert_int_equal((int)interval.low, known[k].rank);
        assert_int_equal((int)interval.high, (int)count + 1 - known[k].rank);
    }
}

static void too_few_values_give_no_interval(void **state)
{
    (void)state;
    const double values[] = {1, 2, 3, 4, 5, 6, 7};
    assert_true(isnan(median_interval(values, 0, 0.95).middle));
    assert_true(isnan(median_interval(values, 5, 0.95).low));
    assert_true(isnan(median_interval(values, 7, 0.99).high));
    assert_true(median_interval(values, 5, 0.95).middle == 3);
}

static void it_covers_the_median_of_skewed_noise(void **state)
{
    (void)state;
    struct random random = {1};
    int covered = 0;
    for (int trial = 0; trial < 10000; trial++) {
        double values[12];
        for (size_t k = 0; k < 12; k++)
            values[k] = 1 / (1 - random_between(&random, 0, 1)); /* its median is 2 */
        struct interval interval = median_interval(values, 12, 0.95);
        covered += interval.low <= 2 && 2 <= interval.high;
    }
    assert_in_range(covered, 9500, 9700);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ends_have_the_sign_tests_ranks),
        cmocka_unit_test(too_few_values_give_no_interval),
        cmocka_unit_test(it_covers_the_median_of_skewed_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
