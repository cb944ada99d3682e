/* Crowds against a plain model: random runs with edits, and the small cases that jam. */
#include <math.h>

#include "nav/crowd.h"
#include "unit.h"

enum { WIDTH = 24, HEIGHT = 19, AGENTS = 70, GOALS = 40 };

static const int32_t step_x[8] = {1, -1, 0, 0, 1, -1, -1, 1};
static const int32_t step_y[8] = {0, 0, 1, -1, 1, -1, 1, -1};

struct world {
    hm_mask *mask;
    hm_grid *grid;
    hm_crowd *crowd;
    hm_crowd_options options;
    int directions;
};

static struct world make_world(hm_mask *mask, int directions, hm_corners corners, size_t agents,
                               hm_crowd_options options)
{
    struct world world = {mask, make_grid(mask, HM_BACKEND_AUTO, directions, corners), NULL,
                          options, directions};
    assert_ok(hm_crowd_create(world.grid, agents, &options, &world.crowd));
    assert_int_equal(hm_crowd_memory(world.crowd),
                     hm_crowd_memory_for(world.grid, agents, &options));
    return world;
}

static void end_world(struct world *world)
{
    hm_crowd_destroy(world->crowd);
    hm_grid_destroy(world->grid);
    hm_mask_destroy(world->mask);
}

static hm_crowd_options options_for(hm_policy policy, hm_conflicts conflicts, hm_routes routes)
{
    hm_crowd_options options = HM_CROWD_OPTIONS;
    options.policy = policy;
    options.conflicts = conflicts;
    options.routes = routes;
    return options;
}

static hm_mask *speckled_mask(uint64_t *seed, int32_t width, int32_t height, uint32_t percent)
{
    hm_mask *mask;
    assert_ok(hm_mask_create(width, height, HM_SOLID, &mask));
    for (int32_t i = 0; i < width * height; i++)
        if (draw(seed, 100) < percent)
            hm_mask_fill_box(mask, (hm_box){i % width, i / width, 1, 1}, HM_SOLID);
    return mask;
}

/* ---- The model ---- */

struct point {
    int32_t x, y;
};

struct model {
    struct point at[AGENTS], goal[AGENTS], targets[2];
    bool has_arrived[AGENTS];
    uint8_t costs[HEIGHT][WIDTH], open[HEIGHT][WIDTH], chosen[AGENTS];
    /* The cost from each cell to each agent's goal, where `is_known`. */
    double distances[AGENTS][HEIGHT][WIDTH];
    bool is_known[AGENTS];
};

static const struct point nowhere = {HM_NO_PIXEL, HM_NO_PIXEL};

static bool same(struct point a, struct point b)
{
    return a.x == b.x && a.y == b.y;
}

static struct point stepped(struct point from, int d)
{
    return d == HM_NO_DIRECTION ? from : (struct point){from.x + step_x[d], from.y + step_y[d]};
}

static int count_at(const struct model *model, struct point cell)
{
    int count = 0;
    for (int i = 0; i < AGENTS; i++)
        count += same(model->at[i], cell);
    return count;
}

static void read_grid(const struct world *world, struct model *model)
{
    memset(model->open, 0, sizeof model->open);
    memset(model->is_known, 0, sizeof model->is_known);
    for (int i = 0; i < WIDTH * HEIGHT * 8; i++) {
        int32_t d = i % 8, x = i / 8 % WIDTH, y = i / 8 / WIDTH;
        if (hm_grid_move(world->grid, (hm_direction)d, &x, &y) == HM_OK)
            model->open[i / 8 / WIDTH][i / 8 % WIDTH] |= (uint8_t)(1 << d);
    }
}

/* Lanes run right on even rows and up on even columns. Traffic's tolls are left out. */
static double cost_of_move(const struct world *world, const struct model *model, struct point from,
                           int d)
{
    const struct point to = stepped(from, d);
    const int against = (step_x[d] == (from.y % 2 ? 1 : -1)) + (step_y[d] == (from.x % 2 ? -1 : 1));
    const double toll = world->options.routes == HM_ROUTES_LANES ? against * (d < 4 ? 2 : 1) : 0;
    return (d < 4 ? 1 : sqrt(2)) * model->costs[to.y][to.x] + toll;
}

