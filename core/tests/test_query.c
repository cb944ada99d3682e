/* What the query calls promise beyond right answers, which `hitmask verify` checks. */
#include <math.h>

#include "unit.h"

static hm_status plan_status(hm_plan_options options)
{
    hm_plan *plan;
    hm_status status = hm_plan_create(&options, &plan);
    assert_true((status == HM_OK) == (plan != NULL));
    hm_plan_destroy(plan);
    return status;
}

#define assert_plan(field, value, status)               \
    do {                                                \
        hm_plan_options options = HM_PLAN_OPTIONS;      \
        options.field = value;                          \
        assert_int_equal(plan_status(options), status); \
    } while (0)

TEST(plans_check_their_settings)
{
    assert_plan(samples, HM_MAX_SAMPLES, HM_OK);
    assert_plan(samples, HM_MAX_SAMPLES + 1, HM_OVER_LIMIT);
    assert_plan(samples, 0, HM_BAD_ARGUMENT);
    assert_plan(step, HM_MIN_STEP, HM_OK);
    assert_plan(step, 0.01f, HM_OVER_LIMIT);
    assert_plan(step, NAN, HM_BAD_ARGUMENT);
    assert_plan(step, INFINITY, HM_BAD_ARGUMENT);
    assert_plan(reach, -1, HM_BAD_ARGUMENT);
    assert_plan(reach, NAN, HM_BAD_ARGUMENT);
    assert_plan(reach, HM_MAX_REACH + 1, HM_OVER_LIMIT);
    assert_plan(method, (hm_method)99, HM_BAD_ARGUMENT);
    assert_plan(slides, HM_MAX_SLIDES, HM_OK);
    assert_plan(slides, HM_MAX_SLIDES + 1, HM_OVER_LIMIT);
    assert_plan(slides, -1, HM_BAD_ARGUMENT);
    assert_plan(size, offsetof(hm_plan_options, slides), HM_WRONG_VERSION);
    assert_plan(backend, (hm_backend)99, HM_BAD_ARGUMENT);
    assert_plan(size, 0, HM_WRONG_VERSION);
    assert_plan(size, 4096, HM_WRONG_VERSION);
    assert_non_null(strstr(hm_status_text(HM_WRONG_VERSION), "rebuild"));
    /* No CPU has both. */
    assert_plan(backend, hm_backend_available(HM_BACKEND_NEON) ? HM_BACKEND_AVX2 : HM_BACKEND_NEON,
                HM_UNSUPPORTED);
}

TEST(calls_check_their_arguments)
{
    hm_mask *mask = drawn_mask("..#", HM_FREE);
    hm_plan *exact, *ring = make_plan(HM_BACKEND_AUTO, HM_METHOD_RING, 50), *march;
    hm_plan_options fine = HM_PLAN_OPTIONS;
    fine.method = HM_METHOD_MARCH;
    fine.step = HM_MIN_STEP;
    fine.reach = HM_MAX_REACH;
    assert_ok(hm_plan_create(NULL, &exact));
    assert_ok(hm_plan_create(&fine, &march));
    const float half = 0.5f;
    float distance = -1;
    uint8_t hit = 7;
    assert_ok(hm_circle(exact, mask, NULL, 0, NULL, NULL, NULL, NULL));
    assert_ok(hm_circle_pair(exact, 0, NULL, NULL, NULL));
    assert_int_equal(hm_circle(exact, mask, NULL, 1, &half, &half, NULL, &hit), HM_BAD_ARGUMENT);
    assert_int_equal(hm_point(NULL, mask, 1, &half, &half, &hit), HM_BAD_ARGUMENT);
    assert_int_equal(hm_point(exact, NULL, 1, &half, &half, &hit), HM_BAD_ARGUMENT);
    assert_int_equal(hm_point(ring, mask, 1, &half, &half, &hit), HM_UNSUPPORTED);
    assert_int_equal(hm_distance(march, mask, NULL, 1, &half, &half, NULL, &distance),
                     HM_OVER_LIMIT);
    assert_true(hit == 7 && distance == -1);
    assert_ok(hm_ray(march, mask, NULL, 1, &half, &half, &half, &(float){0}, &distance));
    assert_true(distance == 1.5f);
    hm_plan_destroy(exact);
    hm_plan_destroy(ring);
    hm_plan_destroy(march);
    hm_mask_destroy(mask);
}

static void assert_has_only(hm_method method, unsigned others, hm_status status)
{
    const bool has_it = method == HM_METHOD_EXACT || others >> method & 1;
    assert_int_equal(status, has_it ? HM_OK : HM_UNSUPPORTED);
}

