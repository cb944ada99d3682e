/* Exact distances have no cap unless one is asked for. */
#include "ways.h"

static hm_status ask_distance(const struct call *c)
{
    return hm_distance(c->plan, c->mask, c->index, c->count, c->in[0], c->in[1], c->in[2],
                       c->out[0]);
}

static hm_status ask_nearest(const struct call *c)
{
    return hm_nearest(c->plan, c->mask, c->index, c->count, c->in[0], c->in[1], c->out[0],
                      c->out[1], c->out[2]);
}

static hm_status ask_signed(const struct call *c)
{
    return hm_signed(c->plan, c->mask, c->index, c->count, c->in[0], c->in[1], c->out[0], c->out[1],
                     c->out[2]);
}

static hm_status ask_ray(const struct call *c)
{
    return hm_ray(c->plan, c->mask, c->index, c->count, c->in[0], c->in[1], c->in[2], c->in[3],
                  c->out[0]);
}

static hm_status ask_beam(const struct call *c)
{
    return hm_scan(c->plan, c->mask, c->index, 1, &(float){0}, c->count, c->in[0], c->in[1],
                   c->in[2], c->out[0]);
}

static hm_status ask_cast(const struct call *c)
{
    return hm_cast(c->plan, c->mask, c->index, c->count, c->in[0], c->in[1], c->in[2], c->in[3],
                   c->in[4], c->out[0]);
}

static const struct kind kinds[] = {
    {ask_distance, "xyr", 1, NAN}, {ask_nearest, "xy", 3, NAN}, {ask_signed, "xy", 3, NAN},
    {ask_ray, "xyuu", 1, NAN},     {ask_beam, "xya", 1, NAN},   {ask_cast, "xyruu", 1, NAN},
};

static const hm_plan_options defaults = HM_PLAN_OPTIONS;

TEST(no_cap_gives_the_bits_of_the_longest_reach_or_more)
{
    static struct table capped, uncapped;
    uint64_t seed = 1;
    for (int world = 0; world < WORLDS; world++) {
        hm_mask *mask = make_world(world, &seed);
        for (size_t k = 0; k < COUNT(kinds); k++) {
            draw_rows(&kinds[k], mask, &seed, &capped);
            uncapped = capped;
            ask_every_way(&kinds[k], mask, options_with(HM_METHOD_EXACT, HM_MAX_REACH, 1), &capped);
            ask_every_way(&kinds[k], mask, defaults, &uncapped);
            for (size_t i = 0; i < ROWS; i++) {
                if (fabsf(capped.out[0][i]) == HM_MAX_REACH) {
                    assert_true(uncapped.out[0][i] / capped.out[0][i] >= 1);
                    continue;
                }
                for (size_t c = 0; c < kinds[k].answers; c++)
                    assert_memory_equal(&uncapped.out[c][i], &capped.out[c][i], sizeof(float));
            }
        }
        hm_mask_destroy(mask);
    }
}

/* Rows from 500 pixels away to near the limit, each aimed at the middle of a mask of 400 x 400. */
static void aim_from_afar(const struct kind *kind, uint64_t seed, struct table *table)
{
    for (size_t i = 0; i < ROWS; i++) {
        const double angle = i % 5 ? draw_float(&seed, 0, 7) : 0;
        const double away = 500 * pow(2, 15.0 * (double)i / ROWS);
        const double by_column[] = {['x'] = 200 - away * cos(angle),
                                    ['y'] = 200 - away * sin(angle),
                                    ['r'] = (double)(i % 3 * 5),
                                    ['a'] = angle};
        for (size_t c = 0; kind->columns[c]; c++) {
            const int column = (unsigned char)kind->columns[c];
            const double along = kind->columns[c + 1] ? cos(angle) : sin(angle);
            table->in[c][i] = (float)(column == 'u' ? along : by_column[column]);
        }
    }
}