static void stand_on(const struct world *world, struct point goal, double distances[HEIGHT][WIDTH])
{
    const bool is_free = hm_grid_is_free(world->grid, goal.x, goal.y);
    for (int d = 0; d < world->directions; d++) {
        const struct point cell = is_free ? goal : stepped(goal, d);
        if (hm_grid_is_free(world->grid, cell.x, cell.y))
            distances[cell.y][cell.x] = 0;
    }
}

/* Bellman and Ford's method, sweeping forward and back. */
static double distance_of(const struct world *world, struct model *model, int agent,
                          struct point from)
{
    const bool chases = world->options.policy == HM_POLICY_CHASE;
    agent = chases ? 0 : agent;
    double(*distances)[WIDTH] = model->distances[agent];
    if (model->is_known[agent])
        return distances[from.y][from.x];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        distances[i / WIDTH][i % WIDTH] = INFINITY;
    for (int i = 0; i < 2; i++)
        stand_on(world, chases ? model->targets[i] : model->goal[agent], distances);
    for (int sweep = 0, changes = 1; changes; sweep++) {
        changes = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int k = sweep % 2 ? i : WIDTH * HEIGHT - 1 - i;
            const struct point cell = {k % WIDTH, k / WIDTH};
            for (unsigned moves = model->open[cell.y][cell.x]; moves; moves &= moves - 1) {
                const int d = zeros_below(moves);
                const struct point to = stepped(cell, d);
                const double cost = distances[to.y][to.x] + cost_of_move(world, model, cell, d);
                changes += cost < distances[cell.y][cell.x];
                distances[cell.y][cell.x] = fmin(cost, distances[cell.y][cell.x]);
            }
        }
    }
    model->is_known[agent] = true;
    return distances[from.y][from.x];
}

static void check_best_moves(const struct world *world, struct model *model, int agent)
{
    const struct point at = model->at[agent];
    const double distance = distance_of(world, model, agent, at);
    unsigned best = 0, found = world->crowd->agents[agent].best;
    for (int d = 0; d < 8 && distance < INFINITY; d++)
        if (model->open[at.y][at.x] >> d & 1)
            best |= (unsigned)(distance_of(world, model, agent, stepped(at, d)) +
                                   cost_of_move(world, model, at, d) <
                               distance + 1e-7)
                    << d;
    assert_int_equal(found != 0, best != 0);
    /* In a table of bytes, a toll is a hair under whole steps, which breaks some ties. */
    if (world->options.routes == HM_ROUTES_LANES && world->crowd->paths.kind == MOVE_BYTES)
        assert_int_equal(found & ~best, 0);
    else if (world->options.routes != HM_ROUTES_TRAFFIC)
        assert_int_equal(found, best);
}

static void check_goals(const struct world *world, struct model *model)
{
    const hm_crowd_state state = hm_crowd_read(world->crowd);
    const bool seeks = world->options.policy == HM_POLICY_SEEK;
    size_t arrivals = 0, unreachable = 0;
    for (int i = 0; i < AGENTS; i++) {
        assert_true(same(model->goal[i], (struct point){state.goal_x[i], state.goal_y[i]}));
        if (same(model->at[i], nowhere) || (seeks && same(model->goal[i], nowhere)))
            continue;
        const double distance = distance_of(world, model, i, model->at[i]);
        unreachable += distance == INFINITY;
        if (distance == 0 && !model->has_arrived[i])
            assert_int_equal(state.arrived[arrivals++], i);
        model->has_arrived[i] = distance == 0 || (seeks && model->has_arrived[i]);
        check_best_moves(world, model, i);
    }
    assert_int_equal(state.arrivals, arrivals);
    assert_int_equal(state.unreachable, unreachable);
}

