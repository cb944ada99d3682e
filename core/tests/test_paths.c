/* Reading a flow, a grid's clearance, and agents that take chosen directions. */
#include "brute.h"
#include "unit.h"

enum { WIDTH = 61, HEIGHT = 43, CELLS = WIDTH * HEIGHT };

static const int32_t step_x[] = {1, -1, 0, 0, 1, -1, -1, 1}, step_y[] = {0, 0, 1, -1, 1, -1, 1, -1};

static double costs[HEIGHT][WIDTH];

static double cost_through(int32_t x, int32_t y, int d)
{
    x += step_x[d];
    y += step_y[d];
    return x < 0 || y < 0 || x >= WIDTH || y >= HEIGHT ? INFINITY
                                                       : costs[y][x] + (d < 4 ? 1 : sqrt(2));
}

/* The first of the cheapest ways on. From a blocked cell, any neighbour will do. */
static int best_direction(const hm_grid *grid, int directions, int32_t x, int32_t y, double *cost)
{
    int best = HM_NO_DIRECTION;
    *cost = INFINITY;
    for (int d = 0; d < directions; d++) {
        const bool open =
            !hm_grid_is_free(grid, x, y) ||
            hm_grid_move(grid, (hm_direction)d, &(int32_t){x}, &(int32_t){y}) == HM_OK;
        if (open && cost_through(x, y, d) < *cost - 1e-9) {
            *cost = cost_through(x, y, d);
            best = d;
        }
    }
    return best;
}

static void relax_costs(const hm_grid *grid, int directions, int32_t target_x, int32_t target_y)
{
    for (int i = 0; i < CELLS; i++)
        costs[i / WIDTH][i % WIDTH] = i == target_y * WIDTH + target_x ? 0 : INFINITY;
    for (int sweep = 0, changed = 1; changed; sweep++) {
        changed = 0;
        for (int i = 0; i < CELLS; i++) {
            const int32_t cell = sweep % 2 ? i : CELLS - 1 - i, x = cell % WIDTH, y = cell / WIDTH;
            double cost;
            best_direction(grid, directions, x, y, &cost);
            if (hm_grid_is_free(grid, x, y) && cost < costs[y][x] - 1e-9) {
                costs[y][x] = cost;
                changed = 1;
            }
        }
    }
}

static void check_flow(const hm_grid *grid, const hm_flow *flow, int directions)
{
    for (int32_t y = -2; y < HEIGHT + 2; y++) {
        for (int32_t x = -2; x < WIDTH + 2; x++) {
            uint8_t direction;
            float cost;
            double expected;
            assert_ok(hm_flow_read(flow, 1, &x, &y, &direction, &cost));
            const int best = best_direction(grid, directions, x, y, &expected);
            if (hm_grid_is_free(grid, x, y) && costs[y][x] == 0)
                assert_true(direction == HM_NO_DIRECTION && cost == 0);
            else
                assert_true(direction == best &&
                            (cost == expected || fabs(cost - expected) < 1e-4));
        }
    }
}

TEST(a_flow_reads_as_its_shortest_paths)
{
    uint64_t seed = 1;
    for (int round = 0; round < 3; round++) {
        const int directions = round ? 8 : 4;
        hm_mask *mask = scattered_mask(&seed, WIDTH, HEIGHT, 12, HM_FREE);
        const int32_t x = draw_between(&seed, 0, WIDTH), y = draw_between(&seed, 0, HEIGHT);
        assert_ok(hm_mask_fill_disc(mask, (float)x, (float)y, 9, HM_FREE));
        FOR_EACH_BACKEND (backend) {
            hm_grid *grid = make_grid(mask, backend, directions,
                                      round == 2 ? HM_CORNERS_BLOCK : HM_CORNERS_ALLOW);
            hm_flow *flow;
            assert_ok(hm_flow_create(grid, &flow));
            assert_ok(hm_flow_build(flow, 1, &x, &y));
            relax_costs(grid, directions, x, y);
            check_flow(grid, flow, directions);
            hm_flow_destroy(flow);
            hm_grid_destroy(grid);
        }
        hm_mask_destroy(mask);
    }
}

/* Follows the flow to its target, and holds each cell's cost to the moves that are left. */
static void assert_costs_count_down(const hm_flow *flow, const hm_grid *grid, int32_t x, int32_t y)
{
    uint8_t direction;
    float cost, first;
    assert_ok(hm_flow_read(flow, 1, &x, &y, &direction, &first));
    for (double gone = 0; direction != HM_NO_DIRECTION;) {
        gone += direction < HM_DOWN_RIGHT ? 1 : sqrt(2);
        assert_ok(hm_grid_move(grid, (hm_direction)direction, &x, &y));
        assert_ok(hm_flow_read(flow, 1, &x, &y, &direction, &cost));
        assert_true(fabs(first - gone - cost) < 0.03);
    }
}

