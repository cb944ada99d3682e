#include <math.h>

#include "unit.h"

enum { CIRCLES = 600, ROOM = CIRCLES * CIRCLES / 2 };

static float x[CIRCLES], y[CIRCLES], r[CIRCLES];
static uint32_t first[ROOM], second[ROOM];
static const hm_circles circles = {x, y, r};

static void assert_finds_every_pair_once(const hm_plan *plan, hm_workspace *workspace)
{
    static uint8_t times[CIRCLES][CIRCLES];
    memset(times, 0, sizeof times);
    uint64_t pairs;
    assert_ok(hm_contacts(plan, workspace, CIRCLES, &circles, ROOM, first, second, &pairs));
    for (uint64_t k = 0; k < pairs; k++) {
        assert_true(first[k] < second[k]);
        times[first[k]][second[k]]++;
    }
    for (int i = 0; i < CIRCLES; i++) {
        for (int j = i + 1; j < CIRCLES; j++) {
            float dx = x[i] - x[j], dy = y[i] - y[j], radii = r[i] + r[j];
            assert_int_equal(times[i][j], dx * dx + dy * dy < radii * radii);
        }
    }
}

TEST(hard_crowds_match_brute_force)
{
    enum { EVEN, MIXED, OUTLIERS, ONE_SPOT, LATTICE, TINY_AND_FAR, LAYOUTS };
    hm_workspace *workspace;
    assert_ok(hm_workspace_create(0, &workspace));
    FOR_EACH_BACKEND (backend) {
        hm_plan *plan = make_plan(backend, HM_METHOD_EXACT, 50);
        uint64_t seed = 1;
        for (int layout = 0; layout < LAYOUTS; layout++) {
            for (int i = 0; i < CIRCLES; i++) {
                x[i] = layout == ONE_SPOT  ? 3
                       : layout == LATTICE ? (float)(i % 25 * 8)
                                           : draw_float(&seed, -200, 200);
                y[i] = layout == ONE_SPOT  ? 3
                       : layout == LATTICE ? floorf((float)i / 25) * 8
                                           : draw_float(&seed, -200, 200);
                r[i] = layout == MIXED
                           ? ldexpf(draw_float(&seed, 0, 2), draw_between(&seed, -12, 8))
                           : 4 + (float)(i % 7 == 0);
                if (layout == OUTLIERS && i % 50 == 0)
                    x[i] = HM_MAX_COORDINATE;
                if (layout == TINY_AND_FAR) {
                    x[i] = HM_MAX_COORDINATE - (float)draw(&seed, 9);
                    y[i] = ldexpf((float)draw(&seed, 9), -60);
                    r[i] = ldexpf(1, draw_between(&seed, -90, -58));
                }
            }
            assert_finds_every_pair_once(plan, workspace);
        }
        hm_plan_destroy(plan);
    }
    hm_workspace_destroy(workspace);
}

TEST(a_short_buffer_reports_the_size_needed)
{
    const float same[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, NAN};
    hm_workspace *workspace;
    assert_ok(hm_workspace_create(10, &workspace));
    FOR_EACH_BACKEND (backend) {
        hm_plan *plan = make_plan(backend, HM_METHOD_EXACT, 50);
        for (uint64_t capacity = 0, pairs; capacity < 40; capacity++) {
            memset(second, 0xff, 64 * sizeof *second);
            assert_int_equal(hm_contacts(plan, workspace, 10, &(hm_circles){same, same, same},
                                         capacity, first, second, &pairs),
                             capacity < 36 ? HM_BUFFER_TOO_SMALL : HM_INVALID_ROWS);
            assert_int_equal(pairs, 36);
            for (uint64_t k = 0; k < 64; k++)
                if (k < 36 || k >= capacity)
                    assert_int_equal(second[k] < 9, k < capacity);
        }
        hm_plan_destroy(plan);
    }
    hm_workspace_destroy(workspace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hard_crowds_match_brute_force),
        cmocka_unit_test(a_short_buffer_reports_the_size_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