static void check_moves(const struct world *world, struct model *model)
{
    const hm_crowd_state state = hm_crowd_read(world->crowd);
    struct point from[AGENTS], *to = model->at;
    for (int i = 0; i < AGENTS; i++) {
        from[i] = to[i];
        to[i] = stepped(from[i], state.moved[i]);
        assert_true(same(to[i], (struct point){state.x[i], state.y[i]}));
        assert_true(state.moved[i] == HM_NO_DIRECTION ||
                    model->open[from[i].y][from[i].x] >> state.moved[i] & 1);
    }
    for (int i = 0; i < AGENTS && world->options.conflicts != HM_CONFLICTS_PASS; i++) {
        if (same(to[i], nowhere))
            continue;
        assert_int_equal(count_at(model, to[i]), 1);
        if (world->options.policy == HM_POLICY_CHOSEN && state.moved[i] != model->chosen[i])
            assert_int_equal(count_at(model, from[i]), 1); /* it stayed, or gave way */
        /* Moves that swap or cross have one midpoint. */
        for (int j = 0; j < i && world->options.conflicts == HM_CONFLICTS_YIELD; j++)
            if (state.moved[i] != HM_NO_DIRECTION && state.moved[j] != HM_NO_DIRECTION)
                assert_false(from[i].x + to[i].x == from[j].x + to[j].x &&
                             from[i].y + to[i].y == from[j].y + to[j].y);
    }
}

static void check_window(const struct world *world, const struct model *model, uint32_t agent)
{
    uint8_t walls[2][7][7], others[2][7][7];
    assert_ok(
        hm_crowd_windows(world->crowd, 2, (uint32_t[]){0, agent}, 3, walls[0][0], others[0][0]));
    const bool is_away = same(model->at[agent], nowhere);
    for (int i = 0; i < 49; i++) {
        const struct point centre = is_away ? (struct point){-9, -9} : model->at[agent];
        const struct point cell = {centre.x + i % 7 - 3, centre.y + i / 7 - 3};
        assert_int_equal(walls[1][i / 7][i % 7], !hm_grid_is_free(world->grid, cell.x, cell.y));
        assert_int_equal(others[1][i / 7][i % 7], count_at(model, cell) > (i == 24));
    }
}

/* ---- Random runs ---- */

static struct point any_cell(uint64_t *seed)
{
    const int32_t x = draw_between(seed, 0, WIDTH);
    return (struct point){x, draw_between(seed, 0, HEIGHT)};
}

static void try_to_place(struct world *world, struct model *model, uint32_t agent,
                         struct point cell)
{
    const bool is_held = !same(model->at[agent], cell) && count_at(model, cell) > 0;
    const bool fits = hm_grid_is_free(world->grid, cell.x, cell.y) &&
                      (world->options.conflicts == HM_CONFLICTS_PASS || !is_held);
    assert_int_equal(hm_crowd_place(world->crowd, 1, &agent, &cell.x, &cell.y),
                     fits ? HM_OK : HM_BLOCKED);
    if (!fits || same(model->at[agent], cell))
        return;
    model->at[agent] = cell;
    model->has_arrived[agent] &= world->options.policy == HM_POLICY_SEEK;
}

static void try_goal(struct world *world, struct model *model, uint32_t agent, struct point goal)
{
    const struct point old = model->goal[agent];
    model->goal[agent] = goal;
    int different = 0;
    for (int i = 0; i < AGENTS; i++) {
        bool is_new = !same(model->goal[i], nowhere);
        for (int j = 0; j < i; j++)
            is_new &= !same(model->goal[i], model->goal[j]);
        different += is_new;
    }
    assert_int_equal(hm_crowd_set_goals(world->crowd, 1, &agent, &goal.x, &goal.y),
                     different > GOALS ? HM_OVER_LIMIT : HM_OK);
    if (different > GOALS)
        model->goal[agent] = old;
    else if (!same(old, goal))
        model->has_arrived[agent] = model->is_known[agent] = false;
}

static void edit_grid(struct world *world, struct model *model, uint64_t *seed)
{
    const struct point corner = any_cell(seed);
    const bool is_muddy = draw(seed, 3) == 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        model->costs[i / WIDTH][i % WIDTH] = (uint8_t)(is_muddy ? 1 + draw(seed, 4) : 1);
    assert_ok(hm_grid_set_costs(world->grid, model->costs[0], WIDTH));
    assert_ok(
        hm_mask_fill_box(world->mask, (hm_box){corner.x, corner.y, 2, 5}, (hm_fill)draw(seed, 2)));
    assert_ok(hm_grid_update(world->grid));
    assert_int_equal(hm_crowd_step(world->crowd, model->chosen), HM_STALE);
    assert_ok(hm_crowd_update(world->crowd));
    read_grid(world, model);
}

