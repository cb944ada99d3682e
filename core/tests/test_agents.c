#include <math.h>

#include "unit.h"

enum { CROWD = 40000 };

static int32_t x[CROWD], y[CROWD];

static void gather_at(int32_t column, int32_t row)
{
    for (size_t i = 0; i < CROWD; i++) {
        x[i] = column;
        y[i] = row;
    }
}

/* Within five standard deviations. */
static void assert_share(int32_t column, int32_t row, double share)
{
    double count = 0;
    for (size_t i = 0; i < CROWD; i++)
        count += x[i] == column && y[i] == row;
    assert_true(fabs(count - share * CROWD) <= 5 * sqrt(CROWD * share * (1 - share)));
}

TEST(random_favours_the_direction_after_a_blocked_one_and_uniform_does_not)
{
    hm_mask *mask = drawn_mask(".../..#/...", HM_FREE);
    hm_grid *grid = make_grid(mask, HM_BACKEND_AUTO, 4, HM_CORNERS_ALLOW);
    hm_step_options options = HM_STEP_OPTIONS;
    for (options.first_tick = 0; options.first_tick < 9; options.first_tick++) {
        for (int uniform = 0; uniform < 2; uniform++) {
            options.policy = uniform ? HM_POLICY_UNIFORM : HM_POLICY_RANDOM;
            gather_at(1, 1);
            assert_ok(hm_agents_step(grid, &options, CROWD, x, y, NULL));
            assert_share(0, 1, uniform ? 1.0 / 3 : 0.5);
            assert_share(1, 2, uniform ? 1.0 / 3 : 0.25);
            assert_share(1, 0, uniform ? 1.0 / 3 : 0.25);
        }
    }
    hm_grid_destroy(grid);
    hm_mask_destroy(mask);
}

/* Draws that depended on each other would spread the crowd faster or slower than this. */
TEST(a_crowd_in_the_open_diffuses_at_the_right_rate)
{
    uint64_t seed = 0;
    hm_mask *mask = scattered_mask(&seed, 301, 301, 0, HM_FREE);
    hm_grid *grid = make_grid(mask, HM_BACKEND_AUTO, 8, HM_CORNERS_ALLOW);
    hm_step_options options = HM_STEP_OPTIONS;
    options.ticks = 100;
    gather_at(150, 150);
    assert_ok(hm_agents_step(grid, &options, CROWD, x, y, NULL));
    double squared = 0, with_next = 0;
    for (size_t i = 0; i < CROWD; i++) {
        squared += pow(x[i] - 150, 2) + pow(y[i] - 150, 2);
        with_next += (x[i] - 150) * (x[(i + 1) % CROWD] - 150);
    }
    assert_true(fabs(squared / CROWD - 150) < 4);
    assert_true(fabs(with_next / CROWD) < 2);
    hm_grid_destroy(grid);
    hm_mask_destroy(mask);
}

/* Many ticks in one call stride through open space, and single ticks never do. */
TEST(many_ticks_end_where_single_ones_do)
{
    enum { AGENTS = 3000, TICKS = 45 };
    FOR_EACH_BACKEND (backend) {
        for (int32_t directions = 4; directions <= 8; directions += 4) {
            uint64_t seed = 5;
            hm_mask *mask = scattered_mask(&seed, 256, 190, 9, HM_FREE);
            hm_grid *grid = make_grid(mask, backend, directions, HM_CORNERS_BLOCK);
            for (size_t i = 0; i < AGENTS; i++) {
                x[i] = x[AGENTS + i] = draw_between(&seed, -2, 258);
                y[i] = y[AGENTS + i] = draw_between(&seed, -2, 192);
            }
            hm_step_options options = HM_STEP_OPTIONS;
            for (options.first_tick = 3; options.first_tick < 3 + TICKS; options.first_tick++)
                hm_agents_step(grid, &options, AGENTS, x, y, NULL);
            options.first_tick = 3;
            options.ticks = TICKS;
            assert_int_equal(hm_agents_step(grid, &options, AGENTS, x + AGENTS, y + AGENTS, NULL),
                             HM_INVALID_ROWS);
            assert_memory_equal(x, x + AGENTS, AGENTS * sizeof *x);
            assert_memory_equal(y, y + AGENTS, AGENTS * sizeof *y);
            hm_grid_destroy(grid);
            hm_mask_destroy(mask);
        }
    }
}

