#include "brute.h"
#include "unit.h"

enum { ROWS = 3001, WIDTH = 150, HEIGHT = 110 };

static float x1s[ROWS], y1s[ROWS], x2s[ROWS], y2s[ROWS];

static hm_mask *draw_lines(uint64_t seed, hm_fill outside)
{
    for (size_t i = 0; i < ROWS; i++) {
        x1s[i] = draw_float(&seed, -10, WIDTH + 10);
        y1s[i] = draw_float(&seed, -10, HEIGHT + 10);
        x2s[i] = x1s[i] + (i % 7 ? draw_float(&seed, -60, 60) : 0);
        y2s[i] = y1s[i] + (i % 5 ? draw_float(&seed, -60, 60) : 0);
    }
    return scattered_mask(&seed, WIDTH, HEIGHT, 20, outside);
}

/* Asks from both ends, which must agree. */
static void look(const hm_mask *mask, hm_method method, uint8_t hit[ROWS])
{
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, method, 1);
    hm_index *index = make_index(mask, HM_BACKEND_AUTO, true);
    uint8_t back[ROWS];
    assert_ok(hm_sight(plan, mask, index, ROWS, x1s, y1s, x2s, y2s, hit));
    assert_ok(hm_sight(plan, mask, NULL, ROWS, x2s, y2s, x1s, y1s, back));
    assert_memory_equal(hit, back, ROWS);
    hm_index_destroy(index);
    hm_plan_destroy(plan);
}

TEST(exact_sight_is_blocked_where_the_segment_meets_a_pixel)
{
    for (hm_fill outside = HM_FREE; outside <= HM_SOLID; outside++) {
        hm_mask *mask = draw_lines(1, outside);
        uint8_t hit[ROWS];
        look(mask, HM_METHOD_EXACT, hit);
        for (size_t i = 0; i < ROWS; i++) {
            const double grow = hit[i] ? TOLERANCE : -TOLERANCE;
            assert_int_equal(hit[i],
                             segment_meets_solid(mask, x1s[i], y1s[i], x2s[i], y2s[i], grow));
        }
        hm_mask_destroy(mask);
    }
}

/* Whether an end or a sample is solid, and whether that could change with rounding. */
static bool march_is_blocked(const hm_mask *mask, size_t i, bool *unsure)
{
    const bool swap = y2s[i] < y1s[i] || (y2s[i] == y1s[i] && x2s[i] < x1s[i]);
    const double x = swap ? x2s[i] : x1s[i], y = swap ? y2s[i] : y1s[i];
    const double dx = (swap ? x1s[i] : x2s[i]) - x, dy = (swap ? y1s[i] : y2s[i]) - y;
    const double length = hypot(dx, dy);
    bool blocked = solid_at(mask, x1s[i], y1s[i]) || solid_at(mask, x2s[i], y2s[i]);
    for (int d = 1; d < length; d++) {
        const double sx = x + d * dx / length, sy = y + d * dy / length;
        blocked |= solid_at(mask, sx, sy);
        for (int k = 0; k < 4; k++)
            *unsure |=
                solid_at(mask, sx, sy) != solid_at(mask, sx + (k & 1 ? TOLERANCE : -TOLERANCE),
                                                   sy + (k & 2 ? TOLERANCE : -TOLERANCE));
    }
    return blocked;
}

TEST(marched_sight_is_blocked_where_a_sample_is_solid)
{
    for (hm_fill outside = HM_FREE; outside <= HM_SOLID; outside++) {
        hm_mask *mask = draw_lines(2, outside);
        uint8_t hit[ROWS];
        look(mask, HM_METHOD_MARCH, hit);
        for (size_t i = 0; i < ROWS; i++) {
            bool unsure = false;
            assert_true(march_is_blocked(mask, i, &unsure) == hit[i] || unsure);
        }
        hm_mask_destroy(mask);
    }
}

static bool blocked(const char *picture, hm_fill outside, float x1, float y1, float x2, float y2)
{
    hm_mask *mask = drawn_mask(picture, outside);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    uint8_t hit;
    assert_ok(hm_sight(plan, mask, NULL, 1, &x1, &y1, &x2, &y2, &hit));
    hm_plan_destroy(plan);
    hm_mask_destroy(mask);
    return hit;
}

TEST(ties_hold_to_the_letter)
{
    assert_true(blocked(".#/#.", HM_FREE, 0.5f, 0.5f, 1.5f, 1.5f));
    assert_false(blocked(".#/..", HM_FREE, 0.5f, 0.5f, 1.5f, 1.5f));
    assert_true(blocked("..#", HM_FREE, -0x1p24f, 0.5f, 0x1p24f, 0.5f));
    assert_true(blocked("..#", HM_FREE, 0.5f, 0.5f, 2, 0.5f));
    /* These end on a wall's face, in the free pixel beside it. */
    for (int i = 1; i < 100; i++) {
        assert_false(blocked("#.../#.../#...", HM_FREE, 1 + 0.03f * (float)i, 0.1f, 1, 2.7f));
        assert_false(blocked(".../.../...", HM_SOLID, 0.03f * (float)i, 0.1f, 0, 2.7f));
    }
}

TEST(a_march_past_the_limit_is_an_invalid_row)
{
    hm_mask *mask = drawn_mask("..#", HM_FREE);
    const float x1[] = {-0x1p23f, -0x1p24f, 0, 0}, x2[] = {0x1p23f, 0x1p23f, NAN, 9};
    const float y[] = {0.5f, 0.5f, 0.5f, 0.5f};
    FOR_EACH_BACKEND (backend) {
        hm_plan *plan = make_plan(backend, HM_METHOD_MARCH, 50);
        uint8_t hit[4];
        assert_int_equal(hm_sight(plan, mask, NULL, 4, x1, y, x2, y, hit), HM_INVALID_ROWS);
        assert_true(hit[0] && !hit[1] && !hit[2] && hit[3]);
        assert_ok(hm_sight(plan, mask, NULL, 1, x1, y, x2, y, hit));
        assert_int_equal(hm_sight(plan, mask, NULL, 2, x1, y, x2, y, hit), HM_INVALID_ROWS);
        hm_plan_destroy(plan);
    }
    hm_mask_destroy(mask);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_sight_is_blocked_where_the_segment_meets_a_pixel),
        cmocka_unit_test(marched_sight_is_blocked_where_a_sample_is_solid),
        cmocka_unit_test(ties_hold_to_the_letter),
        cmocka_unit_test(a_march_past_the_limit_is_an_invalid_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