static void change_agent(struct world *world, struct model *model, uint32_t agent, uint64_t *seed)
{
    const uint32_t event = draw(seed, 10);
    if (event == 0) {
        assert_ok(hm_crowd_remove(world->crowd, 1, &agent));
        model->at[agent] = model->goal[agent] = nowhere;
        model->has_arrived[agent] = false;
    } else if (event < 3 && !same(model->at[agent], nowhere)) {
        for (int i = 0, d = (int)draw(seed, 4); i < 8; i++) /* as a game that steers it would */
            try_to_place(world, model, agent, stepped(model->at[agent], d));
    } else if (event < 6) {
        try_to_place(world, model, agent, any_cell(seed));
    } else if (world->options.policy == HM_POLICY_SEEK) {
        try_goal(world, model, agent, event < 8 ? any_cell(seed) : model->goal[draw(seed, AGENTS)]);
    }
}

static void move_target(struct world *world, struct model *model, uint64_t *seed)
{
    struct point *targets = model->targets;
    targets[draw(seed, 2)] = any_cell(seed);
    model->is_known[0] = false;
    assert_ok(hm_crowd_set_targets(world->crowd, 2, (int32_t[]){targets[0].x, targets[1].x},
                                   (int32_t[]){targets[0].y, targets[1].y}));
}

static void run_at_random(struct world *world, uint64_t seed)
{
    static struct model model;
    memset(&model, 0, sizeof model);
    memset(model.costs, 1, sizeof model.costs);
    for (int i = 0; i < AGENTS; i++)
        model.at[i] = model.goal[i] = nowhere;
    read_grid(world, &model);
    for (int tick = 0; tick < 90; tick++) {
        if (tick % 30 == 29)
            edit_grid(world, &model, &seed);
        for (int i = 0; i < (tick ? 2 : 6 * AGENTS); i++)
            change_agent(world, &model, draw(&seed, AGENTS), &seed);
        if (world->options.policy == HM_POLICY_CHASE && tick % 7 == 0)
            move_target(world, &model, &seed);
        for (int i = 0; i < AGENTS; i++)
            model.chosen[i] = (uint8_t)(draw(&seed, 9) ? draw(&seed, 9) : draw(&seed, 256));
        assert_ok(hm_crowd_step(world->crowd, model.chosen));
        check_moves(world, &model);
        check_window(world, &model, draw(&seed, AGENTS));
        if (has_goals(world->crowd))
            check_goals(world, &model);
    }
}

TEST(random_runs_keep_every_rule)
{
    uint64_t seed = 1;
    for (int i = 0; i < 7 * 3 * 3 * 4; i++) {
        hm_crowd_options options =
            options_for((hm_policy)(i % 7), (hm_conflicts)(i / 7 % 3), (hm_routes)(i / 21 % 3));
        options.goals = GOALS;
        struct world world =
            make_world(speckled_mask(&seed, WIDTH, HEIGHT, 5 + draw(&seed, 35)), i / 63 < 2 ? 4 : 8,
                       (hm_corners)(i / 63 % 2), AGENTS, options);
        run_at_random(&world, seed);
        end_world(&world);
    }
}

/* ---- Whole runs ---- */

/* Draws different cells that are joined to the middle of the grid. */
static void draw_cells(const hm_grid *grid, uint64_t *seed, size_t count, int32_t *x, int32_t *y)
{
    const int32_t width = hm_grid_width(grid), height = hm_grid_height(grid);
    hm_flow *flow;
    assert_ok(hm_flow_create(grid, &flow));
    assert_ok(hm_flow_build(flow, 1, (int32_t[]){width / 2}, (int32_t[]){height / 2}));
    for (size_t i = 0; i < count;) {
        x[i] = draw_between(seed, 0, width);
        y[i] = draw_between(seed, 0, height);
        float cost;
        assert_ok(hm_flow_read(flow, 1, &x[i], &y[i], NULL, &cost));
        bool is_new = cost < INFINITY && hm_grid_is_free(grid, x[i], y[i]);
        for (size_t j = 0; j < i; j++)
            is_new &= x[i] != x[j] || y[i] != y[j];
        i += is_new;
    }
    hm_flow_destroy(flow);
}

