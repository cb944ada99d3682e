/* hm_push and hm_move have no single right answer, so these hold them to what the header says. */
#include "ways.h"

static hm_status ask_push(const struct call *c)
{
    return hm_push(c->plan, c->mask, c->index, c->count, c->in[0], c->in[1], c->in[2], c->out[0],
                   c->out[1]);
}

/* In place, as games call it. */
static hm_status ask_move(const struct call *c)
{
    memcpy(c->out[0], c->in[0], c->count * sizeof(float));
    memcpy(c->out[1], c->in[1], c->count * sizeof(float));
    return hm_move(c->plan, c->mask, c->index, c->count,
                   &(hm_circles){c->out[0], c->out[1], c->in[2]}, c->in[3], c->in[4],
                   &(hm_moves){c->out[0], c->out[1], c->out[2], c->out[3]});
}

static const struct kind push = {ask_push, "xyr", 2, NAN}, move = {ask_move, "xyrdd", 4, NAN};

static bool has_roomy_corner(const hm_mask *mask, double x, double y, double r, double within)
{
    for (int j = (int)ceil(y - within); j <= y + within; j++)
        for (int i = (int)ceil(x - within); i <= x + within; i++)
            if (hypot(i - x, j - y) < within && gap_at(mask, i, j, fmin(r, 1)) >= fmin(r, 1) &&
                gap_at(mask, i, j, r + 0.01) >= r + 0.01)
                return true;
    return false;
}

/* Whether going straight away from the one nearest solid point by r - gap frees the circle. */
static bool straight_push_frees(const struct claim *c, double gap)
{
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    const float x = (float)c->in[0], y = (float)c->in[1];
    float distance, nx, ny;
    assert_ok(hm_nearest(plan, c->mask, NULL, 1, &x, &y, &distance, &nx, &ny));
    hm_plan_destroy(plan);
    const double r = c->in[2] + TOLERANCE;
    return gap > TOLERANCE && gap_at(c->mask, nx + (c->in[0] - nx) * r / gap,
                                     ny + (c->in[1] - ny) * r / gap, r) > r - TOLERANCE / 8;
}

static const char *fault_of_push(const struct claim *c)
{
    const double x = c->in[0], y = c->in[1], r = c->in[2], reach = c->options->reach;
    const double gone = hypot(c->out[0] - x, c->out[1] - y),
                 slack = 2 * epsilon_at(x, y, r + reach);
    if (!circle_hits(c->mask, (float)x, (float)y, (float)r))
        return gone == 0 ? NULL : "a free circle moved";
    if (isnan(c->out[0]) != isnan(c->out[1]) || gone > reach + slack)
        return "it is not within the reach";
    if (!isnan(gone) && circle_hits(c->mask, (float)c->out[0], (float)c->out[1], (float)r))
        return "it is not free";
    const double gap = gap_at(c->mask, x, y, r);
    if (r - gap < reach - slack && straight_push_frees(c, gap) && !(gone <= r - gap + slack))
        return "a straight push would do";
    return has_roomy_corner(c->mask, x, y, r, fmin(gone, reach) - slack) ? "a corner is nearer"
                                                                         : NULL;
}

TEST(a_push_frees_a_circle_by_the_shortest_way)
{
    check_worlds(&push, options_with(HM_METHOD_EXACT, 14, 1), 1, fault_of_push);
    check_worlds(&push, options_with(HM_METHOD_EXACT, 1.5f, 1), 2, fault_of_push);
}

TEST(pushes_to_the_letter)
{
    assert_answers(push, "#..../#..../#....", HM_FREE, ROW(1.25f, 1.5f, 2), ROW(3, 1.5f));
    assert_answers(push, "#..../#..../#....", HM_FREE, ROW(1, 1.5f, 2), ROW(3, 1.5f));
    assert_answers(push, "###", HM_FREE, ROW(1.5f, 0, 2), ROW(1.5f, -2));
    assert_answers(push, "...", HM_SOLID, ROW(1.5f, 0.25f, 0.5f), ROW(1.5f, 0.5f));
    assert_answers(push, "...", HM_SOLID, ROW(1.5f, 0.25f, 0.6f), ROW(NAN, NAN));
}

/* The hole is the only place with room, and the erosion that passes over the rest must not miss it,
 * wherever it lies in a window. One pixel more in the hole leaves no room. */
