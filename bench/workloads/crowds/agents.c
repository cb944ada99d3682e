/* The kind `agents`, and its classic loop: each tick, each agent in turn looks at its neighbours
 * and moves. */
#include <stdlib.h>

#include "workloads/crowds/crowds.h"
#include "workloads/crowds/pibt.h"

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

static inline int first_open(const struct board *board, int x, int y, int start)
{
    for (int k = 0; k < board->directions; k++) {
        int direction = (start + k) & (board->directions - 1);
        if (board_is_open(board, x, y, direction))
            return direction;
    }
    return STAY;
}

static inline int any_open(const struct board *board, int x, int y, uint64_t key)
{
    int open[8], count = 0;
    for (int direction = 0; direction < board->directions; direction++)
        if (board_is_open(board, x, y, direction))
            open[count++] = direction;
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.UndefReturn): a draw is below `count` */
    return count ? open[draw(key, count)] : STAY;
}

static inline int first_way(const struct board *board, int x, int y)
{
    for (unsigned ways = board->ways[y * board->width + x]; ways; ways &= ways - 1) {
        int direction = __builtin_ctz(ways);
        if (!board_is_held(board, x, y, direction))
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
    if (heading < board->directions && board_is_open(board, x, y, heading))
        return heading;
    return first_open(board, x, y, draw(key, board->directions));
}

static inline uint64_t tick_key(uint64_t seed, const hm_batch *batch, uint32_t tick)
{
    return scramble(scramble(seed + 1) + batch->first_tick + tick) + batch->first;
}

/* Inlined once for each policy, as if each had been written out as its own loop. */
__attribute__((always_inline)) static inline hm_status walk(struct board board, hm_policy policy,
                                                            uint64_t seed, const hm_batch *batch)
{
    int32_t *xs = batch->answer[0], *ys = batch->answer[1];
    uint8_t *headings = batch->answer[2];
    bool persistent = policy == HM_POLICY_PERSISTENT, strays = false;
    for (uint32_t tick = 0; tick < batch->ticks; tick++) {
        uint64_t key = tick_key(seed, batch, tick);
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
    const struct board *board = classic->own;
    uint64_t seed = classic->job->seed;
    switch (classic->job->policy) {
    case HM_POLICY_FIRST_FREE:
        return walk(*board, HM_POLICY_FIRST_FREE, seed, batch);
    case HM_POLICY_RANDOM:
        return walk(*board, HM_POLICY_RANDOM, seed, batch);
    case HM_POLICY_PERSISTENT:
        return walk(*board, HM_POLICY_PERSISTENT, seed, batch);
    case HM_POLICY_UNIFORM:
        return walk(*board, HM_POLICY_UNIFORM, seed, batch);
    case HM_POLICY_CHASE:
        return walk(*board, HM_POLICY_CHASE, seed, batch);
    default:
        return HM_BAD_ARGUMENT;
    }
}

/* Sets the cells of the batch's agents to `value`. False if one had that value already. */
static bool hold(const struct board *board, const hm_batch *batch, uint8_t value)
{
    const int32_t *x = batch->answer[0], *y = batch->answer[1];
    bool distinct = true;
    for (size_t i = 0; i < batch->count; i++)
        distinct &= board_hold(board, x[i], y[i], value);
    return distinct;
}

/* Agents that wander choose as they would alone, and PIBT then settles their conflicts. */
static hm_status walk_together(const struct board *board, const hm_job *job, const hm_batch *batch)
{
    const int32_t *x = batch->answer[0], *y = batch->answer[1];
    uint8_t *headings = batch->answer[2], *wishes = board->wishes;
    bool persistent = job->policy == HM_POLICY_PERSISTENT;
    hm_status status = HM_OK;
    for (uint32_t tick = 0; tick < batch->ticks && status == HM_OK; tick++) {
        uint64_t key = tick_key(job->seed, batch, tick);
        for (size_t i = 0; wishes && i < batch->count; i++)
            wishes[i] = (uint8_t)choose(board, job->policy, x[i], y[i],
                                        persistent ? headings[i] : HM_NO_DIRECTION, key + i);
        status = pibt_step(board->pibt, batch, batch->first_tick + tick, wishes);
        for (size_t i = 0; persistent && wishes && i < batch->count; i++)
            headings[i] = wishes[i] == STAY ? headings[i] : wishes[i];
    }
    return status;
}

static hm_status run_classic(struct classic *classic, hm_batch *batch)
{
    const struct board *board = classic->own;
    if (board->pibt)
        return walk_together(board, classic->job, batch);
    if (!board->held)
        return walk_by_policy(classic, batch);
    hm_status status = hold(board, batch, 1) ? walk_by_policy(classic, batch) : HM_BLOCKED;
    hold(board, batch, 0);
    return status;
}

const struct kind agents_kind = {
    .name = "agents",
    .summary = "a crowd that walks the map's free cells",
    .other_job_name = "crowd",
    .workload = &crowds_workload,
    ANSWERS({"x", COLUMN_X, TYPE_INT32}, {"y", COLUMN_Y, TYPE_INT32},
            {"heading", COLUMN_HEADING, TYPE_UINT8}),
    .pixels_only = true,
    .needs = NEEDS_MAP,
    .library = grid_step,
    .copy = grid_copy_steps,
    .classic = run_classic,
    .plain_is_classic = true,
    .library_part = &grid_part,
    .classic_part = &board_part,
    .hostile_case = crowd_draw_hostile,
};