TEST(passing_and_waiting_are_those_of_agents_step)
{
    uint64_t seed = 2;
    for (int i = 0; i < 6 * 2 * 2; i++) {
        const hm_crowd_options options =
            options_for((hm_policy)(i % 6), (hm_conflicts)(i / 6 % 2), HM_ROUTES_SHORTEST);
        struct world world = make_world(speckled_mask(&seed, WIDTH, HEIGHT, 15), i < 12 ? 4 : 8,
                                        HM_CORNERS_ALLOW, AGENTS, options);
        int32_t x[AGENTS], y[AGENTS];
        uint8_t heading[AGENTS], held[HEIGHT * WIDTH] = {0};
        draw_cells(world.grid, &seed, AGENTS, x, y);
        assert_ok(hm_crowd_place(world.crowd, AGENTS, NULL, x, y));
        hm_flow *flow;
        assert_ok(hm_flow_create(world.grid, &flow));
        assert_ok(hm_flow_build(flow, 2, x, y));
        if (options.policy == HM_POLICY_CHASE)
            assert_ok(hm_crowd_set_targets(world.crowd, 2, x, y));
        hm_step_options step = HM_STEP_OPTIONS;
        step.policy = options.policy;
        step.flow = flow;
        step.exclusive = options.conflicts == HM_CONFLICTS_WAIT ? held : NULL;
        memset(heading, HM_NO_DIRECTION, sizeof heading);
        for (; step.first_tick < 20; step.first_tick++) {
            for (int k = 0; k < AGENTS && options.policy == HM_POLICY_CHOSEN; k++)
                heading[k] = (uint8_t)draw(&seed, 9);
            assert_ok(hm_crowd_step(world.crowd, heading));
            assert_ok(hm_agents_step(world.grid, &step, AGENTS, x, y, heading));
            assert_memory_equal(hm_crowd_read(world.crowd).x, x, sizeof x);
            assert_memory_equal(hm_crowd_read(world.crowd).y, y, sizeof y);
        }
        hm_flow_destroy(flow);
        end_world(&world);
    }
}

/* The ticks until all are on their goals at once, which must be under 2,000. */
static uint64_t ticks_to_gather(hm_crowd *crowd, size_t count, const int32_t *x, const int32_t *y,
                                const int32_t *goal_x, const int32_t *goal_y)
{
    hm_crowd_reset(crowd);
    assert_ok(hm_crowd_place(crowd, count, NULL, x, y));
    assert_ok(hm_crowd_set_goals(crowd, count, NULL, goal_x, goal_y));
    const hm_crowd_state state = hm_crowd_read(crowd);
    while (memcmp(state.x, goal_x, count * sizeof *x) != 0 ||
           memcmp(state.y, goal_y, count * sizeof *y) != 0) {
        assert_ok(hm_crowd_step(crowd, NULL));
        assert_in_range(hm_crowd_read(crowd).tick, 1, 2000);
    }
    return hm_crowd_read(crowd).tick;
}

TEST(a_crowd_gathers_on_its_goals_and_a_reset_repeats_that)
{
    uint64_t seed = 3;
    for (int i = 0; i < 3 * 2 * 4; i++) {
        enum { MANY = 250 };
        struct world world =
            make_world(speckled_mask(&seed, 32, 32, 10), i % 2 ? 4 : 8, HM_CORNERS_BLOCK, MANY,
                       options_for(HM_POLICY_SEEK, HM_CONFLICTS_YIELD, (hm_routes)(i % 3)));
        int32_t x[2][MANY], y[2][MANY];
        for (int k = 0; k < 2; k++)
            draw_cells(world.grid, &seed, MANY, x[k], y[k]);
        const uint64_t ticks = ticks_to_gather(world.crowd, MANY, x[0], y[0], x[1], y[1]);
        assert_int_equal(ticks_to_gather(world.crowd, MANY, x[0], y[0], x[1], y[1]), ticks);
        end_world(&world);
    }
}

