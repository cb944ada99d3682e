/* Cell costs, blocked targets, and flows that are repaired as their targets move. */
#include <math.h>

#include "nav/flow.h"
#include "nav/search.h"
#include "unit.h"

enum { MOST_CELLS = 130 * 90, MOST_TARGETS = 3 };

struct world {
    hm_mask *mask;
    hm_grid *grid;
    hm_flow *flow;
    int32_t width, height, directions;
    uint8_t costs[MOST_CELLS];
    size_t targets;
    int32_t x[MOST_TARGETS], y[MOST_TARGETS];
};

/* Patches of one cost, or with `patch` 1 a cost for each cell. */
static void draw_costs(struct world *world, uint64_t *seed, int32_t patch, int32_t dearest)
{
    for (int32_t i = 0; i < world->width * world->height; i++) {
        const int32_t x = i % world->width, y = i / world->width;
        const int32_t corner = (y - y % patch) * world->width + x - x % patch;
        world->costs[i] =
            i == corner ? (uint8_t)draw_between(seed, 1, dearest + 1) : world->costs[corner];
    }
    assert_ok(hm_grid_set_costs(world->grid, world->costs, world->width));
}

/* The round's number goes through the directions, the corner rules and the kinds of cost. */
static void make_world(struct world *world, uint64_t *seed, int round, int32_t width,
                       int32_t height)
{
    static const int32_t patches[] = {1, 11, 1}, dearest[] = {1, 4, 255};
    *world = (struct world){.width = width, .height = height, .directions = round % 3 ? 8 : 4};
    world->mask = scattered_mask(seed, width, height, width * height / 200, HM_FREE);
    world->grid = make_grid(world->mask, HM_BACKEND_AUTO, world->directions,
                            round % 3 == 2 ? HM_CORNERS_BLOCK : HM_CORNERS_ALLOW);
    assert_ok(hm_flow_create(world->grid, &world->flow));
    draw_costs(world, seed, patches[round / 3 % 3], dearest[round / 3 % 3]);
    world->targets = round / 9 % 2 ? MOST_TARGETS : 1;
    for (size_t i = 0; i < world->targets; i++) {
        world->x[i] = draw_between(seed, 0, width);
        world->y[i] = draw_between(seed, 0, height);
    }
}

static void destroy_world(struct world *world)
{
    hm_flow_destroy(world->flow);
    hm_grid_destroy(world->grid);
    hm_mask_destroy(world->mask);
}

struct answers {
    uint8_t direction[MOST_CELLS];
    float cost[MOST_CELLS];
};

static void build_and_read(const struct world *world, hm_flow *flow, struct answers *answers)
{
    assert_ok(hm_flow_build(flow, world->targets, world->x, world->y));
    for (int32_t i = 0; i < world->width * world->height; i++)
        hm_flow_read(flow, 1, &(int32_t){i % world->width}, &(int32_t){i / world->width},
                     &answers->direction[i], &answers->cost[i]);
}

/* ---- Against a plain Dijkstra's search ---- */

/* The free cell that a move leads to, or -1. From a blocked cell, any neighbour will do. */
static int32_t next_cell(const struct world *world, int32_t cell, int d)
{
    int32_t x = cell % world->width, y = cell / world->width;
    const int32_t to_x = x + direction_x[d], to_y = y + direction_y[d];
    const bool open = hm_grid_is_free(world->grid, x, y)
                          ? hm_grid_move(world->grid, (hm_direction)d, &x, &y) == HM_OK
                          : hm_grid_is_free(world->grid, to_x, to_y);
    return open ? to_y * world->width + to_x : -1;
}

static bool is_free(const struct world *world, int32_t cell)
{
    return hm_grid_is_free(world->grid, cell % world->width, cell / world->width);
}

static double step_cost(const struct world *world, int32_t to, int d)
{
    return world->costs[to] * (d < 4 ? 1 : sqrt(2));
}

