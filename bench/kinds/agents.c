/* Grid agents: each tick, each agent in turn looks at its neighbours and moves. */
#include <stdlib.h>

#include "kinds/common/toolkit.h"

#define STAY (-1)

extern const struct kind_checks agents_checks;

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    hm_step_options options = HM_STEP_OPTIONS;
    options.policy = library->job->policy;
    options.seed = library->job->seed;
    options.first_tick = batch->first_tick;
    options.ticks = batch->ticks;
    options.first_agent = (uint32_t)batch->first;
    options.flow = library->flow;
    options.exclusive = library->held;
    return hm_agents_step(library->grid, &options, batch->count, batch->answer[0], batch->answer[1],
                          batch->answer[2]);
}

/* Two rounds of xorshift and multiply. It scrambles a counter and keeps no state, so that a run
 * does not depend on how it is split. */
static inline uint64_t scramble(uint64_t z)
{
    z = (z ^ z >> 32) * 0xd6e8feb86659fd93u;
    return (z ^ z >> 32) * 0xd6e8feb86659fd93u;
}

static inline int draw(uint64_t key, int choices)
{
    return (int)((scramble(key) >> 32) * (unsigned)choices >> 32);
}

static inline bool is_held(const struct board *board, int x, int y, int direction)
{
    return board->held &&
           board->held[(y + step_y[direction]) * board->width + x + step_x[direction]];
}

static inline bool is_open(const struct board *board, int x, int y, int direction)
{
    return board_allows(board, x, y, direction) && !is_held(board, x, y, direction);
}

static inline int first_open(const struct board *board, int x, int y, int start)
{
    for (int k = 0; k < board->directions; k++) {
        int direction = (start + k) & (board->directions - 1);
        if (is_open(board, x, y, direction))
            return direction;
    }
    return STAY;
}

static inline int any_open(const struct board *board, int x, int y, uint64_t key)
{
    int open[8], count = 0;
    for (int direction = 0; direction < board->directions; direction++)
        if (is_open(board, x, y, direction))
            open[count++] = direction;
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.UndefReturn): a draw is below `count` */
    return count ? open[draw(key, count)] : STAY;
}

static inline int first_way(const struct board *board, int x, int y)
{
    for (unsigned ways = board->ways[y * board->width + x]; ways; ways &= ways - 1) {
        int direction = __builtin_ctz(ways);
        if (!is_held(board, x, y, direction))
            return direction;
    }
    return STAY;
}

static inline int choose(const struct board *board, hm_policy policy, int x, int y, int heading,
                         uint64_t key)
{
    if (policy == HM_POLICY_FIRST_FREE)
        return first_open(board, x, y, 0);
    if (policy == HM_POLICY_UNIFORM)
        return any_open(board, x, y, key);
    if (policy == HM_POLICY_CHASE)
        return first_way(board, x, y);
    if (heading < board->directions && is_open(board, x, y, heading))
        return heading;
    return first_open(board, x, y, draw(key, board->directions));
}

/* Inlined once for each policy, as if each had been written out as its own loop. */
__attribute__((always_inline)) static inline hm_status walk(struct board board, hm_policy policy,
                                                            uint64_t seed, const hm_batch *batch)
{
    int32_t *xs = batch->answer[0], *ys = batch->answer[1];
    uint8_t *headings = batch->answer[2];
    bool persistent = policy == HM_POLICY_PERSISTENT, strays = false;
    for (uint32_t tick = 0; tick < batch->ticks; tick++) {
        uint64_t key = scramble(scramble(seed + 1) + batch->first_tick + tick) + batch->first;
        bool check = tick == 0 || strays;
        for (size_t i = 0, count = batch->count; i < count; i++) {
            int x = xs[i], y = ys[i];
            if (check && !board_is_free(&board, x, y)) {
                strays = true;
                continue;
            }
            int heading = persistent ? headings[i] : HM_NO_DIRECTION;
            int direction = choose(&board, policy, x, y, heading, key + i);
            if (direction == STAY)
                continue;
            /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it is 0 to 7 */
            xs[i] = x + step_x[direction];
            ys[i] = y + step_y[direction];
            if (persistent)
                headings[i] = (uint8_t)direction;
            if (board.held) {
                board.held[y * board.width + x] = 0;
                board.held[ys[i] * board.width + xs[i]] = 1;
            }
        }
    }
    return strays ? HM_INVALID_ROWS : HM_OK;
}

static hm_status walk_by_policy(const struct classic *classic, const hm_batch *batch)
{
    uint64_t seed = classic->job->seed;
    switch (classic->job->policy) {
    case HM_POLICY_FIRST_FREE:
        return walk(classic->board, HM_POLICY_FIRST_FREE, seed, batch);
    case HM_POLICY_RANDOM:
        return walk(classic->board, HM_POLICY_RANDOM, seed, batch);
    case HM_POLICY_PERSISTENT:
        return walk(classic->board, HM_POLICY_PERSISTENT, seed, batch);
    case HM_POLICY_UNIFORM:
        return walk(classic->board, HM_POLICY_UNIFORM, seed, batch);
    case HM_POLICY_CHASE:
        return walk(classic->board, HM_POLICY_CHASE, seed, batch);
    default:
        return HM_BAD_ARGUMENT;
    }
}