TEST(a_push_finds_the_one_hole_that_fits_in_a_checkerboard)
{
    enum { SIDE = 400 };
    static uint8_t pixels[SIDE][SIDE];
    uint64_t seed = 3;
    for (int round = 0; round < 60; round++) {
        const float r = round % 2 ? draw_float(&seed, 1, 20) : (float)draw_between(&seed, 1, 20);
        const int32_t x = draw_between(&seed, 280, 380), y = draw_between(&seed, 20, 380);
        for (int32_t j = 0; j < SIDE; j++) {
            for (int32_t i = 0; i < SIDE; i++) {
                const int32_t dx = i < x ? x - 1 - i : i - x, dy = j < y ? y - 1 - j : j - y;
                const float gap = sqrtf((float)(dx * dx + dy * dy));
                pixels[j][i] = gap >= r && (gap < r + 2 || (i + j) % 2);
            }
        }
        const bool fits = round % 3 > 0;
        pixels[y][x] = !fits;
        hm_mask *mask;
        assert_ok(hm_mask_from_bytes(pixels, SIDE, SIDE, SIDE, HM_SOLID, &mask));
        FOR_EACH_BACKEND (backend) {
            hm_plan *plan = make_plan(backend, HM_METHOD_EXACT, HM_MAX_REACH);
            const hm_vector place = hm_push_one(plan, mask, NULL, 9.3f, 200.6f, r, NULL);
            assert_true(fits ? place.x == (float)x && place.y == (float)y : isnan(place.x));
            hm_plan_destroy(plan);
        }
        hm_mask_destroy(mask);
    }
}

/* Where a move starts, after its push. False if it has none: that would go beyond the circle's
 * diameter, or over a solid pixel. */
static bool find_start(const struct claim *c, float *x, float *y)
{
    const float r = (float)c->in[2], reach = fminf(fmaxf(2 * r, 1e-30f), c->options->reach);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, reach);
    assert_ok(hm_push(plan, c->mask, NULL, 1, &(float){(float)c->in[0]}, &(float){(float)c->in[1]},
                      &r, x, y));
    const float from_x = (float)c->in[0], from_y = (float)c->in[1];
    const float dx = *x - from_x, dy = *y - from_y, gone = sqrtf(dx * dx + dy * dy);
    const bool found =
        gone == 0 || hm_ray_one(plan, c->mask, NULL, from_x, from_y, dx, dy, NULL) >= gone;
    hm_plan_destroy(plan);
    return found;
}

static const char *fault_of_contact(const struct claim *c, double x, double y, double r,
                                    double slack)
{
    const double end_x = c->out[0], end_y = c->out[1], nx = c->out[2], ny = c->out[3];
    if (fabs(hypot(nx, ny) - 1) > 1e-4)
        return "the normal is no unit vector";
    if (least_gap_along(c->mask, x, y, x + c->in[3], y + c->in[4], r + 1) > r + 0.01 + slack)
        return "nothing was in its way";
    if (c->options->slides > 0)
        return NULL;
    if (distance_to_segment(end_x, end_y, x, y, x + c->in[3], y + c->in[4]) > slack)
        return "it left its way";
    if (nx * c->in[3] + ny * c->in[4] > slack)
        return "the wall is behind it";
    return gap_at(c->mask, end_x - r * nx, end_y - r * ny, 1) > 0.01 + slack
               ? "the normal leads to no wall"
               : NULL;
}

static const char *fault_of_move(const struct claim *c)
{
    const double length = hypot(c->in[3], c->in[4]), end_x = c->out[0], end_y = c->out[1];
    const double slack = 2 * epsilon_at(c->in[0], c->in[1], c->in[2] + length) + TOLERANCE;
    const bool stopped = c->out[2] != 0 || c->out[3] != 0;
    if (solid_at(c->mask, c->in[0], c->in[1]))
        return end_x == c->in[0] && end_y == c->in[1] && !stopped ? NULL : "a buried body moved";
    float x, y;
    double r = c->in[2];
    if (!find_start(c, &x, &y)) {
        x = (float)c->in[0];
        y = (float)c->in[1];
        r = gap_at(c->mask, x, y, r) * (1 - 0x1p-20);
    }
    if (circle_hits(c->mask, (float)end_x, (float)end_y, (float)r))
        return "it ends in a wall";
    if (hypot(end_x - x, end_y - y) > length + 0.01 + slack)
        return "it went too far";
    if ((end_x - x) * c->in[3] + (end_y - y) * c->in[4] < -(0.01 + slack) * length)
        return "it went backward";
    if (slack < 0.1 && !free_path_joins(c->mask, x, y, end_x, end_y, (int)length + 2))
        return "it is beyond a wall";
    if ((!stopped || c->options->slides == 0) &&
        least_gap_along(c->mask, x, y, end_x, end_y, r) < r - slack)
        return "it went through a wall";
    if (stopped)
        return fault_of_contact(c, x, y, r, slack);
    return hypot(x + c->in[3] - end_x, y + c->in[4] - end_y) > slack ? "nothing stopped it" : NULL;
}