TEST(the_player_moves_only_where_an_agent_could)
{
    hm_mask *mask = drawn_mask(".#/..", HM_FREE);
    hm_grid *strict = make_grid(mask, HM_BACKEND_AUTO, 8, HM_CORNERS_BLOCK);
    hm_grid *four = make_grid(mask, HM_BACKEND_AUTO, 4, HM_CORNERS_ALLOW);
    int32_t column = 0, row = 0;
    assert_true(hm_grid_is_free(four, 1, 1));
    assert_false(hm_grid_is_free(four, 1, 0) || hm_grid_is_free(four, -1, 0) ||
                 hm_grid_is_free(four, 0, 2));
    assert_int_equal(hm_grid_move(four, HM_RIGHT, &column, &row), HM_BLOCKED);
    assert_int_equal(hm_grid_move(four, HM_UP, &column, &row), HM_BLOCKED);
    assert_int_equal(hm_grid_move(four, HM_DOWN_RIGHT, &column, &row), HM_BAD_ARGUMENT);
    assert_int_equal(hm_grid_move(strict, HM_DOWN_RIGHT, &column, &row), HM_BLOCKED);
    assert_ok(hm_mask_fill_pixel(mask, 1, 0, HM_FREE));
    assert_int_equal(hm_grid_move(strict, HM_DOWN_RIGHT, &column, &row), HM_STALE);
    assert_ok(hm_grid_update(strict));
    assert_ok(hm_grid_move(strict, HM_DOWN_RIGHT, &column, &row));
    assert_true(column == 1 && row == 1);
    hm_grid_destroy(strict);
    hm_grid_destroy(four);
    hm_mask_destroy(mask);
}

TEST(an_agent_in_a_wall_or_outside_stays_and_is_reported)
{
    hm_mask *mask = drawn_mask("..#", HM_FREE);
    FOR_EACH_BACKEND (backend) {
        hm_grid *grid = make_grid(mask, backend, 4, HM_CORNERS_ALLOW);
        static const int32_t strays[] = {2, 3, -1, INT32_MAX, INT32_MIN};
        for (size_t i = 0; i < COUNT(strays); i++) {
            int32_t columns[] = {strays[i], 0}, rows[] = {0, 0};
            assert_int_equal(hm_agents_step(grid, NULL, 2, columns, rows, NULL), HM_INVALID_ROWS);
            assert_true(columns[0] == strays[i] && columns[1] == 1);
        }
        hm_grid_destroy(grid);
    }
    hm_mask_destroy(mask);
}

TEST(exclusive_chasers_queue_behind_a_held_cell)
{
    hm_mask *mask = drawn_mask(".....", HM_FREE);
    hm_grid *grid = make_grid(mask, HM_BACKEND_AUTO, 4, HM_CORNERS_ALLOW);
    hm_flow *flow;
    assert_ok(hm_flow_create(grid, &flow));
    assert_int_equal(hm_flow_build(flow, 1, &(int32_t){5}, &(int32_t){0}), HM_BLOCKED);
    assert_ok(hm_flow_build(flow, 1, &(int32_t){4}, &(int32_t){0}));
    const uint8_t player_only[5] = {0, 0, 0, 0, 1};
    uint8_t held[5] = {0, 0, 0, 0, 1};
    hm_step_options options = HM_STEP_OPTIONS;
    options.policy = HM_POLICY_CHASE;
    options.ticks = 9;
    options.exclusive = held;
    int32_t columns[] = {0, 1, 1}, rows[] = {0, 0, 0};
    assert_int_equal(hm_agents_step(grid, &options, 2, columns, rows, NULL), HM_BAD_ARGUMENT);
    options.flow = flow;
    assert_int_equal(hm_agents_step(grid, &options, 3, columns, rows, NULL), HM_BLOCKED);
    assert_memory_equal(held, player_only, sizeof held);
    assert_ok(hm_agents_step(grid, &options, 2, columns, rows, NULL));
    assert_memory_equal(held, player_only, sizeof held);
    assert_true(columns[0] == 2 && columns[1] == 3);

    /* The player steps onto the first chaser, which may still leave. */
    held[4] = 0;
    held[3] = 1;
    assert_ok(hm_agents_step(grid, &options, 2, columns, rows, NULL));
    assert_true(columns[0] == 2 && columns[1] == 4 && held[3] == 1 && held[4] == 0);

    assert_ok(hm_mask_fill_pixel(mask, 0, 0, HM_SOLID));
    assert_ok(hm_grid_update(grid));
    assert_int_equal(hm_agents_step(grid, &options, 2, columns, rows, NULL), HM_STALE);
    hm_flow_destroy(flow);
    hm_grid_destroy(grid);
    hm_mask_destroy(mask);
}