/* Sets the cells of the batch's agents to `value`. False if one had that value already. */
static bool hold(const struct board *board, const hm_batch *batch, uint8_t value)
{
    const int32_t *x = batch->answer[0], *y = batch->answer[1];
    bool distinct = true;
    for (size_t i = 0; i < batch->count; i++) {
        if (!board_has(board, x[i], y[i]))
            continue;
        uint8_t *cell = &board->held[y[i] * board->width + x[i]];
        distinct &= *cell != value;
        *cell = value;
    }
    return distinct;
}

static hm_status run_classic(struct classic *classic, hm_batch *batch)
{
    if (!classic->board.held)
        return walk_by_policy(classic, batch);
    hm_status status =
        hold(&classic->board, batch, 1) ? walk_by_policy(classic, batch) : HM_BLOCKED;
    hold(&classic->board, batch, 0);
    return status;
}

static bool draw_free_cell(const struct scenario *scenario, struct random *random, int32_t *x,
                           int32_t *y)
{
    int32_t cell = scenario->job.cell;
    for (int tries = 0; tries < 20; tries++) {
        *x = whole_between(random, 0, (scenario->map.width - 1) / cell);
        *y = whole_between(random, 0, (scenario->map.height - 1) / cell);
        if (scenario_cell_is_free(scenario, *x, *y))
            return true;
    }
    return false;
}

static bool draw_starts(struct scenario *scenario, struct random *random)
{
    static const float strays[] = {-1, -1, 32768, 65536, -65536, 0x1p30f, -0x1p31f, 0, 1, 2};
    struct canvas taken;
    if (!canvas_create(&taken, scenario->map.width, scenario->map.height))
        return false;
    bool has_strays = one_in(random, 6);
    size_t wanted = scenario->count;
    for (scenario->count = 0; wanted > 0; wanted--) {
        int32_t x, y;
        bool is_free = draw_free_cell(scenario, random, &x, &y);
        if (has_strays && one_in(random, 16)) {
            int32_t *coordinate = one_in(random, 2) ? &x : &y;
            *coordinate = (int32_t)ONE_OF(random, strays);
            is_free = scenario_cell_is_free(scenario, x, y);
        }
        bool on_map = x >= 0 && y >= 0 && x < taken.width && y < taken.height;
        bool is_shared = on_map && !canvas_fill(&taken, (hm_box){x, y, 1, 1}, 1);
        if ((is_free || has_strays) && !(is_shared && scenario->job.exclusive))
            scenario->rows[scenario->count++] = (struct row){{(float)x, (float)y}};
    }
    free(taken.pixels);
    return true;
}

static bool draw_hostile(struct hostile *source)
{
    struct scenario *scenario = source->scenario;
    struct random *random = source->random;
    hm_job *job = &scenario->job;
    job->policy = (hm_policy)random_below(random, HM_POLICY_CHASE + 1);
    job->cell = one_in(random, 3) ? whole_between(random, 2, one_in(random, 8) ? 70 : 5) : 1;
    /* In quarters, so that no rounding can decide which cells have room. */
    if (one_in(random, 3) && canvas_area(&scenario->map) < 200000)
        job->clearance = (float)whole_between(random, 1, one_in(random, 4) ? 40 : 12) / 4;
    job->directions = one_in(random, 3) ? 4 : 8;
    job->corners = one_in(random, 2) ? HM_CORNERS_BLOCK : HM_CORNERS_ALLOW;
    job->exclusive = one_in(random, 4);
    job->seed = random_bits(random) >> 33;
    scenario->ticks = (uint32_t)whole_between(random, 1, one_in(random, 8) ? 100 : 12);
    if (one_in(random, 3)) {
        scenario->first_tick = ((uint64_t)random_below(random, 3) << 32) + UINT32_MAX - 5;
        scenario->first_agent = random_below(random, 1 << 23);
    }
    if (job->policy == HM_POLICY_CHASE)
        for (int32_t n = whole_between(random, 1, SCENARIO_MAX_TARGETS); n > 0; n--)
            job->targets += draw_free_cell(scenario, random, &scenario->target_x[job->targets],
                                           &scenario->target_y[job->targets]);
    return draw_starts(scenario, random);
}

const struct kind agents_kind = {
    .name = "agents",
    .summary = "a crowd that walks the map's free cells",
    ANSWERS({"x", COLUMN_X, TYPE_INT32}, {"y", COLUMN_Y, TYPE_INT32},
            {"heading", COLUMN_HEADING, TYPE_UINT8}),
    .result = RESULT_STATE,
    .pixels_only = true,
    .settings = WITH(SETTING_POLICY) | WITH(SETTING_DIRECTIONS) | WITH(SETTING_CELL) |
                WITH(SETTING_TICKS) | WITH(SETTING_EXCLUSIVE),
    .needs = NEEDS_MAP | NEEDS_GRID,
    .library = run_library,
    .classic = run_classic,
    .hostile_case = draw_hostile,
    .checks = &agents_checks,
};