/* A flow keeps its costs in 32 bits, which a long path wraps many times. */
TEST(costs_hold_along_a_long_winding_path)
{
    enum { SIDE = 601 };
    hm_mask *mask;
    assert_ok(hm_mask_create(SIDE, SIDE, HM_FREE, &mask));
    for (int32_t y = 1; y < SIDE; y += 2)
        assert_ok(hm_mask_fill_box(mask, (hm_box){y % 4 == 1 ? 0 : 1, y, SIDE - 1, 1}, HM_SOLID));
    for (int directions = 4; directions <= 8; directions += 4) {
        hm_grid *grid = make_grid(mask, HM_BACKEND_AUTO, directions, HM_CORNERS_ALLOW);
        hm_flow *flow;
        const int32_t zero = 0, x[] = {SIDE - 1, INT32_MAX}, y[] = {SIDE - 1, INT32_MIN};
        float cost[2];
        assert_ok(hm_flow_create(grid, &flow));
        assert_ok(hm_flow_read(flow, 1, x, y, NULL, cost));
        assert_true(isinf(cost[0]));
        assert_ok(hm_flow_build(flow, 1, &zero, &zero));
        assert_ok(hm_flow_read(flow, 2, x, y, NULL, cost));
        assert_true(
            fabs(cost[0] - (301 * 600 + 600 - (directions == 8 ? 600 * (2 - sqrt(2)) : 0))) < 0.02);
        assert_true(isinf(cost[1]));
        assert_costs_count_down(flow, grid, x[0], y[0]);
        assert_ok(hm_flow_build(flow, 1, x, y));
        assert_costs_count_down(flow, grid, 0, 0);
        assert_ok(hm_mask_fill_pixel(mask, 5, 1, HM_FREE));
        assert_ok(hm_mask_fill_pixel(mask, 5, 1, HM_SOLID));
        assert_int_equal(hm_flow_read(flow, 1, x, y, NULL, cost), HM_STALE);
        hm_flow_destroy(flow);
        hm_grid_destroy(grid);
    }
    hm_mask_destroy(mask);
}

static bool is_roomy_cell(const hm_mask *mask, const hm_grid_options *options, int32_t x, int32_t y)
{
    const int32_t cell = options->cell;
    if (x < 0 || y < 0 || x * cell >= WIDTH || y * cell >= HEIGHT)
        return false;
    for (int32_t j = y * cell; j < (y + 1) * cell && j < HEIGHT; j++)
        for (int32_t i = x * cell; i < (x + 1) * cell && i < WIDTH; i++)
            if (hm_mask_pixel(mask, i, j))
                return false;
    return gap_at(mask, (x + 0.5) * cell, (y + 0.5) * cell, options->clearance) >=
           options->clearance;
}

TEST(a_clearance_blocks_the_cells_where_its_circle_hits_also_after_edits)
{
    uint64_t seed = 2;
    hm_grid_options options = HM_GRID_OPTIONS;
    FOR_EACH_BACKEND (backend) {
        for (options.cell = 1; options.cell <= 4; options.cell++) {
            hm_mask *mask = scattered_mask(&seed, WIDTH, HEIGHT, 4, (hm_fill)draw(&seed, 2));
            hm_grid *grid;
            options.backend = backend;
            options.clearance = (float)draw_between(&seed, 1, 12) / 2;
            assert_ok(hm_grid_create(mask, &options, &grid));
            for (int edit = 0; edit < 4; edit++) {
                for (int32_t i = 0; i < CELLS; i++) {
                    int32_t x = i % WIDTH, y = i / WIDTH;
                    const bool roomy = is_roomy_cell(mask, &options, x, y);
                    const bool open =
                        roomy && is_roomy_cell(mask, &options, x + step_x[edit], y + step_y[edit]);
                    assert_int_equal(hm_grid_is_free(grid, x, y), roomy);
                    assert_int_equal(hm_grid_move(grid, (hm_direction)edit, &x, &y),
                                     open ? HM_OK : HM_BLOCKED);
                }
                const float x = draw_float(&seed, 0, WIDTH);
                assert_ok(hm_mask_fill_disc(mask, x, draw_float(&seed, 0, HEIGHT), 2,
                                            (hm_fill)(edit % 2 == 0)));
                assert_ok(hm_grid_update(grid));
            }
            hm_grid_destroy(grid);
            hm_mask_destroy(mask);
        }
    }
}