TEST(each_query_has_only_its_own_methods)
{
    const unsigned bounds = 1 << HM_METHOD_BOUNDS, ring = 1 << HM_METHOD_RING;
    const unsigned march = 1 << HM_METHOD_MARCH, substep = 1 << HM_METHOD_SUBSTEP;
    const unsigned samples = 1 << HM_METHOD_OUTLINE | 1 << HM_METHOD_POINTS;
    const float x[] = {0, 1, 0}, y[] = {0, 0, 1};
    hm_mask *mask = drawn_mask("..#", HM_FREE);
    hm_polygon *shape;
    assert_ok(hm_polygon_create(3, x, y, &shape));
    for (hm_method method = HM_METHOD_EXACT; method <= HM_METHOD_POINTS; method++) {
        hm_plan_options options = HM_PLAN_OPTIONS;
        options.method = method;
        options.points = 3;
        options.point_x = x;
        options.point_y = y;
        hm_plan *plan;
        assert_ok(hm_plan_create(&options, &plan));
        assert_has_only(method, bounds, hm_point(plan, mask, 0, NULL, NULL, NULL));
        assert_has_only(method, bounds, hm_overlap(plan, mask, mask, 0, NULL, NULL, NULL));
        assert_has_only(method, ring, hm_circle(plan, mask, NULL, 0, NULL, NULL, NULL, NULL));
        assert_has_only(method, march, hm_distance(plan, mask, NULL, 0, NULL, NULL, NULL, NULL));
        assert_has_only(method, march, hm_ray(plan, mask, NULL, 0, NULL, NULL, NULL, NULL, NULL));
        assert_has_only(method, march, hm_sight(plan, mask, NULL, 0, NULL, NULL, NULL, NULL, NULL));
        assert_has_only(method, march, hm_scan(plan, mask, NULL, 1, x, 0, NULL, NULL, NULL, NULL));
        assert_has_only(method, substep,
                        hm_cast(plan, mask, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL));
        assert_has_only(method, substep, hm_motion(plan, mask, NULL, shape, 0, NULL, NULL, NULL));
        assert_has_only(method, samples,
                        hm_footprint(plan, mask, NULL, shape, 0, NULL, NULL, NULL, NULL));
        assert_has_only(method, 0,
                        hm_footprint_distance(plan, mask, NULL, shape, 0, NULL, NULL, NULL, NULL));
        assert_has_only(method, 0, hm_ray_hit(plan, mask, NULL, 0, NULL, NULL, NULL, NULL, NULL));
        assert_has_only(method, 0, hm_nearest(plan, mask, NULL, 0, NULL, NULL, NULL, NULL, NULL));
        assert_has_only(method, 0, hm_signed(plan, mask, NULL, 0, NULL, NULL, NULL, NULL, NULL));
        assert_has_only(method, 0, hm_normal(plan, mask, NULL, 0, NULL, NULL, NULL, NULL, NULL));
        assert_has_only(method, 0, hm_push(plan, mask, NULL, 0, NULL, NULL, NULL, NULL, NULL));
        assert_has_only(method, 0, hm_move(plan, mask, NULL, 0, NULL, NULL, NULL, NULL));
        assert_has_only(method, 0, hm_box_move(plan, mask, NULL, 0, NULL, NULL, NULL, NULL));
        assert_has_only(method, 0, hm_walk(plan, mask, NULL, 0, NULL, NULL, NULL, NULL));
        hm_plan_destroy(plan);
    }
    hm_polygon_destroy(shape);
    hm_mask_destroy(mask);
}

TEST(an_invalid_row_spoils_no_other)
{
    hm_mask *mask = drawn_mask("....#", HM_FREE);
    const float x[] = {0.5f, NAN, 1, 1, 0x1p25f, 3.5f}, y[] = {0.5f, 0, -INFINITY, 0, 0, 0.5f};
    const float r[] = {1, 1, 1, -1, 1, 1};
    FOR_EACH_BACKEND (backend) {
        hm_plan *plan = make_plan(backend, HM_METHOD_EXACT, 50);
        float distance[COUNT(x)];
        uint8_t hit[COUNT(x)];
        assert_int_equal(hm_distance(plan, mask, NULL, COUNT(x), x, y, r, distance),
                         HM_INVALID_ROWS);
        assert_int_equal(hm_circle(plan, mask, NULL, COUNT(x), x, y, r, hit), HM_INVALID_ROWS);
        assert_true(distance[0] == 2.5f && distance[5] == 0 && !hit[0] && hit[5]);
        for (size_t i = 1; i < 5; i++)
            assert_true(isnan(distance[i]) && !hit[i]);
        hm_plan_destroy(plan);
    }
    hm_mask_destroy(mask);
}

