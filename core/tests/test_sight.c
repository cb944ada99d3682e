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

/* Walks from one pixel's centre to another's in whole numbers. Returns the share of the way at
 * which a wall stops it, or 1. */
static double walk_between(const hm_mask *mask, int32_t x, int32_t y, int32_t dx, int32_t dy)
{
    const int32_t step_x = dx < 0 ? -1 : 1, step_y = dy < 0 ? -1 : 1;
    const int64_t columns = abs(dx), rows = abs(dy);
    double share = 0;
    for (int64_t i = 0, j = 0; !hm_mask_pixel(mask, x, y);) {
        if (i == columns && j == rows)
            return 1;
        const int64_t lead = (2 * i + 1) * rows - (2 * j + 1) * columns;
        share = lead < 0 ? ((double)i + 0.5) / (double)columns : ((double)j + 0.5) / (double)rows;
        if (lead == 0 && hm_mask_pixel(mask, x + step_x, y) && hm_mask_pixel(mask, x, y + step_y))
            break;
        i += lead <= 0;
        x += lead <= 0 ? step_x : 0;
        j += lead >= 0;
        y += lead >= 0 ? step_y : 0;
    }
    return share;
}

/* Each line has a speck on one side of its first corner. Every fourth is thousands of pixels long,
 * and starts off the mask. */
static hm_mask *draw_lines_between_centres(uint64_t seed, size_t count)
{
    hm_mask *mask = scattered_mask(&seed, 3 * WIDTH, 3 * HEIGHT, 0, HM_FREE);
    for (size_t i = 0; i < count; i++) {
        const int32_t x = draw_between(&seed, 0, 3 * WIDTH), y = draw_between(&seed, 0, 3 * HEIGHT);
        const int32_t dx = 2 * draw_between(&seed, -7, 7) + 1,
                      dy = 2 * draw_between(&seed, -7, 7) + 1;
        const int32_t back = i % 4 ? 0 : i % 32 ? 700 : 20000, on = draw_between(&seed, 1, 4);
        x1s[i] = (float)(x - back * dx) + 0.5f;
        y1s[i] = (float)(y - back * dy) + 0.5f;
        x2s[i] = (float)(x + on * dx) + 0.5f;
        y2s[i] = (float)(y + on * dy) + 0.5f;
        assert_ok(hm_mask_fill_pixel(mask, x + dx / 2, y + dy - dy / 2, HM_SOLID));
    }
    return mask;
}

TEST(lines_and_rays_between_pixel_centres_are_exact_at_corners)
{
    enum { LINES = 600 };
    hm_mask *mask = draw_lines_between_centres(3, LINES);
    hm_index *index = make_index(mask, HM_BACKEND_AUTO, true);
    float dx[LINES], dy[LINES], distance[LINES];
    double share[LINES];
    for (size_t i = 0; i < LINES; i++) {
        dx[i] = x2s[i] - x1s[i];
        dy[i] = y2s[i] - y1s[i];
        share[i] = walk_between(mask, (int32_t)floorf(x1s[i]), (int32_t)floorf(y1s[i]),
                                (int32_t)dx[i], (int32_t)dy[i]);
    }
    FOR_EACH_BACKEND (backend) {
        hm_plan *plan = make_plan(backend, HM_METHOD_EXACT, HM_DEFAULT_REACH);
        for (int indexed = 0; indexed < 2; indexed++) {
            const hm_index *used = indexed ? index : NULL;
            uint8_t hit[LINES];
            assert_ok(hm_sight(plan, mask, used, LINES, x1s, y1s, x2s, y2s, hit));
            assert_ok(hm_ray(plan, mask, used, LINES, x1s, y1s, dx, dy, distance));
            for (size_t i = 0; i < LINES; i++) {
                const double length = hypot((double)dx[i], (double)dy[i]);
                assert_int_equal(hit[i], share[i] < 1);
                assert_int_equal(
                    hit[i], hm_sight_one(plan, mask, used, x2s[i], y2s[i], x1s[i], y1s[i], NULL));
                assert_true(fabs(fmin(distance[i] / length, 1) - share[i]) < 0x1p-20);
                assert_true(distance[i] ==
                            hm_ray_one(plan, mask, used, x1s[i], y1s[i], dx[i], dy[i], NULL));
            }
        }
        hm_plan_destroy(plan);
    }
    hm_index_destroy(index);
    hm_mask_destroy(mask);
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
        cmocka_unit_test(lines_and_rays_between_pixel_centres_are_exact_at_corners),
        cmocka_unit_test(a_march_past_the_limit_is_an_invalid_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