static void plain_dijkstra(const struct world *world, double *cost)
{
    const int32_t cells = world->width * world->height;
    bool done[MOST_CELLS] = {false};
    for (int32_t i = 0; i < cells; i++)
        cost[i] = INFINITY;
    for (size_t i = 0; i < world->targets; i++) {
        const int32_t target = world->y[i] * world->width + world->x[i];
        for (int d = 0; d < world->directions; d++) {
            const int32_t cell = is_free(world, target) ? target : next_cell(world, target, d);
            if (cell >= 0)
                cost[cell] = 0;
        }
    }
    for (;;) {
        int32_t nearest = -1;
        for (int32_t i = 0; i < cells; i++)
            if (!done[i] && cost[i] < (nearest < 0 ? INFINITY : cost[nearest]))
                nearest = i;
        if (nearest < 0)
            return;
        done[nearest] = true;
        for (int d = 0; d < world->directions; d++) {
            const int32_t from = next_cell(world, nearest, d);
            if (from >= 0)
                cost[from] = fmin(cost[from], cost[nearest] + step_cost(world, nearest, d));
        }
    }
}

TEST(costs_and_blocked_targets_give_the_paths_of_a_plain_search)
{
    static struct world world;
    static struct answers answers;
    static double cost[MOST_CELLS];
    uint64_t seed = 1;
    int blocked_targets = 0;
    for (int round = 0; round < 36; round++) {
        make_world(&world, &seed, round, draw_between(&seed, 1, 50), draw_between(&seed, 1, 40));
        if (round >= 18)
            assert_ok(hm_mask_fill_pixel(world.mask, world.x[0], world.y[0], HM_SOLID));
        assert_ok(hm_grid_update(world.grid));
        build_and_read(&world, world.flow, &answers);
        plain_dijkstra(&world, cost);
        for (int32_t i = 0; i < world.width * world.height; i++) {
            double best = cost[i] == 0 ? 0 : INFINITY;
            int direction = HM_NO_DIRECTION;
            for (int d = 0; d < world.directions; d++) {
                const int32_t to = next_cell(&world, i, d);
                if (to >= 0 && cost[to] + step_cost(&world, to, d) < best - 1e-8) {
                    best = cost[to] + step_cost(&world, to, d);
                    direction = d;
                }
            }
            assert_int_equal(answers.direction[i], direction);
            assert_true(answers.cost[i] == best || fabs(answers.cost[i] / best - 1) < 1e-6);
        }
        blocked_targets +=
            round >= 18 && isfinite(answers.cost[world.y[0] * world.width + world.x[0]]);
        destroy_world(&world);
    }
    assert_true(blocked_targets > 5);
}

/* ---- Repairs against whole searches ---- */

/* Mostly a target takes a step, even into a wall. */
static void change_world(struct world *world, uint64_t *seed)
{
    const uint32_t event = draw(seed, 40);
    const size_t i = draw(seed, (uint32_t)world->targets);
    const int32_t x = draw_between(seed, 0, world->width), y = draw_between(seed, 0, world->height);
    if (event == 0) {
        assert_ok(hm_mask_fill_box(world->mask, (hm_box){x, y, 9, 2}, (hm_fill)draw(seed, 2)));
        assert_ok(hm_grid_update(world->grid));
    } else if (event == 1 && world->grid->costs) {
        draw_costs(world, seed, 7, 3);
    } else if (event == 2 || world->flow->target_cells == 0) {
        world->x[i] = x;
        world->y[i] = y;
    } else if (event == 3) {
        world->x[i] = world->x[0];
        world->y[i] = world->y[0];
    }
    for (size_t k = event % 2 ? i : 0; event > 5 && k < world->targets; k++) {
        for (uint32_t moves = event < 10 ? 3 : 1; moves > 0; moves--) {
            const uint32_t d = draw(seed, event < 14 ? 8 : (uint32_t)world->directions);
            world->x[k] = max_int(0, min_int(world->x[k] + direction_x[d], world->width - 1));
            world->y[k] = max_int(0, min_int(world->y[k] + direction_y[d], world->height - 1));
        }
    }
}