TEST(a_sprite_goes_on_the_pixel_that_holds_its_position)
{
    hm_mask *mask = drawn_mask("###./###./....", HM_FREE), *sprite = drawn_mask("##", HM_FREE);
    const float x[] = {0.5f, 1.99f, 2.5f, -0.5f, -2.01f, 0.5f}, y[] = {0.5f, 1.99f, 0, 0, 0, -0.1f};
    const uint32_t exact[] = {2, 2, 1, 1, 0, 0}, bounds[] = {1, 1, 1, 1, 0, 1};
    FOR_EACH_BACKEND (backend) {
        for (hm_method method = HM_METHOD_EXACT; method <= HM_METHOD_BOUNDS; method++) {
            hm_plan *plan = make_plan(backend, method, HM_DEFAULT_REACH);
            uint32_t pixels[COUNT(x)];
            assert_ok(hm_overlap(plan, mask, sprite, COUNT(x), x, y, pixels));
            assert_memory_equal(pixels, method == HM_METHOD_EXACT ? exact : bounds, sizeof pixels);
            for (size_t i = 0; i < COUNT(x); i++)
                assert_int_equal(hm_overlap_one(plan, mask, sprite, x[i], y[i], NULL), pixels[i]);
            hm_plan_destroy(plan);
        }
    }
    hm_mask_destroy(sprite);
    hm_mask_destroy(mask);
}

/* AVX2 counts in bytes, which a tall solid sprite would overflow. */
TEST(a_large_solid_sprite_is_counted_whole)
{
    static uint8_t solid[700][200];
    memset(solid, 1, sizeof solid);
    for (hm_fill outside = HM_FREE; outside <= HM_SOLID; outside++) {
        hm_mask *mask, *sprite;
        assert_ok(hm_mask_from_bytes(solid, 200, 700, 200, HM_FREE, &mask));
        assert_ok(hm_mask_from_bytes(solid, 150, 601, 200, outside, &sprite));
        FOR_EACH_BACKEND (backend) {
            hm_plan *plan = make_plan(backend, HM_METHOD_EXACT, 50);
            assert_int_equal(hm_overlap_one(plan, mask, sprite, 7, 9, NULL), 150 * 601);
            assert_int_equal(hm_overlap_one(plan, mask, sprite, -7, 200, NULL), 143 * 500);
            hm_plan_destroy(plan);
        }
        hm_mask_destroy(sprite);
        hm_mask_destroy(mask);
    }
}

/* A ring that is too large for rounding to hide a direction that is off by one bit. */
TEST(twelve_directions_have_exact_halves)
{
    hm_mask *mask = drawn_mask("#", HM_FREE);
    hm_plan_options options = HM_PLAN_OPTIONS;
    options.method = HM_METHOD_RING;
    options.samples = 12;
    hm_plan *plan;
    assert_ok(hm_plan_create(&options, &plan));
    const float r = 0x1p24f, half = r / 2, side = r * (float)(sqrt(3) / 2);
    const float along[12] = {r, side, half, 0, -half, -side, -r, -side, -half, 0, half, side};
    for (int k = 0; k < 12; k++) {
        uint8_t hit = 0;
        assert_ok(hm_circle(plan, mask, NULL, 1, &(float){-along[k]},
                            &(float){-along[(k + 9) % 12]}, &r, &hit));
        assert_true(hit);
    }
    hm_plan_destroy(plan);
    hm_mask_destroy(mask);
}

struct body {
    float x, y, r;
};

static float cast(const hm_plan *plan, const hm_mask *mask, struct body body, float dx, float dy)
{
    float distance;
    assert_ok(hm_cast(plan, mask, NULL, 1, &body.x, &body.y, &body.r, &dx, &dy, &distance));
    return distance;
}

static bool hits(const hm_plan *plan, const hm_mask *mask, struct body body)
{
    uint8_t hit;
    assert_ok(hm_circle(plan, mask, NULL, 1, &body.x, &body.y, &body.r, &hit));
    return hit;
}

TEST(a_body_slides_through_a_gap_of_its_own_width)
{
    hm_mask *mask = drawn_mask("...###.../........./...###...", HM_FREE);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    assert_true(cast(plan, mask, (struct body){0.5f, 1.5f, 0.5f}, 1, 0) == 50);
    assert_true(cast(plan, mask, (struct body){0.5f, 1.5f, 0.501f}, 1, 0) < 2.5f);
    hm_plan_destroy(plan);
    hm_mask_destroy(mask);
}