TEST(two_agents_get_past_each_other)
{
    static const struct {
        const char *picture;
        int32_t x[2], y[2], goal_x[2], goal_y[2];
    } cases[] = {
        {"......./.......", {0, 6}, {0, 0}, {6, 0}, {0, 0}},            /* head on, in a room */
        {"......./###.###", {0, 6}, {0, 0}, {6, 0}, {0, 0}},            /* with one place to pass */
        {"..#####/......./..#####", {0, 6}, {1, 1}, {6, 0}, {1, 1}},    /* out of a dead end */
        {"..#####/......./..#####", {0, 4}, {1, 1}, {6, 4}, {1, 1}},    /* past one that rests */
        {"..#####/......./..#####", {5, 6}, {1, 1}, {6, 5}, {1, 1}},    /* deep inside */
        {"..####../......../..####..", {3, 4}, {1, 1}, {4, 3}, {1, 1}}, /* in a corridor */
    };
    for (size_t i = 0; i < COUNT(cases) * 3 * 2; i++) {
        const size_t k = i / 6;
        struct world world =
            make_world(drawn_mask(cases[k].picture, HM_SOLID), i % 2 ? 4 : 8, HM_CORNERS_BLOCK, 2,
                       options_for(HM_POLICY_SEEK, HM_CONFLICTS_YIELD, (hm_routes)(i % 3)));
        assert_in_range(ticks_to_gather(world.crowd, 2, cases[k].x, cases[k].y, cases[k].goal_x,
                                        cases[k].goal_y),
                        1, 30);
        end_world(&world);
    }
}

TEST(three_agents_sort_themselves_out_between_two_dead_ends)
{
    hm_crowd_options options = HM_CROWD_OPTIONS;
    for (options.seed = 0; options.seed < 10; options.seed++) {
        struct world world =
            make_world(drawn_mask("........./........./####.####/.........", HM_SOLID), 4,
                       HM_CORNERS_ALLOW, 3, options);
        assert_in_range(ticks_to_gather(world.crowd, 3, (int32_t[]){4, 3, 5}, (int32_t[]){3, 3, 3},
                                        (int32_t[]){0, 0, 8}, (int32_t[]){3, 0, 0}),
                        1, 20);
        end_world(&world);
    }
}

/* By pushing and the swap rule alone, neither group would ever get there. */
TEST(agents_that_must_all_leave_a_pocket_get_to_their_goals)
{
    static const struct {
        const char *picture;
        size_t count;
        int32_t x[6], y[6], goal_x[6], goal_y[6];
    } cases[] = {
        {"....../....../#.####/#.####/..####/#.####",
         3,
         {1, 0, 1},
         {3, 4, 4},
         {1, 1, 1},
         {5, 3, 4}},
        {"..#.../....../.#..../##....",
         6,
         {2, 1, 0, 0, 1, 0},
         {1, 1, 1, 0, 0, 2},
         {0, 4, 3, 0, 1, 0},
         {1, 2, 2, 0, 0, 2}},
    };
    hm_crowd_options options = HM_CROWD_OPTIONS;
    for (options.seed = 0; options.seed < COUNT(cases) * 5; options.seed++) {
        const size_t k = options.seed % COUNT(cases);
        struct world world = make_world(drawn_mask(cases[k].picture, HM_SOLID), 4, HM_CORNERS_ALLOW,
                                        cases[k].count, options);
        ticks_to_gather(world.crowd, cases[k].count, cases[k].x, cases[k].y, cases[k].goal_x,
                        cases[k].goal_y);
        end_world(&world);
    }
}

