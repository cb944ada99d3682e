/* The kind `agents`, and its classic loop: each tick, each agent in turn looks at its neighbours
 * and moves. */
#include "workloads/crowds/agents.h"

#include "workloads/crowds/crowds.h"

/* ---- Walking ---- */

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

static inline int first_open(const struct board *board, struct place at, int start)
{
    for (int k = 0; k < board->directions; k++) {
        int direction = (start + k) & (board->directions - 1);
        if (board_is_open(board, at, direction))
            return direction;
    }
    return STAY;
}

static inline int any_open(const struct board *board, struct place at, uint64_t key)
{
    int open[8], count = 0;
    for (int direction = 0; direction < board->directions; direction++)
        if (board_is_open(board, at, direction))
            open[count++] = direction;
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.UndefReturn): a draw is below `count` */
    return count ? open[draw(key, count)] : STAY;
}

static inline int first_way(const struct board *board, struct place at, unsigned ways)
{
    for (; ways; ways &= ways - 1)
        if (!board_is_held(board, next_to(at, __builtin_ctz(ways))))
            return __builtin_ctz(ways);
    return STAY;
}

static inline int wander(const struct board *board, hm_policy policy, struct place at, int heading,
                         uint64_t key)
{
    if (policy == HM_POLICY_FIRST_FREE)
        return first_open(board, at, 0);
    if (policy == HM_POLICY_UNIFORM)
        return any_open(board, at, key);
    if (policy == HM_POLICY_PERSISTENT && heading < board->directions &&
        board_is_open(board, at, heading))
        return heading;
    return first_open(board, at, draw(key, board->directions));
}

static inline uint64_t tick_key(uint64_t seed, const hm_batch *batch, uint32_t tick)
{
    return scramble(scramble(seed + 1) + batch->first_tick + tick) + batch->first;
}

/* Inlined once for each policy, as if each had been written out as its own loop. */
__attribute__((always_inline)) static inline hm_status walk(const struct classic_crowd *crowd,
                                                            hm_policy policy, const hm_batch *batch)
{
    const struct board board = crowd->board;
    const uint8_t *ways = crowd->ways;
    int32_t *xs = batch->answer[0], *ys = batch->answer[1];
    uint8_t *headings = batch->answer[2];
    bool strays = false;
    for (uint32_t tick = 0; tick < batch->ticks; tick++) {
        uint64_t key = tick_key(board.job->seed, batch, tick);
        bool check = tick == 0 || strays;
        for (size_t i = 0, count = batch->count; i < count; i++) {
            struct place at = {xs[i], ys[i]};
            if (check && !board_is_free(&board, at)) {
                strays = true;
                continue;
            }
            int direction = policy == HM_POLICY_CHASE
                                ? first_way(&board, at, ways[board_cell(&board, at)])
                                : wander(&board, policy, at, headings[i], key + i);
            if (direction == STAY)
                continue;
            struct place to = next_to(at, direction);
            xs[i] = to.x;
            ys[i] = to.y;
            if (policy == HM_POLICY_PERSISTENT)
                headings[i] = (uint8_t)direction;
            if (board.held) {
                board.held[board_cell(&board, at)] = 0;
                board.held[board_cell(&board, to)] = 1;
            }
        }
    }
    return strays ? HM_INVALID_ROWS : HM_OK;
}

static hm_status walk_by_policy(const struct classic_crowd *crowd, const hm_batch *batch)
{
    switch (crowd->board.job->policy) {
    case HM_POLICY_FIRST_FREE:
        return walk(crowd, HM_POLICY_FIRST_FREE, batch);
    case HM_POLICY_RANDOM:
        return walk(crowd, HM_POLICY_RANDOM, batch);
    case HM_POLICY_PERSISTENT:
        return walk(crowd, HM_POLICY_PERSISTENT, batch);
    case HM_POLICY_UNIFORM:
        return walk(crowd, HM_POLICY_UNIFORM, batch);
    default:
        return walk(crowd, HM_POLICY_CHASE, batch);
    }
}