/* One tick, in which each agent in turn walks alone while the others are drawn as walls. */
static void step_among_walls(hm_mask *mask, hm_grid *grid, hm_step_options options, size_t count,
                             int32_t *xs, int32_t *ys, uint8_t *heading)
{
    for (size_t i = 0; i < count; i++)
        assert_ok(hm_mask_fill_pixel(mask, xs[i], ys[i], HM_SOLID));
    for (size_t i = 0; i < count; i++, options.first_agent++) {
        assert_ok(hm_mask_fill_pixel(mask, xs[i], ys[i], HM_FREE));
        assert_ok(hm_grid_update(grid));
        assert_ok(hm_agents_step(grid, &options, 1, xs + i, ys + i, heading + i));
        assert_ok(hm_mask_fill_pixel(mask, xs[i], ys[i], HM_SOLID));
    }
    for (size_t i = 0; i < count; i++)
        assert_ok(hm_mask_fill_pixel(mask, xs[i], ys[i], HM_FREE));
    assert_ok(hm_grid_update(grid));
}

TEST(exclusive_agents_move_as_if_the_others_were_walls)
{
    enum { WIDTH = 41, HEIGHT = 29, CELLS = WIDTH * HEIGHT };
    uint64_t seed = 8;
    hm_mask *mask = scattered_mask(&seed, WIDTH, HEIGHT, 3, HM_FREE);
    FOR_EACH_BACKEND (backend) {
        for (int round = 0; round < 8; round++) {
            hm_grid *grid = make_grid(mask, backend, round % 2 ? 8 : 4, HM_CORNERS_ALLOW);
            uint8_t heading[2][CELLS], held[CELLS] = {0};
            size_t count = 0;
            for (int32_t i = 0; i < CELLS; i++) {
                x[count] = x[CELLS + count] = i % WIDTH;
                y[count] = y[CELLS + count] = i / WIDTH;
                count += hm_grid_is_free(grid, i % WIDTH, i / WIDTH) && draw(&seed, 2);
            }
            memset(heading, HM_NO_DIRECTION, sizeof heading);
            hm_step_options options = HM_STEP_OPTIONS;
            options.policy = (hm_policy)(round / 2);
            options.first_agent = 7;
            for (options.first_tick = 6; options.first_tick < 9; options.first_tick++)
                step_among_walls(mask, grid, options, count, x + CELLS, y + CELLS, heading[1]);
            options.first_tick = 6;
            options.ticks = 3;
            options.exclusive = held;
            assert_ok(hm_agents_step(grid, &options, count, x, y, heading[0]));
            assert_memory_equal(x, x + CELLS, count * sizeof *x);
            assert_memory_equal(y, y + CELLS, count * sizeof *y);
            assert_memory_equal(heading[0], heading[1], count);
            hm_grid_destroy(grid);
        }
    }
    hm_mask_destroy(mask);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_favours_the_direction_after_a_blocked_one_and_uniform_does_not),
        cmocka_unit_test(a_crowd_in_the_open_diffuses_at_the_right_rate),
        cmocka_unit_test(many_ticks_end_where_single_ones_do),
        cmocka_unit_test(the_player_moves_only_where_an_agent_could),
        cmocka_unit_test(an_agent_in_a_wall_or_outside_stays_and_is_reported),
        cmocka_unit_test(exclusive_chasers_queue_behind_a_held_cell),
        cmocka_unit_test(exclusive_agents_move_as_if_the_others_were_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
