#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/random.h"
#include "views/page/axis.h"

static void decades_are_evenly_spaced(void **state)
{
    (void)state;
    struct chart_axis axis = {0};
    axis_include(&axis, 1);
    axis_include(&axis, 10000);
    double ticks[AXIS_MAX_TICKS], decade = axis_place(&axis, 10) - axis_place(&axis, 1);
    assert_int_equal(axis_ticks(&axis, ticks), 5);
    assert_true(ticks[0] == 1 && ticks[4] == 10000);
    assert_true(fabs(axis_place(&axis, 10000) - axis_place(&axis, 1000) - decade) < 1e-12);
}

static void zero_has_a_strip_of_its_own(void **state)
{
    (void)state;
    struct chart_axis axis = {0};
    axis_include(&axis, 0);
    axis_include(&axis, 1e-9);
    assert_true(axis_place(&axis, 0) < AXIS_ZERO_STRIP);
    assert_true(axis_place(&axis, 1e-9) > AXIS_ZERO_STRIP);
}

static void any_figures_fit_between_some_ticks(void **state)
{
    (void)state;
    struct random random = {0};
    for (int round = 0; round < 20000; round++) {
        double least = pow(10, random_below(&random, 4000) / 100.0 - 20);
        double most = least * pow(10, random_below(&random, round % 2 ? 300 : 3000) / 100.0);
        double ticks[AXIS_MAX_TICKS], last = -1;
        struct chart_axis axis = {0};
        axis_include(&axis, most);
        axis_include(&axis, least);
        assert_true(axis_place(&axis, least) > 0 && axis_place(&axis, most) < 1);
        size_t count = axis_ticks(&axis, ticks);
        assert_in_range(count, 2, AXIS_MAX_TICKS);
        for (size_t k = 0; k < count; k++) {
            double place = axis_place(&axis, ticks[k]);
            assert_true(place > last + 0.09 && place > -1e-9 && place < 1 + 1e-9);
            last = place;
        }
    }
}

static void ticks_are_short(void **state)
{
    (void)state;
    assert_string_equal(tick_words(0.05), "0.05");
    assert_string_equal(tick_words(3000), "3,000");
    assert_string_equal(tick_words(20000), "20k");
    assert_string_equal(tick_words(5e6), "5M");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decades_are_evenly_spaced),
        cmocka_unit_test(zero_has_a_strip_of_its_own),
        cmocka_unit_test(any_figures_fit_between_some_ticks),
        cmocka_unit_test(ticks_are_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
