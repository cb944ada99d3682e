#include "workloads/crowds/pibt.h"

#include <stdlib.h>
#include <string.h>

#include "model/picture.h"
#include "support/random.h"
#include "workloads/crowds/paths.h"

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
    const struct board *board;
    struct graph graph;
    struct search search;
    struct random random;
    bool edited, targets_moved;

    struct walker *walkers;
    uint64_t *order; /* a priority above an agent's number */

    /* For each cell. */
    int32_t *holder, *table_of;
    bool *claimed;

    struct table *tables;
    uint32_t *costs; /* each table's, end to end */
    size_t table_count, last_table;
};

static size_t count_tables(const hm_job *job)
{
    return job->policy == HM_POLICY_SEEK ? job->goals : job->policy == HM_POLICY_CHASE;
}

uint64_t pibt_memory(const hm_job *job, size_t cells)
{
    size_t a_cell = 2 + (2 + (size_t)job->directions / 4 + count_tables(job)) * sizeof(int32_t);
    return (uint64_t)cells * a_cell + job->agents * (sizeof(struct walker) + sizeof(uint64_t));
}

hm_status pibt_create(const hm_job *job, const struct board *board, struct pibt **made)
{
    size_t cells = board_cells(board), tables = count_tables(job);
    if (job->routes != HM_ROUTES_SHORTEST)
        return HM_UNSUPPORTED;
    struct pibt *pibt = *made = malloc(sizeof *pibt);
    if (!pibt)
        return HM_NO_MEMORY;
    *pibt = (struct pibt){job,
                          board,
                          .edited = true,
                          .walkers = calloc(job->agents, sizeof *pibt->walkers),
                          .order = malloc(job->agents * sizeof *pibt->order),
                          .holder = malloc(cells * sizeof *pibt->holder),
                          .table_of = malloc(cells * sizeof *pibt->table_of),
                          .claimed = calloc(cells, sizeof *pibt->claimed),
                          .tables = calloc(tables + 1, sizeof *pibt->tables),
                          .costs = malloc(tables * cells * sizeof *pibt->costs + 1),
                          .table_count = tables};
    bool ready = pibt->walkers && pibt->order && pibt->holder && pibt->table_of && pibt->claimed &&
                 pibt->tables && pibt->costs &&
                 graph_create(&pibt->graph, board_picture(board), job) &&
                 search_create(&pibt->search, &pibt->graph);
    if (ready)
        memset(pibt->holder, NONE, cells * sizeof *pibt->holder);
    return ready ? HM_OK : HM_NO_MEMORY;
}

void pibt_destroy(struct pibt *pibt)
{
    if (!pibt)
        return;
    search_free(&pibt->search);
    free(pibt->graph.moves);
    free(pibt->walkers);
    free(pibt->order);
    free(pibt->holder);
    free(pibt->table_of);
    free(pibt->claimed);
    free(pibt->tables);
    free(pibt->costs);
    free(pibt);
}

void pibt_outdate(struct pibt *pibt, bool edited)
{
    pibt->targets_moved = true;
    pibt->edited |= edited;
}

/* ---- Paths ---- */

static void find_paths(struct pibt *pibt, uint32_t *costs, size_t count, const int32_t *x,
                       const int32_t *y)
{
    search_begin(&pibt->search, costs);
    for (size_t k = 0; k < count; k++)
        search_add_target(&pibt->search, pibt->board, x[k], y[k]);
    search_finish(&pibt->search);
}

static void forget_paths(struct pibt *pibt)
{
    if (pibt->edited)
        graph_update(&pibt->graph);
    memset(pibt->table_of, NONE, picture_area(pibt->graph.cells) * sizeof *pibt->table_of);
    for (size_t k = 0; k < pibt->table_count; k++)
        pibt->tables[k] = (struct table){NONE, 0};
    for (size_t agent = 0; agent < pibt->job->agents; agent++) {
        pibt->walkers[agent].goal = NONE;
        pibt->walkers[agent].costs = pibt->costs;
    }
    pibt->edited = false;
    pibt->targets_moved = true;
}

/* A table that nobody uses is kept until its room is needed. False if there is no room. */
static bool take_goal(struct pibt *pibt, struct walker *walker, int32_t x, int32_t y)
{
    int32_t goal = walker->goal = graph_cell(&pibt->graph, x, y);
    size_t cells = picture_area(pibt->graph.cells);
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
        find_paths(pibt, pibt->costs + number * cells, 1, &x, &y);
    }
    pibt->tables[pibt->table_of[goal]].users++;
    walker->costs = pibt->costs + (size_t)pibt->table_of[goal] * cells;
    return true;
}

