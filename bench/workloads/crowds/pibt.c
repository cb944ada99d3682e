#include "workloads/crowds/pibt.h"

#include "support/random.h"

#define NONE (-1)

struct walker {
    int32_t cell, next;    /* `next` is NONE until it has chosen */
    int32_t goal;          /* a cell, or NONE */
    const uint32_t *costs; /* of its goal's table */
    uint32_t waited;       /* the ticks since it was last at its goal, which is its priority */
    int32_t pusher;        /* the agent that it inherited its priority from, or NONE */
    uint8_t ways[STAY + 1], way_count, tried; /* the best first */
};

struct table {
    int32_t goal, users;
};

struct pibt {
    const hm_job *job;
    struct board board;
    struct search *search;
    struct random random;

    struct walker *walkers;
    uint64_t *order; /* a priority above an agent's number */

    /* For each cell. */
    int32_t *holder, *table_of;
    bool *claimed;

    struct table *tables;
    uint32_t *costs; /* each table's, end to end. They wrap, but neighbours' still compare */
    size_t table_count, last_table;
};

struct pibt *pibt_create(struct search *search, struct arena *arena)
{
    const hm_job *job = search->board->job;
    size_t cells = board_cells(search->board);
    struct pibt made = {job, *search->board, .search = search}, *pibt;
    made.table_count = job->policy == HM_POLICY_SEEK ? job->goals : job->policy == HM_POLICY_CHASE;
    TAKE(arena, made.walkers, job->agents);
    TAKE(arena, made.order, job->agents);
    TAKE(arena, made.holder, cells);
    TAKE(arena, made.table_of, cells);
    TAKE(arena, made.claimed, cells);
    TAKE(arena, made.tables, made.table_count);
    TAKE(arena, made.costs, made.table_count * cells);
    if (!TAKE(arena, pibt, 1) || arena->failed)
        return NULL;
    memset(made.holder, NONE, cells * sizeof *made.holder);
    *pibt = made;
    return pibt;
}

/* ---- Paths ---- */

static void find_paths(struct pibt *pibt, uint32_t *costs, size_t count, const int32_t *x,
                       const int32_t *y)
{
    search_start(pibt->search, count, x, y);
    search_finish(pibt->search);
    for (size_t cell = 0, cells = board_cells(&pibt->board); cell < cells; cell++)
        costs[cell] = (uint32_t)pibt->search->costs[cell];
}

void pibt_aim(struct pibt *pibt)
{
    find_paths(pibt, pibt->costs, pibt->job->targets, pibt->job->target_x, pibt->job->target_y);
}

static void forget_paths(struct pibt *pibt)
{
    memset(pibt->table_of, NONE, board_cells(&pibt->board) * sizeof *pibt->table_of);
    for (size_t k = 0; k < pibt->table_count; k++)
        pibt->tables[k] = (struct table){NONE, 0};
    for (size_t agent = 0; agent < pibt->job->agents; agent++) {
        pibt->walkers[agent].goal = NONE;
        pibt->walkers[agent].costs = pibt->costs;
    }
    pibt->search->has_changed = false;
}

/* A table that nobody uses is kept until its room is needed. False if there is no room. */
static bool take_goal(struct pibt *pibt, struct walker *walker, struct place place)
{
    int32_t goal = walker->goal = board_cell(&pibt->board, place);
    size_t cells = board_cells(&pibt->board);
    for (size_t tries = 0; pibt->table_of[goal] == NONE; tries++) {
        if (tries == pibt->table_count)
            return false;
        size_t number = pibt->last_table = (pibt->last_table + 1) % pibt->table_count;
        struct table *table = &pibt->tables[number];
        if (table->users)
            continue;
        if (table->goal != NONE)
            pibt->table_of[table->goal] = NONE;
        table->goal = goal;
        pibt->table_of[goal] = (int32_t)number;
        find_paths(pibt, pibt->costs + number * cells, 1, &place.x, &place.y);
    }
    pibt->tables[pibt->table_of[goal]].users++;
    walker->costs = pibt->costs + (size_t)pibt->table_of[goal] * cells;
    return true;
}