TEST(a_repaired_flow_is_the_flow_of_a_whole_search)
{
    static struct world world;
    static struct answers repaired, searched;
    uint64_t seed = 2;
    int repairs[9] = {0};
    for (int round = 0; round < 36; round++) {
        make_world(&world, &seed, round, round % 4 ? draw_between(&seed, 50, 130) : 128,
                   draw_between(&seed, 40, 90));
        for (int tick = 0; tick < 40; tick++) {
            hm_flow *fresh;
            assert_ok(hm_flow_create(world.grid, &fresh));
            build_and_read(&world, world.flow, &repaired);
            build_and_read(&world, fresh, &searched);
            assert_memory_equal(&repaired, &searched, sizeof searched);
            assert_memory_equal(world.flow->steps, fresh->steps, grid_cells(world.grid));
            repairs[round % 9] += world.flow->form == COSTS_TILED;
            hm_flow_destroy(fresh);
            change_world(&world, &seed);
        }
        destroy_world(&world);
    }
    for (size_t i = 0; i < COUNT(repairs); i++)
        assert_true(repairs[i] > 10);
}

TEST(a_repair_keeps_the_costs_of_long_paths)
{
    enum { SIDE = 301 };
    hm_mask *mask;
    assert_ok(hm_mask_create(SIDE, SIDE, HM_FREE, &mask));
    for (int32_t y = 1; y < SIDE; y += 2)
        assert_ok(hm_mask_fill_box(mask, (hm_box){y % 4 == 1 ? 0 : 1, y, SIDE - 1, 1}, HM_SOLID));
    hm_grid *grid = make_grid(mask, HM_BACKEND_AUTO, 8, HM_CORNERS_BLOCK);
    hm_flow *flow;
    assert_ok(hm_flow_create(grid, &flow));
    const int32_t top = 0, corner = SIDE - 1;
    for (int32_t x = 0; x < 20; x++) {
        float cost;
        assert_ok(hm_flow_build(flow, 1, &x, &top));
        assert_ok(hm_flow_read(flow, 1, &corner, &corner, NULL, &cost));
        assert_true(cost == (float)(151 * 300 + 300 - x));
    }
    assert_int_equal(flow->form, COSTS_TILED);
    hm_flow_destroy(flow);
    hm_grid_destroy(grid);
    hm_mask_destroy(mask);
}

TEST(unmoved_targets_build_nothing_and_a_dropped_one_is_noticed)
{
    hm_mask *mask = drawn_mask(".......", HM_FREE);
    hm_grid *grid = make_grid(mask, HM_BACKEND_AUTO, 4, HM_CORNERS_ALLOW);
    hm_flow *flow;
    const int32_t x[] = {0, 6, 0, 0}, y[4] = {0};
    float cost;
    assert_ok(hm_flow_create(grid, &flow));
    assert_ok(hm_flow_build(flow, 2, x, y));
    flow->steps[3] = 0xff;
    assert_ok(hm_flow_build(flow, 3, x + 1, y));
    assert_int_equal(flow->steps[3], 0xff);
    assert_ok(hm_flow_build(flow, 2, x + 2, y));
    assert_ok(hm_flow_read(flow, 1, x + 1, y, NULL, &cost));
    assert_true(cost == 6);
    assert_ok(hm_flow_build(flow, 0, NULL, NULL));
    assert_ok(hm_flow_read(flow, 1, x, y, NULL, &cost));
    assert_true(isinf(cost));
    hm_flow_destroy(flow);
    hm_grid_destroy(grid);
    hm_mask_destroy(mask);
}