TEST(a_point_keeps_going_along_a_wall_that_it_barely_approaches)
{
    hm_mask *mask = drawn_mask("./././.", HM_SOLID);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    assert_true(cast(plan, mask, (struct body){1e-7f, 0, 0}, -1e-9f, 1) > 3.999f);
    hm_plan_destroy(plan);
    hm_mask_destroy(mask);
}

/* It leaves one corner and meets the other so soon that only its y would change. */
TEST(a_short_move_does_not_round_into_the_corner_behind)
{
    uint64_t seed = 0;
    hm_mask *mask = scattered_mask(&seed, 40, 1, 0, HM_FREE);
    assert_ok(hm_mask_fill_pixel(mask, 34, 0, HM_SOLID));
    assert_ok(hm_mask_fill_pixel(mask, 39, 0, HM_SOLID));
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    struct body body = {37.000015f, -1, 2.2360544f};
    assert_false(hits(plan, mask, body));
    float share = cast(plan, mask, body, -7, 3) / sqrtf(58);
    assert_false(hits(plan, mask, (struct body){body.x - 7 * share, body.y + 3 * share, body.r}));
    hm_plan_destroy(plan);
    hm_mask_destroy(mask);
}

TEST(a_body_abreast_of_a_corner_can_skim_past_it)
{
    hm_mask *mask = drawn_mask("#", HM_FREE);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    const struct body body = {1.0000006f, 1, 0x1p-22f};
    assert_true(cast(plan, mask, body, -6.5e-9f, 1) == 50);
    assert_true(cast(plan, mask, body, -0.5f, -1) == 0);
    assert_true(cast(plan, mask, (struct body){body.x, 0, body.r}, -6.5e-9f, -1) == 50);
    /* This one would scrape the side by a hair. */
    assert_true(cast(plan, mask, (struct body){1.0017843f, 1.0000129f, 0.0017843711f}, 0, -1) == 0);
    hm_plan_destroy(plan);
    hm_mask_destroy(mask);
}

/* As a game does: move until the wall, then leave within 80 degrees of its normal. */
TEST(a_bouncing_body_never_enters_a_wall_or_sticks)
{
    uint64_t seed = 5;
    hm_mask *mask = scattered_mask(&seed, 400, 300, 40, HM_SOLID);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 1000);
    for (int bodies = 0; bodies < 40;) {
        struct body body = {draw_float(&seed, 0, 400), draw_float(&seed, 0, 300),
                            draw_float(&seed, 1, 9)};
        if (hits(plan, mask, body))
            continue;
        bodies++;
        float angle = draw_float(&seed, 0, 7);
        for (int bounce = 0; bounce < 200; bounce++) {
            float distance = cast(plan, mask, body, cosf(angle), sinf(angle)), gap, nx, ny;
            assert_true(distance > 0 || bounce == 0);
            body.x += distance * cosf(angle);
            body.y += distance * sinf(angle);
            assert_false(hits(plan, mask, body));
            assert_ok(hm_nearest(plan, mask, NULL, 1, &body.x, &body.y, &gap, &nx, &ny));
            assert_true(gap - body.r < 0x1p-20f * (400 + body.r + distance));
            angle = atan2f(body.y - ny, body.x - nx) + 1.4f * draw_float(&seed, -1, 1);
        }
    }
    hm_plan_destroy(plan);
    hm_mask_destroy(mask);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plans_check_their_settings),
        cmocka_unit_test(calls_check_their_arguments),
        cmocka_unit_test(each_query_has_only_its_own_methods),
        cmocka_unit_test(an_invalid_row_spoils_no_other),
        cmocka_unit_test(a_sprite_goes_on_the_pixel_that_holds_its_position),
        cmocka_unit_test(a_large_solid_sprite_is_counted_whole),
        cmocka_unit_test(twelve_directions_have_exact_halves),
        cmocka_unit_test(a_body_slides_through_a_gap_of_its_own_width),
        cmocka_unit_test(a_point_keeps_going_along_a_wall_that_it_barely_approaches),
        cmocka_unit_test(a_short_move_does_not_round_into_the_corner_behind),
        cmocka_unit_test(a_body_abreast_of_a_corner_can_skim_past_it),
        cmocka_unit_test(a_bouncing_body_never_enters_a_wall_or_sticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