static bool follow_goals(struct pibt *pibt, const hm_batch *batch)
{
    for (size_t agent = 0; agent < batch->count; agent++) {
        struct walker *walker = &pibt->walkers[agent];
        struct place goal = {batch->goal_x[agent], batch->goal_y[agent]};
        if (walker->goal != NONE && walker->goal != board_cell(&pibt->board, goal)) {
            pibt->tables[pibt->table_of[walker->goal]].users--;
            walker->goal = NONE;
        }
    }
    for (size_t agent = 0; agent < batch->count; agent++)
        if (pibt->walkers[agent].goal == NONE &&
            !take_goal(pibt, &pibt->walkers[agent],
                       (struct place){batch->goal_x[agent], batch->goal_y[agent]}))
            return false;
    return true;
}

/* ---- A tick ---- */

/* What a path loses by starting with this move. An agent at its goal, or with no path, would stay.
 */
static uint32_t cost_of_way(const struct pibt *pibt, const struct walker *walker, int way)
{
    uint32_t here = walker->costs[walker->cell];
    if (way == STAY && (here == 0 || here == (uint32_t)NO_PATH))
        return 0;
    return step_cost(way) + walker->costs[walker->cell + pibt->board.offset[way]] - here;
}

static uint32_t cost_of_wish(int wish, int way)
{
    return way == wish ? 0 : way == STAY ? 1 : 2;
}

/* Sorts an agent's moves by their costs. Chance settles ties. */
static void rank_ways(struct pibt *pibt, struct walker *walker, const uint8_t *wish)
{
    uint64_t keys[STAY + 1], chance = random_bits(&pibt->random);
    walker->way_count = walker->tried = 0;
    for (unsigned ways = pibt->search->moves[walker->cell] | 1u << STAY; ways; ways &= ways - 1) {
        int way = __builtin_ctz(ways), at = walker->way_count++;
        uint64_t cost = wish ? cost_of_wish(*wish, way) : cost_of_way(pibt, walker, way);
        uint64_t key = cost << 7 | (chance >> 7 * way & 127);
        for (; at > 0 && key < keys[at - 1]; at--) {
            keys[at] = keys[at - 1];
            walker->ways[at] = walker->ways[at - 1];
        }
        keys[at] = key;
        walker->ways[at] = (uint8_t)way;
    }
}

static bool goes(const struct pibt *pibt, int32_t from, int32_t to)
{
    return pibt->holder[from] != NONE && pibt->walkers[pibt->holder[from]].next == to;
}

static bool may_move(const struct pibt *pibt, int32_t cell, int way)
{
    int32_t to = cell + pibt->board.offset[way];
    if (pibt->claimed[to] || (way != STAY && goes(pibt, to, cell)))
        return false;
    if (way < 4 || way == STAY)
        return true;
    int32_t beside = cell + step_x[way], other_side = to - step_x[way];
    return !goes(pibt, beside, other_side) && !goes(pibt, other_side, beside);
}

/* The paper's recursion, with `pusher` as its stack, since a chain may hold the whole crowd. */
static void inherit_and_backtrack(struct pibt *pibt, int32_t agent)
{
    pibt->walkers[agent].pusher = NONE;
    while (agent != NONE) {
        struct walker *walker = &pibt->walkers[agent];
        while (walker->tried < walker->way_count &&
               !may_move(pibt, walker->cell, walker->ways[walker->tried]))
            walker->tried++;
        bool stuck = walker->tried == walker->way_count;
        walker->next =
            walker->cell + pibt->board.offset[stuck ? STAY : walker->ways[walker->tried]];
        pibt->claimed[walker->next] = true;
        int32_t other = pibt->holder[walker->next];
        if (stuck) {
            agent = walker->pusher;
        } else if (other != NONE && pibt->walkers[other].next == NONE) {
            pibt->walkers[other].pusher = agent;
            agent = other;
        } else {
            return;
        }
    }
}