TEST(one_that_chooses_to_leave_a_dead_end_goes_first)
{
    struct world world =
        make_world(drawn_mask("..###/...../..###", HM_SOLID), 4, HM_CORNERS_ALLOW, 2,
                   options_for(HM_POLICY_CHOSEN, HM_CONFLICTS_YIELD, HM_ROUTES_SHORTEST));
    assert_ok(hm_crowd_place(world.crowd, 2, NULL, (int32_t[]){3, 4}, (int32_t[]){1, 1}));
    for (int tick = 0; tick < 3; tick++)
        assert_ok(hm_crowd_step(world.crowd, (uint8_t[]){HM_RIGHT, HM_LEFT}));
    assert_int_equal(hm_crowd_read(world.crowd).x[1], 1);
    end_world(&world);
}

/* One corridor winds through the grid, full but for its last cell. */
TEST(one_agent_pushes_a_hundred_thousand)
{
    enum { SIDE = 500, ROWS = 401, MANY = (ROWS + 1) / 2 * (SIDE + 1) - 2 };
    hm_mask *mask;
    assert_ok(hm_mask_create(SIDE, ROWS, HM_SOLID, &mask));
    for (int32_t y = 1; y < ROWS; y += 2)
        assert_ok(hm_mask_fill_box(mask, (hm_box){y % 4 == 3, y, SIDE - 1, 1}, HM_SOLID));
    struct world world =
        make_world(mask, 4, HM_CORNERS_ALLOW, MANY,
                   options_for(HM_POLICY_CHOSEN, HM_CONFLICTS_YIELD, HM_ROUTES_SHORTEST));
    for (uint32_t agent = 0, cell = 0; agent < MANY; cell++) {
        const int32_t x = (int32_t)cell % SIDE, y = (int32_t)cell / SIDE;
        agent += hm_crowd_place(world.crowd, 1, &agent, &x, &y) == HM_OK;
    }
    static uint8_t chosen[MANY];
    memset(chosen, HM_NO_DIRECTION, sizeof chosen);
    chosen[0] = HM_RIGHT;
    const uint8_t *moved = hm_crowd_read(world.crowd).moved;
    assert_ok(hm_crowd_step(world.crowd, chosen));
    assert_null(memchr(moved, HM_NO_DIRECTION, MANY));
    /* The end is then full, so the whole chain backtracks. */
    assert_ok(hm_crowd_step(world.crowd, chosen));
    for (int i = 0; i < MANY; i++)
        assert_int_equal(moved[i], HM_NO_DIRECTION);
    end_world(&world);
}

TEST(a_goal_takes_a_bit_a_cell)
{
    uint64_t seed = 4;
    hm_crowd_options options = HM_CROWD_OPTIONS;
    struct world world =
        make_world(speckled_mask(&seed, 256, 256, 0), 4, HM_CORNERS_ALLOW, 1, options);
    const uint64_t all = hm_crowd_memory_for(world.grid, 1001, &options);
    options.goals = 1;
    assert_in_range((all - hm_crowd_memory_for(world.grid, 1001, &options)) / 1000, 8192,
                    8192 + 64);
    end_world(&world);
}