TEST(a_move_ends_free_and_passes_no_wall)
{
    hm_plan_options options = options_with(HM_METHOD_EXACT, 14, 1);
    const int32_t slides[] = {0, 4, HM_MAX_SLIDES};
    for (size_t i = 0; i < COUNT(slides); i++) {
        options.slides = slides[i];
        check_worlds(&move, options, 3 + i, fault_of_move);
    }
}

TEST(the_normal_is_of_the_wall_that_stops_a_body_and_not_of_its_floor)
{
    const char *step = "......#/......#/#######";
    assert_answers(move, step, HM_FREE, ROW(1, 1, 1, 2, 0), ROW(3, 1, 0, 0));
    const float *stopped = answers_to(&move, step, HM_FREE, ROW(1, 1, 1, 9, 0));
    assert_true(stopped[0] > 4.99f && stopped[0] <= 5 && stopped[1] == 1);
    assert_true(stopped[2] == -1 && stopped[3] == 0);
    assert_answers(move, step, HM_FREE, ROW(1, 1, 1, 2, 5), ROW(3, 1, 0, -1));
    assert_true(fabsf(answers_to(&move, "#", HM_FREE, ROW(1, -1, 1, -0.25f, 1))[0] - 0.75f) <
                1e-3f);
    assert_answers(move, "..###../......./..###..", HM_FREE, ROW(0, 1.5f, 0.5f, 7, 0),
                   ROW(7, 1.5f, 0, 0));
}

TEST(a_circle_that_is_too_wide_stays_on_its_own_side_of_a_wall)
{
    const char *corridor = "#########/........./#########";
    assert_answers(move, corridor, HM_FREE, ROW(4, 1.5f, 0.501f, 1, 0), ROW(5, 1.5f, 0, 0));
    assert_answers(move, corridor, HM_FREE, ROW(4, 1.5f, 2, 1, 0), ROW(5, 1.5f, 0, 0));
    assert_answers(move, corridor, HM_FREE, ROW(4, 1.25f, 2, 1, -1), ROW(5, 1.25f, 0, 1));
    assert_answers(move, corridor, HM_FREE, ROW(4, 0.25f, 2, 1, 0), ROW(4, 0.25f, 0, 0));
    assert_answers(move, corridor, HM_FREE, ROW(4, -0.25f, 2, 1, 0), ROW(5, -2, 0, 0));
}

TEST(a_point_between_two_pixels_that_share_a_corner_leaves_on_its_own_side)
{
    const float *end = answers_to(&move, ".#/#.", HM_FREE, ROW(1, 1, 0, 2, 2));
    assert_true(fabsf(end[0] - 3) < 1e-4f && fabsf(end[1] - 3) < 1e-4f);
    end = answers_to(&move, ".#/#.", HM_FREE, ROW(1, 1, 0, -2, -2));
    assert_true(end[0] >= 1 && end[1] >= 1);
}

TEST(the_longest_move_is_stopped_by_one_pixel)
{
    const float *end = answers_to(&move, "#", HM_FREE, ROW(-0x1p23f, 0.5f, 0.25f, 0x1p24f, 0));
    assert_true(end[0] > -2 && end[0] <= -0.25f && end[1] == 0.5f && end[2] == -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_push_frees_a_circle_by_the_shortest_way),
        cmocka_unit_test(pushes_to_the_letter),
        cmocka_unit_test(a_push_finds_the_one_hole_that_fits_in_a_checkerboard),
        cmocka_unit_test(a_move_ends_free_and_passes_no_wall),
        cmocka_unit_test(the_normal_is_of_the_wall_that_stops_a_body_and_not_of_its_floor),
        cmocka_unit_test(a_circle_that_is_too_wide_stays_on_its_own_side_of_a_wall),
        cmocka_unit_test(a_point_between_two_pixels_that_share_a_corner_leaves_on_its_own_side),
        cmocka_unit_test(the_longest_move_is_stopped_by_one_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