static int compare_priorities(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a < b) - (a > b);
}

static void choose_all_at_once(struct pibt *pibt, size_t count)
{
    for (size_t agent = 0; agent < count; agent++)
        pibt->order[agent] = (uint64_t)pibt->walkers[agent].waited << 32 | agent;
    qsort(pibt->order, count, sizeof *pibt->order, compare_priorities);
    for (size_t k = 0; k < count; k++)
        if (pibt->walkers[(uint32_t)pibt->order[k]].next == NONE)
            inherit_and_backtrack(pibt, (int32_t)(uint32_t)pibt->order[k]);
}

/* Under `pass` and `wait`: the first of its shortest ways that is open, if any. */
static void choose_in_turn(struct pibt *pibt, int32_t agent)
{
    struct walker *walker = &pibt->walkers[agent];
    walker->next = walker->cell;
    for (unsigned ways = pibt->search->moves[walker->cell]; ways; ways &= ways - 1) {
        int way = __builtin_ctz(ways);
        int32_t to = walker->cell + pibt->board.offset[way];
        if (!cost_of_way(pibt, walker, way) &&
            (!pibt->job->exclusive || pibt->holder[to] == NONE)) {
            pibt->holder[walker->cell] = NONE;
            pibt->holder[walker->next = to] = agent;
            return;
        }
    }
}

static void make_moves(struct pibt *pibt, const hm_batch *batch, uint8_t *wishes)
{
    int32_t *x = batch->answer[0], *y = batch->answer[1];
    for (size_t agent = 0; agent < batch->count; agent++) {
        struct walker *walker = &pibt->walkers[agent];
        struct place to = board_place(&pibt->board, walker->next);
        pibt->holder[walker->cell] = pibt->holder[walker->next] = NONE;
        pibt->claimed[walker->next] = false;
        if (wishes)
            wishes[agent] = (uint8_t)way_between((struct place){x[agent], y[agent]}, to);
        bool is_there = wishes ? wishes[agent] != STAY : !walker->costs[walker->next];
        walker->waited = is_there ? 0 : walker->waited + 1;
        x[agent] = to.x;
        y[agent] = to.y;
    }
}

hm_status pibt_step(struct pibt *pibt, const hm_batch *batch, uint64_t tick, uint8_t *wishes)
{
    const hm_job *job = pibt->job;
    const int32_t *x = batch->answer[0], *y = batch->answer[1];
    bool yields = job->conflicts == HM_CONFLICTS_YIELD;
    for (size_t agent = 0; agent < batch->count; agent++)
        if (!board_has(&pibt->board, (struct place){x[agent], y[agent]}))
            return HM_BLOCKED;
    if (!tick || pibt->search->has_changed)
        forget_paths(pibt);
    if (!tick && job->policy == HM_POLICY_CHASE)
        pibt_aim(pibt);
    if (job->policy == HM_POLICY_SEEK && !follow_goals(pibt, batch))
        return HM_OVER_LIMIT;
    pibt->random.state = tick ? pibt->random.state : job->seed;
    for (size_t agent = 0; agent < batch->count; agent++) {
        struct walker *walker = &pibt->walkers[agent];
        walker->cell = board_cell(&pibt->board, (struct place){x[agent], y[agent]});
        walker->next = NONE;
        walker->waited = tick ? walker->waited : 0;
        pibt->holder[walker->cell] = (int32_t)agent;
        if (yields)
            rank_ways(pibt, walker, wishes ? &wishes[agent] : NULL);
    }
    if (yields)
        choose_all_at_once(pibt, batch->count);
    for (size_t agent = 0; !yields && agent < batch->count; agent++)
        choose_in_turn(pibt, (int32_t)agent);
    make_moves(pibt, batch, wishes);
    return HM_OK;
}