TEST(a_refused_call_changes_nothing)
{
    hm_crowd_options options = HM_CROWD_OPTIONS;
    options.goals = 2;
    struct world world =
        make_world(drawn_mask("...#/....", HM_SOLID), 4, HM_CORNERS_ALLOW, 3, options);
    hm_crowd *crowd = world.crowd, *refused;
    const int32_t zeros[4] = {0}, ramp[4] = {0, 1, 2, 3}, back[3] = {2, 1, 0};
    assert_ok(hm_crowd_place(crowd, 3, NULL, ramp, zeros));
    assert_ok(hm_crowd_place(crowd, 3, NULL, back, zeros)); /* into each other's cells */
    assert_ok(hm_crowd_set_goals(crowd, 2, NULL, ramp, zeros));
    assert_ok(hm_crowd_set_goals(crowd, 2, NULL, back, zeros)); /* at the limit */

    assert_int_equal(hm_crowd_place(crowd, 2, NULL, ramp, ramp), HM_BLOCKED);
    assert_int_equal(hm_crowd_place(crowd, 3, NULL, zeros, zeros), HM_BLOCKED);
    assert_int_equal(hm_crowd_place(crowd, 3, NULL, ramp + 1, zeros), HM_BLOCKED);
    assert_int_equal(hm_crowd_place(crowd, 4, NULL, ramp, zeros), HM_BAD_ARGUMENT);
    assert_int_equal(hm_crowd_place(crowd, 1, NULL, NULL, zeros), HM_BAD_ARGUMENT);
    assert_int_equal(hm_crowd_remove(crowd, 2, (uint32_t[]){1, 1}), HM_BAD_ARGUMENT);
    assert_int_equal(hm_crowd_remove(crowd, 2, (uint32_t[]){1, 3}), HM_BAD_ARGUMENT);
    assert_int_equal(hm_crowd_set_goals(crowd, 3, NULL, ramp, zeros), HM_OVER_LIMIT);
    assert_int_equal(hm_crowd_set_goals(crowd, 3, NULL, zeros, ramp), HM_BLOCKED);
    assert_int_equal(hm_crowd_set_targets(crowd, 1, zeros, zeros), HM_BAD_ARGUMENT);
    assert_int_equal(hm_crowd_windows(crowd, 1, NULL, -1, NULL, NULL), HM_BAD_ARGUMENT);
    assert_int_equal(hm_crowd_windows(crowd, 4, NULL, 1, NULL, NULL), HM_BAD_ARGUMENT);
    assert_int_equal(hm_crowd_step(NULL, NULL), HM_BAD_ARGUMENT);
    assert_ok(hm_crowd_step(crowd, NULL));
    assert_memory_equal(hm_crowd_read(crowd).x, back, sizeof back);
    assert_int_equal(hm_crowd_read(crowd).arrivals, 2);
    uint8_t others[9];
    assert_ok(hm_crowd_windows(crowd, 1, (uint32_t[]){1}, 1, NULL, others));
    assert_memory_equal(others, ((uint8_t[]){0, 0, 0, 1, 0, 1, 0, 0, 0}), 9);

    assert_int_equal(hm_crowd_create(world.grid, SIZE_MAX, NULL, &refused), HM_OVER_LIMIT);
    options.routes = (hm_routes)3;
    assert_int_equal(hm_crowd_create(world.grid, 1, &options, &refused), HM_BAD_ARGUMENT);
    options.size--;
    assert_int_equal(hm_crowd_create(world.grid, 1, &options, &refused), HM_WRONG_VERSION);
    assert_ok(hm_mask_fill_box(world.mask, (hm_box){0, 1, 1, 1}, HM_SOLID));
    assert_int_equal(hm_crowd_create(world.grid, 1, NULL, &refused), HM_STALE);
    assert_int_equal(hm_crowd_update(crowd), HM_STALE);
    assert_null(refused);
    end_world(&world);
}

TEST(a_crowd_may_be_empty)
{
    for (int i = 0; i < 7 * 3 * 3; i++) {
        struct world world = make_world(
            drawn_mask("..", HM_SOLID), 4, HM_CORNERS_ALLOW, 0,
            options_for((hm_policy)(i % 7), (hm_conflicts)(i / 7 % 3), (hm_routes)(i / 21)));
        assert_ok(hm_crowd_place(world.crowd, 0, NULL, NULL, NULL));
        assert_ok(hm_crowd_step(world.crowd, NULL));
        assert_int_equal(hm_crowd_read(world.crowd).tick, 1);
        end_world(&world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_runs_keep_every_rule),
        cmocka_unit_test(passing_and_waiting_are_those_of_agents_step),
        cmocka_unit_test(a_crowd_gathers_on_its_goals_and_a_reset_repeats_that),
        cmocka_unit_test(two_agents_get_past_each_other),
        cmocka_unit_test(three_agents_sort_themselves_out_between_two_dead_ends),
        cmocka_unit_test(agents_that_must_all_leave_a_pocket_get_to_their_goals),
        cmocka_unit_test(one_that_chooses_to_leave_a_dead_end_goes_first),
        cmocka_unit_test(one_agent_pushes_a_hundred_thousand),
        cmocka_unit_test(a_goal_takes_a_bit_a_cell),
        cmocka_unit_test(a_refused_call_changes_nothing),
        cmocka_unit_test(a_crowd_may_be_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
