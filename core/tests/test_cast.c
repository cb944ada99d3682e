/* A batch of casts and a single one are solved in different ways, which must agree. */
#include "ways.h"

static hm_status ask_cast(const struct call *c)
{
    return hm_cast(c->plan, c->mask, c->index, c->count, c->in[0], c->in[1], c->in[2], c->in[3],
                   c->in[4], c->out[0]);
}

static const struct kind cast = {ask_cast, "xyruu", 1, NAN};

static double after(const struct claim *c, int axis, double distance)
{
    return c->in[axis] + distance * c->in[3 + axis] / hypot(c->in[3], c->in[4]);
}

static const char *fault_of_cast(const struct claim *c)
{
    const double r = c->in[2], distance = c->out[0], x = after(c, 0, distance),
                 y = after(c, 1, distance);
    const double slack = 2 * epsilon_at(c->in[0], c->in[1], r + distance);
    if (circle_hits(c->mask, (float)c->in[0], (float)c->in[1], (float)r))
        return distance == 0 ? NULL : "it left a wall";
    if (circle_hits(c->mask, (float)x, (float)y, (float)r))
        return "it lands in a wall";
    if (least_gap_along(c->mask, c->in[0], c->in[1], x, y, r) < r - slack)
        return "it went through a wall";
    if (distance < c->options->reach && gap_at(c->mask, x, y, r + 2 * slack) > r + slack)
        return "it stopped short";
    return NULL;
}

TEST(a_cast_stops_at_its_first_wall)
{
    check_worlds(&cast, options_with(HM_METHOD_EXACT, 40, 1), 1, fault_of_cast);
    check_worlds(&cast, options_with(HM_METHOD_EXACT, 0.003f, 1), 2, fault_of_cast);
}

/* A batch that has only points is cast as rays, with no lists. */
TEST(a_batch_of_points_stops_at_its_first_walls)
{
    static struct table table;
    uint64_t seed = 5;
    for (int world = 0; world < WORLDS; world++) {
        const hm_plan_options options = options_with(HM_METHOD_EXACT, 40, 1);
        hm_mask *mask = make_world(world, &seed);
        draw_rows(&cast, mask, &seed, &table);
        memset(table.in[2], 0, sizeof table.in[2]);
        ask_every_way(&cast, mask, options, &table);
        judge_rows(mask, &options, &table, fault_of_cast);
        hm_mask_destroy(mask);
    }
}

/* These start where the last cast ended, within the margin of a wall. */
TEST(a_cast_from_a_wall_stops_at_the_next)
{
    static struct table table;
    const hm_plan_options options = options_with(HM_METHOD_EXACT, 40, 1);
    uint64_t seed = 3;
    hm_mask *mask = make_world(3, &seed);
    draw_rows(&cast, mask, &seed, &table);
    for (int bounce = 0; bounce < 5; bounce++) {
        ask_every_way(&cast, mask, options, &table);
        judge_rows(mask, &options, &table, fault_of_cast);
        for (size_t i = 0; i < ROWS; i++) {
            const double share =
                table.out[0][i] / hypot((double)table.in[3][i], (double)table.in[4][i]);
            table.in[0][i] = (float)(table.in[0][i] + share * table.in[3][i]);
            table.in[1][i] = (float)(table.in[1][i] + share * table.in[4][i]);
            table.in[3][i] = draw_float(&seed, -2, 2);
            table.in[4][i] = table.in[3][i] == 0 ? 1 : draw_float(&seed, -2, 2);
        }
    }
    hm_mask_destroy(mask);
}

TEST(circles_larger_than_the_index_records_are_cast_as_well)
{
    static struct table table;
    const hm_plan_options options = options_with(HM_METHOD_EXACT, 300, 1);
    uint64_t seed = 4;
    hm_mask *mask = scattered_mask(&seed, 600, 500, 3, HM_SOLID);
    draw_rows(&cast, mask, &seed, &table);
    for (size_t i = 0; i < ROWS; i++)
        table.in[2][i] += i < ROWS / 2 || i % 16 == 0 ? 58 : 0;
    ask_every_way(&cast, mask, options, &table);
    judge_rows(mask, &options, &table, fault_of_cast);
    hm_mask_destroy(mask);
}

/* Each passes a pixel's corner by less than a float, and would end beside its face. */
TEST(a_tiny_circle_does_not_round_into_the_wall_that_it_skims)
{
    static struct table table;
    uint64_t seed = 5;
    hm_mask *mask = scattered_mask(&seed, 9, 9, 0, HM_FREE);
    assert_ok(hm_mask_fill_pixel(mask, 3, 5, HM_SOLID));
    assert_ok(hm_mask_fill_pixel(mask, 0, 0, HM_SOLID));
    const float rows[2][5] = {{3, 4.99999905f, 1e-17f, -1.66e-9f, 1},
                              {-50, -4.60999e-41f, 2.11736e-42f, 0.0003126678f, 0}};
    for (size_t i = 0; i < ROWS; i++) {
        for (size_t c = 0; c < 5; c++)
            table.in[c][i] = rows[i % 2][c];
        if (i >= 2) {
            table.in[2][i] = ldexpf(1.1f, -draw_between(&seed, 20, 149));
            table.in[i % 2 ? 1 : 3][i] = -ldexpf(1.7f, -draw_between(&seed, 20, i % 2 ? 149 : 60));
        }
    }
    for (int far = 0; far < 2; far++) {
        const hm_plan_options options = options_with(HM_METHOD_EXACT, far ? 50 : 0.5f, 1);
        ask_every_way(&cast, mask, options, &table);
        judge_rows(mask, &options, &table, fault_of_cast);
        assert_true(table.out[0][0] < 1e-6f);
        assert_true(far ? table.out[0][1] < 50 : table.out[0][1] == 0.5f);
    }
    hm_mask_destroy(mask);
}

static const char *fault_of_substep(const struct claim *c)
{
    const double r = c->in[2], step = c->options->step, distance = c->out[0];
    const double slack = 2 * epsilon_at(c->in[0], c->in[1], r + distance);
    for (int k = 0; k * step < distance; k++)
        if (gap_at(c->mask, after(c, 0, k * step), after(c, 1, k * step), r) < r - slack)
            return "it missed a hit";
    if (distance == c->options->reach)
        return NULL;
    if (fmod(distance, step) != 0 || distance > c->options->reach)
        return "it is at no step";
    return gap_at(c->mask, after(c, 0, distance), after(c, 1, distance), r + 2 * slack) > r + slack
               ? "it hit nothing"
               : NULL;
}

TEST(substeps_stop_at_the_first_that_hits)
{
    check_worlds(&cast, options_with(HM_METHOD_SUBSTEP, 12, 0.75f), 6, fault_of_substep);
    check_worlds(&cast, options_with(HM_METHOD_SUBSTEP, 90, 7), 7, fault_of_substep);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cast_stops_at_its_first_wall),
        cmocka_unit_test(a_batch_of_points_stops_at_its_first_walls),
        cmocka_unit_test(a_cast_from_a_wall_stops_at_the_next),
        cmocka_unit_test(circles_larger_than_the_index_records_are_cast_as_well),
        cmocka_unit_test(a_tiny_circle_does_not_round_into_the_wall_that_it_skims),
        cmocka_unit_test(substeps_stop_at_the_first_that_hits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