TEST(costs_are_checked_and_make_flows_stale)
{
    hm_mask *mask = drawn_mask("../..", HM_FREE);
    hm_grid *grid = make_grid(mask, HM_BACKEND_AUTO, 4, HM_CORNERS_ALLOW);
    hm_step_options options = HM_STEP_OPTIONS;
    hm_flow *flow;
    const uint8_t bottom_up[] = {2, 3, 0, 1, 9}, with_zero[] = {1, 1, 1, 0};
    const int32_t one = 1;
    int32_t x = 0, y = 0;
    float cost;
    assert_ok(hm_flow_create(grid, &flow));
    assert_ok(hm_flow_build(flow, 1, &one, &one));
    assert_int_equal(hm_grid_set_costs(grid, with_zero, 2), HM_BAD_ARGUMENT);
    assert_int_equal(hm_grid_set_costs(grid, bottom_up, 1), HM_BAD_ARGUMENT);
    assert_int_equal(hm_grid_set_costs(NULL, bottom_up, 3), HM_BAD_ARGUMENT);
    assert_ok(hm_flow_read(flow, 1, &x, &y, NULL, &cost));

    const size_t memory = hm_grid_memory(grid);
    assert_ok(hm_grid_set_costs(grid, bottom_up + 3, -3));
    assert_int_equal(hm_grid_memory(grid), memory + 4);
    options.policy = HM_POLICY_CHASE;
    options.flow = flow;
    assert_int_equal(hm_flow_read(flow, 1, &x, &y, NULL, &cost), HM_STALE);
    assert_int_equal(hm_agents_step(grid, &options, 1, &x, &y, NULL), HM_STALE);
    assert_ok(hm_flow_build(flow, 1, &one, &one));
    assert_ok(hm_flow_read(flow, 1, &x, &y, NULL, &cost));
    assert_ok(hm_agents_step(grid, &options, 1, &x, &y, NULL));
    assert_true(cost == 5 && x == 0 && y == 1);

    assert_ok(hm_grid_set_costs(grid, NULL, 0));
    assert_ok(hm_flow_build(flow, 1, &one, &one));
    assert_ok(hm_flow_read(flow, 1, &x, &y, NULL, &cost));
    assert_true(cost == 1);
    hm_flow_destroy(flow);
    hm_grid_destroy(grid);
    hm_mask_destroy(mask);
}

TEST(a_search_pays_tolls_and_can_stop_early)
{
    hm_mask *mask = drawn_mask("....../......", HM_FREE);
    hm_grid *grid = make_grid(mask, HM_BACKEND_AUTO, 4, HM_CORNERS_ALLOW);
    uint8_t tolls[12][4] = {{0}, {[HM_LEFT] = 24}}, steps[12];
    uint64_t costs[12];
    uint32_t links[2][12];
    const int32_t zero = 0;
    const struct path_search search = {*tolls, &(uint32_t){1}, 1, costs, steps, links[0], links[1]};
    hm_search_paths(&search, (struct targets){.grid = grid, .count = 1, .x = &zero, .y = &zero});
    assert_true(steps[1] == 1 << HM_DOWN && costs[1] == 3 * (uint64_t)STRAIGHT_COST);
    assert_int_equal(steps[2], 1 << HM_LEFT | 1 << HM_DOWN);
    assert_true(steps[3] == 0 && costs[3] == NO_PATH);
    hm_grid_destroy(grid);
    hm_mask_destroy(mask);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(costs_and_blocked_targets_give_the_paths_of_a_plain_search),
        cmocka_unit_test(a_repaired_flow_is_the_flow_of_a_whole_search),
        cmocka_unit_test(a_repair_keeps_the_costs_of_long_paths),
        cmocka_unit_test(unmoved_targets_build_nothing_and_a_dropped_one_is_noticed),
        cmocka_unit_test(costs_are_checked_and_make_flows_stale),
        cmocka_unit_test(a_search_pays_tolls_and_can_stop_early),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