/* A wide clearance is swept, while hm_grid_is_free tests a circle. */
TEST(a_wide_clearance_blocks_the_same_cells_also_after_edits)
{
    uint64_t seed = 3;
    int open = 0, blocked = 0;
    for (int round = 0; round < 24; round++) {
        hm_mask *mask = scattered_mask(&seed, round % 8 ? 149 : 2101, round % 8 ? 131 : 45, 3,
                                       (hm_fill)(round / 3 % 2));
        hm_grid_options options = HM_GRID_OPTIONS;
        options.cell = 1 + round % 3;
        options.clearance = sqrtf((float)draw_between(&seed, 1300, 6000)) / 2;
        hm_grid *grid;
        assert_ok(hm_grid_create(mask, &options, &grid));
        const int32_t width = hm_grid_width(grid), cells = width * hm_grid_height(grid);
        for (int edit = 0; edit < 3; edit++) {
            for (int32_t i = 0; i < cells; i++) {
                int32_t x = i % width, y = i / width;
                const bool is_open = hm_grid_is_free(grid, x, y) &&
                                     hm_grid_is_free(grid, x + step_x[edit], y + step_y[edit]);
                assert_int_equal(hm_grid_move(grid, (hm_direction)edit, &x, &y),
                                 is_open ? HM_OK : HM_BLOCKED);
                open += is_open;
                blocked += !is_open;
            }
            assert_ok(
                hm_mask_fill_disc(mask, (float)(20 + 5 * round), 30, 2, (hm_fill)(edit == 0)));
            assert_ok(hm_grid_update(grid));
        }
        hm_grid_destroy(grid);
        hm_mask_destroy(mask);
    }
    assert_true(open > 10000 && blocked > 10000);
}

TEST(a_clearance_must_be_a_radius)
{
    hm_mask *mask = drawn_mask("..#", HM_FREE);
    hm_grid_options options = HM_GRID_OPTIONS;
    hm_grid *grid;
    const float bad[] = {-1, NAN, INFINITY};
    for (size_t k = 0; k < COUNT(bad); k++) {
        options.clearance = bad[k];
        assert_int_equal(hm_grid_create(mask, &options, &grid), HM_BAD_ARGUMENT);
    }
    options.clearance = HM_MAX_COORDINATE;
    assert_ok(hm_grid_create(mask, &options, &grid));
    assert_false(hm_grid_is_free(grid, 0, 0));
    hm_grid_destroy(grid);
    hm_mask_destroy(mask);
}

/* One agent on every third free cell, against hm_grid_move. */
static void check_chosen(const hm_grid *grid, uint64_t *seed, bool exclusive)
{
    static int32_t x[2][CELLS], y[2][CELLS];
    uint8_t heading[2][CELLS], held[CELLS] = {0}, marks[CELLS] = {0};
    size_t count = 0;
    for (int32_t i = 0; i < CELLS; i += 3) {
        x[0][count] = x[1][count] = i % WIDTH;
        y[0][count] = y[1][count] = i / WIDTH;
        heading[0][count] = heading[1][count] = (uint8_t)draw(seed, i % 5 ? 9 : 256);
        held[i] = hm_grid_is_free(grid, i % WIDTH, i / WIDTH);
        count += held[i];
    }
    hm_step_options options = HM_STEP_OPTIONS;
    options.policy = HM_POLICY_CHOSEN;
    options.ticks = 3;
    options.exclusive = exclusive ? marks : NULL;
    assert_int_equal(hm_agents_step(grid, &options, count, x[0], y[0], NULL), HM_BAD_ARGUMENT);
    assert_ok(hm_agents_step(grid, &options, count, x[0], y[0], heading[0]));
    for (size_t turn = 0; turn < options.ticks * count; turn++) {
        const size_t i = turn % count;
        int32_t to_x = x[1][i], to_y = y[1][i];
        if (hm_grid_move(grid, (hm_direction)heading[1][i], &to_x, &to_y) != HM_OK ||
            (exclusive && held[to_y * WIDTH + to_x]))
            continue;
        held[y[1][i] * WIDTH + x[1][i]] = 0;
        held[to_y * WIDTH + to_x] = 1;
        x[1][i] = to_x;
        y[1][i] = to_y;
    }
    assert_memory_equal(x[0], x[1], count * sizeof **x);
    assert_memory_equal(y[0], y[1], count * sizeof **y);
    assert_memory_equal(heading[0], heading[1], count);
}

TEST(agents_take_their_chosen_directions_or_stay)
{
    uint64_t seed = 3;
    hm_mask *mask = scattered_mask(&seed, WIDTH, HEIGHT, 8, HM_FREE);
    FOR_EACH_BACKEND (backend) {
        for (int directions = 4; directions <= 8; directions += 4) {
            hm_grid *grid = make_grid(mask, backend, directions, HM_CORNERS_BLOCK);
            check_chosen(grid, &seed, false);
            check_chosen(grid, &seed, true);
            hm_grid_destroy(grid);
        }
    }
    hm_mask_destroy(mask);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flow_reads_as_its_shortest_paths),
        cmocka_unit_test(costs_hold_along_a_long_winding_path),
        cmocka_unit_test(a_clearance_blocks_the_cells_where_its_circle_hits_also_after_edits),
        cmocka_unit_test(a_wide_clearance_blocks_the_same_cells_also_after_edits),
        cmocka_unit_test(a_clearance_must_be_a_radius),
        cmocka_unit_test(agents_take_their_chosen_directions_or_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