/* Agents that wander choose as they would alone, and PIBT then settles their conflicts. */
static hm_status walk_together(const struct classic_crowd *crowd, const hm_batch *batch)
{
    const hm_job *job = crowd->board.job;
    const int32_t *x = batch->answer[0], *y = batch->answer[1];
    uint8_t *headings = batch->answer[2], *wishes = crowd->wishes;
    hm_status status = HM_OK;
    for (uint32_t tick = 0; tick < batch->ticks && status == HM_OK; tick++) {
        uint64_t key = tick_key(job->seed, batch, tick);
        for (size_t i = 0; wishes && i < batch->count; i++)
            wishes[i] = (uint8_t)wander(&crowd->board, job->policy, (struct place){x[i], y[i]},
                                        headings[i], key + i);
        status = pibt_step(crowd->pibt, batch, batch->first_tick + tick, wishes);
        for (size_t i = 0; wishes && job->policy == HM_POLICY_PERSISTENT && i < batch->count; i++)
            headings[i] = wishes[i] == STAY ? headings[i] : wishes[i];
    }
    return status;
}

static hm_status run_classic(struct classic *classic, hm_batch *batch)
{
    const struct classic_crowd *crowd = classic->own;
    const int32_t *x = batch->answer[0], *y = batch->answer[1];
    if (crowd->pibt)
        return walk_together(crowd, batch);
    bool are_apart = board_hold_all(&crowd->board, batch->count, x, y, 1);
    hm_status status = are_apart ? walk_by_policy(crowd, batch) : HM_BLOCKED;
    board_hold_all(&crowd->board, batch->count, x, y, 0);
    return status;
}

/* ---- As a part of the classic engine ---- */

static hm_status rebuild(void *classic)
{
    struct classic_crowd *crowd = crowd_of(classic);
    const hm_job *job = crowd->board.job;
    if (job->policy != HM_POLICY_CHASE)
        return HM_UNSUPPORTED;
    for (size_t k = 0; k < job->targets; k++)
        if (!board_has(&crowd->board, target_of(job, k)))
            return HM_BLOCKED;
    if (crowd->pibt) {
        pibt_aim(crowd->pibt);
        return HM_OK;
    }
    search_start(&crowd->search, job->targets, job->target_x, job->target_y);
    search_finish(&crowd->search);
    for (size_t cell = 0; cell < board_cells(&crowd->board); cell++)
        crowd->ways[cell] = (uint8_t)search_ways(&crowd->search, (int32_t)cell);
    return HM_OK;
}

static hm_status prepare(void *engine)
{
    struct classic *classic = engine;
    struct classic_crowd *crowd = classic->own = allocate(1, sizeof *crowd);
    struct arena *arena = &classic->arena;
    const hm_job *job = classic->job;
    bool chases = job->policy == HM_POLICY_CHASE;
    if (job->routes != HM_ROUTES_SHORTEST)
        return HM_UNSUPPORTED;
    if (!board_create(&crowd->board, job, classic->map, arena))
        return HM_NO_MEMORY;
    classic->skips_pixels = crowd->board.shrunk;
    size_t cells = board_cells(&crowd->board);
    TAKE(arena, crowd->board.held, job->exclusive && !job->agents ? cells : 0);
    size_t board_bytes = arena->bytes;
    TAKE(arena, crowd->ways, chases && !job->agents ? cells : 0);
    TAKE(arena, crowd->wishes, job->policy < HM_POLICY_CHASE ? job->agents : 0);
    if ((chases || job->agents) && search_create(&crowd->search, &crowd->board, arena) &&
        job->agents)
        crowd->pibt = pibt_create(&crowd->search, arena);
    classic->index_bytes = arena->bytes - board_bytes;
    return arena->failed ? HM_NO_MEMORY : chases ? rebuild(classic) : HM_OK;
}

static hm_status follow(void *classic, hm_box edited)
{
    struct classic_crowd *crowd = crowd_of(classic);
    hm_box cells = board_follow(&crowd->board, edited);
    if (crowd->search.moves)
        search_follow(&crowd->search, cells);
    return HM_OK;
}

static const struct engine_part classic_part = {prepare, rebuild, follow};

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
    .classic_part = &classic_part,
    .hostile_case = crowd_draw_hostile,
};