TEST(a_wall_is_found_from_any_distance)
{
    static struct table table;
    hm_mask *mask;
    assert_ok(hm_mask_create(400, 400, HM_FREE, &mask));
    assert_ok(hm_mask_fill_disc(mask, 200, 200, 190, HM_SOLID));
    for (size_t k = 0; k < COUNT(kinds); k++) {
        aim_from_afar(&kinds[k], k, &table);
        ask_every_way(&kinds[k], mask, options_with(HM_METHOD_EXACT, k % 2 ? INFINITY : 0, 1),
                      &table);
        for (size_t i = 0; i < ROWS; i++) {
            const double x = table.in[0][i], y = table.in[1][i];
            const double r = kinds[k].columns[2] == 'r' ? table.in[2][i] : 0;
            const double gap = hypot(x - 200, y - 200) - 190 - r;
            assert_true(fabs(table.out[0][i] - gap) < 1 + 2 * epsilon_at(x, y, gap));
        }
    }
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, HM_DEFAULT_REACH);
    const hm_ray_stop stop = hm_ray_hit_one(plan, mask, NULL, 200.5f, -1e7f, 0, 1, NULL);
    assert_true(stop.distance == 1e7f + 10 && stop.pixel_x == 200 && stop.pixel_y == 10);
    assert_true(stop.nx == 0 && stop.ny == -1);
    hm_plan_destroy(plan);
    hm_mask_destroy(mask);
}

TEST(nothing_found_is_infinity)
{
    static struct table table;
    hm_mask *empty, *rock = drawn_mask("##/##", HM_SOLID);
    assert_ok(hm_mask_create(400, 400, HM_FREE, &empty));
    for (size_t k = 0; k < COUNT(kinds); k++) {
        draw_rows(&kinds[k], empty, &(uint64_t){k}, &table);
        ask_every_way(&kinds[k], empty, defaults, &table);
        for (size_t i = 0; i < ROWS; i++)
            assert_true(table.out[0][i] == INFINITY);
    }
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, HM_DEFAULT_REACH);
    const hm_gradient deep = hm_signed_one(plan, rock, NULL, 1, 1, NULL);
    assert_true(deep.distance == -INFINITY && deep.gx == 0 && deep.gy == 0);
    assert_true(isnan(hm_nearest_one(plan, empty, NULL, 1, 1, NULL).x));
    assert_true(hm_distance_one(plan, empty, NULL, 1, 1, 0, NULL) == INFINITY);
    assert_int_equal(hm_ray_hit_one(plan, empty, NULL, 1, 1, 1, 0, NULL).pixel_x, HM_NO_PIXEL);
    hm_plan_destroy(plan);
    hm_mask_destroy(rock);
    hm_mask_destroy(empty);
}

TEST(sampled_methods_and_pushes_keep_a_finite_reach)
{
    hm_mask *mask;
    assert_ok(hm_mask_create(400, 400, HM_FREE, &mask));
    assert_ok(hm_mask_fill_box(mask, (hm_box){200, 0, 200, 400}, HM_SOLID));
    hm_plan *march = make_plan(HM_BACKEND_AUTO, HM_METHOD_MARCH, HM_DEFAULT_REACH);
    assert_true(hm_ray_one(march, mask, NULL, 1, 1, 1, 0, NULL) == HM_SAMPLED_REACH);
    hm_plan_destroy(march);
    for (hm_method method = HM_METHOD_RING; method <= HM_METHOD_OUTLINE; method++) {
        const hm_plan_options endless = options_with(method, INFINITY, 1);
        assert_int_equal(hm_plan_create(&endless, &march), HM_OVER_LIMIT);
    }
    for (int endless = 0; endless < 2; endless++) {
        hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, endless ? INFINITY : 0);
        assert_true(hm_push_one(plan, mask, NULL, 240, 200, 2, NULL).x < 200);
        assert_int_equal(hm_push_one(plan, mask, NULL, 260, 200, 2, NULL).x < 200, endless);
        hm_plan_destroy(plan);
    }
    hm_mask_destroy(mask);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_cap_gives_the_bits_of_the_longest_reach_or_more),
        cmocka_unit_test(a_wall_is_found_from_any_distance),
        cmocka_unit_test(nothing_found_is_infinity),
        cmocka_unit_test(sampled_methods_and_pushes_keep_a_finite_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