static bool follow_goals(struct pibt *pibt, const hm_batch *batch)
{
    for (size_t agent = 0; agent < batch->count; agent++) {
        struct walker *walker = &pibt->walkers[agent];
        if (walker->goal != NONE &&
            walker->goal != graph_cell(&pibt->graph, batch->goal_x[agent], batch->goal_y[agent])) {
            pibt->tables[pibt->table_of[walker->goal]].users--;
            walker->goal = NONE;
        }
    }
    for (size_t agent = 0; agent < batch->count; agent++)
        if (pibt->walkers[agent].goal == NONE &&
            !take_goal(pibt, &pibt->walkers[agent], batch->goal_x[agent], batch->goal_y[agent]))
            return false;
    return true;
}

/* ---- A tick ---- */

/* Of a path that starts with this move. An agent that is at its goal, or has no path, would stay.
 */
static uint64_t cost_of_way(const struct graph *graph, const struct walker *walker, int way)
{
    uint64_t left = walker->costs[walker->cell + graph->offset[way]];
    return way == STAY && (left == 0 || left == NO_PATH) ? 0 : left + step_cost[way];
}

static uint64_t cost_of_wish(int wish, int way)
{
    return way == wish ? 0 : way == STAY ? 1 : 2;
}

/* Sorts an agent's moves by their costs. Chance settles ties. */
static void rank_ways(struct pibt *pibt, struct walker *walker, const uint8_t *wish)
{
    const struct graph *graph = &pibt->graph;
    uint64_t keys[STAY + 1], chance = random_bits(&pibt->random);
    walker->way_count = walker->tried = 0;
    for (unsigned ways = graph->moves[walker->cell] | 1u << STAY; ways; ways &= ways - 1) {
        int way = __builtin_ctz(ways), at = walker->way_count++;
        uint64_t cost = wish ? cost_of_wish(*wish, way) : cost_of_way(graph, walker, way);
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
    int32_t to = cell + pibt->graph.offset[way];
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
            walker->cell + pibt->graph.offset[stuck ? STAY : walker->ways[walker->tried]];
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
    for (unsigned ways = pibt->graph.moves[walker->cell]; ways; ways &= ways - 1) {
        int way = __builtin_ctz(ways);
        int32_t to = walker->cell + pibt->graph.offset[way];
        if ((uint64_t)walker->costs[to] + step_cost[way] == walker->costs[walker->cell] &&
            (!pibt->job->exclusive || pibt->holder[to] == NONE)) {
            pibt->holder[walker->cell] = NONE;
            pibt->holder[walker->next = to] = agent;
            return;
        }
    }
}

static void make_moves(struct pibt *pibt, const hm_batch *batch, uint8_t *wishes)
{
    int32_t *x = batch->answer[0], *y = batch->answer[1], width = pibt->graph.cells.width;
    for (size_t agent = 0; agent < batch->count; agent++) {
        struct walker *walker = &pibt->walkers[agent];
        int32_t to_x = walker->next % width, to_y = walker->next / width;
        pibt->holder[walker->cell] = pibt->holder[walker->next] = NONE;
        pibt->claimed[walker->next] = false;
        if (wishes)
            wishes[agent] = (uint8_t)way_between(x[agent], y[agent], to_x, to_y);
        bool is_there = wishes ? wishes[agent] != STAY : !walker->costs[walker->next];
        walker->waited = is_there ? 0 : walker->waited + 1;
        x[agent] = to_x;
        y[agent] = to_y;
    }
}

hm_status pibt_step(struct pibt *pibt, const hm_batch *batch, uint64_t tick, uint8_t *wishes)
{
    const hm_job *job = pibt->job;
    const int32_t *x = batch->answer[0], *y = batch->answer[1];
    bool yields = job->conflicts == HM_CONFLICTS_YIELD;
    for (size_t agent = 0; agent < batch->count; agent++)
        if (!board_has(pibt->board, x[agent], y[agent]))
            return HM_BLOCKED;
    if (!tick || pibt->edited)
        forget_paths(pibt);
    if (job->policy == HM_POLICY_CHASE && pibt->targets_moved)
        find_paths(pibt, pibt->costs, job->targets, job->target_x, job->target_y);
    pibt->targets_moved = false;
    if (job->policy == HM_POLICY_SEEK && !follow_goals(pibt, batch))
        return HM_OVER_LIMIT;
    pibt->random.state = tick ? pibt->random.state : job->seed;
    for (size_t agent = 0; agent < batch->count; agent++) {
        struct walker *walker = &pibt->walkers[agent];
        walker->cell = graph_cell(&pibt->graph, x[agent], y[agent]);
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
