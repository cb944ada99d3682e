/* Keeps a table of paths for each goal, and ranks each agent's moves by it.
 *
 * A table is filled when an agent first needs it. If one agent has the goal, the search stops a
 * little past that agent, and runs again should it be pushed that far off its way. */
#include <string.h>

#include "crowd.h"

/* How far a search goes past its agent: in levels of detours.c, and in steps of search.c. */
#define FLOOD_MARGIN 4
#define SEARCH_MARGIN 12

/* With traffic, a goal that this many share is searched again from time to time. */
#define TEAM_SIZE 4

static enum table_kind kind_of_tables(const hm_crowd *crowd)
{
    if (crowd->options.goals == 0)
        return NO_TABLES;
    const bool is_plain = crowd->grid->directions == 4 && !crowd->grid->costs &&
                          crowd->options.routes != HM_ROUTES_TRAFFIC;
    return is_plain && crowd->options.policy == HM_POLICY_SEEK ? DETOUR_BITS : MOVE_BYTES;
}

/* A zeroed array of words by tile, with a row of slack at either end. */
static uint64_t *lay_tiles(struct layout *layout, const struct flood *flood)
{
    const size_t count = (size_t)flood->tiles + 2 * (size_t)flood->columns;
    uint64_t *words = lay_array(layout, count, sizeof *words);
    return words ? (uint64_t *)memset(words, 0, count * sizeof *words) + flood->columns : NULL;
}

static void lay_out_flood(const hm_crowd *crowd, struct flood *flood, struct layout *layout)
{
    flood->columns = (crowd->grid->width + 7) / 8;
    flood->tiles = (crowd->grid->height + 7) / 8 * flood->columns;
    flood->has_lanes = crowd->options.routes == HM_ROUTES_LANES;
    flood->queue_mask = UINT32_MAX >> zeros_above((uint32_t)flood->tiles);
    flood->open = lay_tiles(layout, flood);
    flood->unseen = lay_tiles(layout, flood);
    for (int i = 0; i < LEVELS_AHEAD; i++) {
        flood->seeds[i] = lay_tiles(layout, flood);
        LAY_ARRAY(layout, flood->queues[i], flood->queue_mask + 1);
    }
}

static struct paths lay_out_paths(const hm_crowd *crowd, struct layout *layout)
{
    struct paths paths = {.block = layout->block, .kind = kind_of_tables(crowd)};
    const uint64_t cells = grid_cells(crowd->grid);
    size_t slack = 0;
    if (paths.kind == DETOUR_BITS) {
        lay_out_flood(crowd, &paths.flood, layout);
        paths.table_words = (size_t)paths.flood.tiles << paths.flood.has_lanes;
        slack = (size_t)paths.flood.columns << paths.flood.has_lanes;
    } else if (paths.kind == MOVE_BYTES) {
        const bool has_tolls = crowd->options.routes != HM_ROUTES_SHORTEST;
        LAY_ARRAY(layout, paths.search.costs, cells);
        LAY_ARRAY(layout, paths.search.next, cells);
        LAY_ARRAY(layout, paths.search.previous, cells);
        LAY_ARRAY(layout, paths.search.tolls,
                  has_tolls * cells * (uint64_t)crowd->grid->directions);
        paths.search.margin = SEARCH_MARGIN;
        paths.table_words = (size_t)(cells + 7) / 8;
    }
    LAY_ARRAY(layout, paths.tables, (uint64_t)paths.table_words * crowd->options.goals + 2 * slack);
    paths.tables = paths.tables ? paths.tables + slack : NULL;
    paths.memory = (size_t)layout->size;
    return paths;
}

uint64_t hm_paths_bytes(const hm_crowd *crowd)
{
    struct layout layout = {NULL, 0};
    lay_out_paths(crowd, &layout);
    return layout.size;
}

bool hm_paths_follow_grid(hm_crowd *crowd)
{
    struct paths *paths = &crowd->paths;
    if (!paths->block || paths->kind != kind_of_tables(crowd)) {
        struct layout layout = {hm_allocate(hm_paths_bytes(crowd)), 0};
        if (!layout.block)
            return false;
        hm_release(paths->block);
        *paths = lay_out_paths(crowd, &layout);
    }
    if (paths->kind == DETOUR_BITS)
        hm_flood_read_grid(&paths->flood, crowd->grid);
    return true;
}

static uint64_t *table_of(const hm_crowd *crowd, uint32_t goal)
{
    return crowd->paths.tables + goal * crowd->paths.table_words;
}

/* Searches for a goal as far as one agent needs, or with NO_AGENT, as far as there are paths. */
static void fill_table(hm_crowd *crowd, uint32_t index, uint32_t agent)
{
    struct goal *goal = &crowd->goals[index];
    struct targets targets = {crowd->grid, 1, &goal->x, &goal->y, 0};
    if (crowd->options.policy == HM_POLICY_CHASE)
        targets =
            (struct targets){crowd->grid, crowd->targets, crowd->target_x, crowd->target_y, 0};
    bool is_whole = agent == NO_AGENT;
    if (crowd->paths.kind == DETOUR_BITS) {
        goal->anchor = is_whole ? (struct anchor){goal->x, goal->y, true}
                                : (struct anchor){crowd->x[agent], crowd->y[agent], false};
        goal->margin = is_whole ? INT32_MAX : FLOOD_MARGIN + crowd->paths.flood.has_lanes;
        is_whole = hm_flood(&crowd->paths.flood, targets, goal->anchor, goal->margin,
                            table_of(crowd, index));
    } else {
        struct path_search search = crowd->paths.search;
        search.steps = (uint8_t *)table_of(crowd, index);
        search.until = is_whole ? NULL : &crowd->agents[agent].cell;
        hm_search_paths(&search, targets);
    }
    goal->is_whole = is_whole;
    goal->is_filled = true;
}

static uint32_t seekers_of(const hm_crowd *crowd, uint32_t goal)
{
    return crowd->seekers[cell_at(crowd->grid, crowd->goals[goal].x, crowd->goals[goal].y)];
}

static NOINLINE void cover_agent(hm_crowd *crowd, uint32_t agent)
{
    const uint32_t goal = crowd->agents[agent].goal;
    fill_table(crowd, goal, seekers_of(crowd, goal) > 1 ? NO_AGENT : agent);
}

void hm_paths_forget(hm_crowd *crowd)
{
    for (uint32_t i = 0; i < crowd->options.goals; i++)
        crowd->goals[i].is_whole = crowd->goals[i].is_filled = false;
    for (uint32_t i = 0; i < crowd->count; i++)
        crowd->agents[i].progress = UNCHECKED;
    if (crowd->flow)
        hm_flow_build(crowd->flow, crowd->targets, crowd->target_x, crowd->target_y);
    else if (crowd->options.policy == HM_POLICY_CHASE)
        fill_table(crowd, 0, NO_AGENT);
}

void hm_paths_follow_traffic(hm_crowd *crowd)
{
    /* Each goal has its turn once while an agent goes a quarter of the way across the grid. */
    const uint32_t period = (uint32_t)max_int(16, (crowd->grid->width + crowd->grid->height) / 4);
    const bool chases = crowd->options.policy == HM_POLICY_CHASE;
    for (uint32_t i = (uint32_t)(crowd->tick % period); i < crowd->options.goals; i += period)
        if (chases || (crowd->goals[i].is_whole && seekers_of(crowd, i) >= TEAM_SIZE))
            fill_table(crowd, i, NO_AGENT);
}

/* The table of an agent's best moves, by cell, where that has bytes. */
static const uint8_t *move_bytes(const hm_crowd *crowd, const struct agent *agent)
{
    if (crowd->flow)
        return crowd->flow->steps;
    return (const uint8_t *)table_of(crowd, agent->goal == NO_GOAL ? 0 : agent->goal);
}

unsigned hm_paths_best_moves(const hm_crowd *crowd, uint32_t number, int32_t x, int32_t y)
{
    const struct agent *agent = &crowd->agents[number];
    const uint32_t cell = cell_at(crowd->grid, x, y);
    if (agent->progress < UNDER_WAY)
        return 0;
    if (crowd->paths.kind != DETOUR_BITS)
        return move_bytes(crowd, agent)[cell];
    const struct flood *flood = &crowd->paths.flood;
    const struct by_direction loss =
        move_losses(flood, flood->has_lanes, table_of(crowd, agent->goal),
                    crowd->goals[agent->goal].anchor, x, y);
    return crowd->grid->moves[cell] & ~(loss.low | loss.high);
}

static unsigned number_at(struct by_direction numbers, int direction)
{
    return (numbers.low >> direction & 1) + 2 * (numbers.high >> direction & 1);
}

/* `move` is how the agent came to its cell since it was last ranked, or HM_NO_DIRECTION. */
INLINE void rank_by_detours(hm_crowd *crowd, bool has_lanes, uint32_t number, int move)
{
    struct agent *agent = &crowd->agents[number];
    struct goal *goal = &crowd->goals[agent->goal];
    const struct flood *flood = &crowd->paths.flood;
    const uint64_t *table = table_of(crowd, agent->goal);
    const int32_t x = crowd->x[number], y = crowd->y[number];
    struct by_direction loss = move_losses(flood, has_lanes, table, goal->anchor, x, y);
    if (!goal->is_whole) {
        /* The move back says how the level has changed. All neighbours must be in the table. */
        const int back = opposite_direction(move) & 3;
        const unsigned weight = number_at(move_weights(has_lanes, goal->anchor, x, y), back);
        goal->margin += move == HM_NO_DIRECTION ? 0 : (int32_t)(number_at(loss, back) - weight);
        if (RARELY(goal->margin < 1 + has_lanes)) {
            cover_agent(crowd, number);
            loss = move_losses(flood, has_lanes, table, goal->anchor, x, y);
        }
    }
    const unsigned moves = crowd->grid->moves[agent->cell];
    agent->best = (uint8_t)(moves & ~(loss.low | loss.high));
    agent->progress = agent->best ? UNDER_WAY : ON_GOAL;
}

/* Whether any cell that an agent's goal stands on is the agent's own, or only in its area. */
static bool goal_is_within(const hm_crowd *crowd, uint32_t agent, bool own_cell)
{
    const uint32_t own = crowd->agents[agent].cell;
    struct targets goal = {crowd->grid, 1, &crowd->goal_x[agent], &crowd->goal_y[agent], 0};
    for (uint32_t cell; next_target_cell(&goal, &cell);)
        if (own_cell ? cell == own : crowd->area[cell] == crowd->area[own])
            return true;
    return false;
}

/* For an agent that has no best move in a table of bytes. */
static NOINLINE enum progress progress_without_moves(hm_crowd *crowd, uint32_t agent)
{
    if (crowd->options.policy == HM_POLICY_SEEK) {
        if (goal_is_within(crowd, agent, true))
            return ON_GOAL;
        cover_agent(crowd, agent);
        return UNDER_WAY;
    }
    const uint32_t cell = crowd->agents[agent].cell;
    const uint64_t cost =
        crowd->flow ? hm_flow_cost(crowd->flow, cell) : crowd->paths.search.costs[cell];
    return cost == 0 ? ON_GOAL : CUT_OFF;
}

/* The moves that are an eighth of a turn from any of these. */
static unsigned moves_beside(unsigned moves)
{
    static const uint8_t by_direction[8] = {0x90, 0x60, 0x50, 0xa0, 0x05, 0x0a, 0x06, 0x09};
    unsigned beside = 0;
    for (; moves; moves &= moves - 1)
        beside |= by_direction[zeros_below(moves)];
    return beside;
}

INLINE void rank_by_bytes(hm_crowd *crowd, uint32_t number)
{
    struct agent *agent = &crowd->agents[number];
    const uint8_t *best = &move_bytes(crowd, agent)[agent->cell];
    agent->progress = (uint8_t)(*best ? UNDER_WAY : progress_without_moves(crowd, number));
    agent->best = *best;
    if (crowd->grid->directions == 8 && crowd->options.conflicts == HM_CONFLICTS_YIELD)
        agent->good = (uint8_t)(moves_beside(*best) & crowd->grid->moves[agent->cell]);
}

/* For an agent that is new to its cell or its goal. A table of bytes shows where it ends, so one
 * agent can go on with it, but a table of detours does not. */
static bool needs_search(const hm_crowd *crowd, uint32_t index)
{
    const struct goal *goal = &crowd->goals[index];
    return !goal->is_whole &&
           (!goal->is_filled || crowd->paths.kind == DETOUR_BITS || seekers_of(crowd, index) > 1);
}

static void check_agent(hm_crowd *crowd, uint32_t number)
{
    struct agent *agent = &crowd->agents[number];
    const bool seeks = crowd->options.policy == HM_POLICY_SEEK;
    agent->best = agent->good = 0;
    if (agent->cell == NO_CELL || (seeks ? agent->goal == NO_GOAL : crowd->targets == 0)) {
        agent->progress = IDLE;
    } else if (seeks && !goal_is_within(crowd, number, false)) {
        agent->progress = CUT_OFF;
    } else {
        if (seeks && needs_search(crowd, agent->goal))
            cover_agent(crowd, number);
        crowd->moved[number] = HM_NO_DIRECTION;
        hm_paths_follow_agents(crowd, &number, 1);
    }
}

void hm_paths_check_agents(hm_crowd *crowd)
{
    for (uint32_t i = 0; i < crowd->count; i++)
        if (crowd->agents[i].progress == UNCHECKED)
            check_agent(crowd, i);
}

void hm_paths_follow_jump(hm_crowd *crowd, uint32_t number, uint32_t from)
{
    struct agent *agent = &crowd->agents[number];
    const bool is_followed = agent->progress >= UNDER_WAY && crowd->paths.kind == DETOUR_BITS;
    agent->progress = UNCHECKED;
    for (int d = 0; is_followed && d < 4; d++)
        if (crowd->grid->moves[from] >> d & 1 && neighbour(crowd->grid, from, d) == agent->cell)
            rank_by_detours(crowd, crowd->paths.flood.has_lanes, number, d);
}

void hm_paths_follow_agents(hm_crowd *crowd, const uint32_t *agents, uint32_t count)
{
    /* A constant kind of table gives each its own loop. */
    if (crowd->paths.kind != DETOUR_BITS)
        for (uint32_t i = 0; i < count; i++)
            rank_by_bytes(crowd, agents[i]);
    else if (crowd->paths.flood.has_lanes)
        for (uint32_t i = 0; i < count; i++)
            rank_by_detours(crowd, true, agents[i], crowd->moved[agents[i]]);
    else
        for (uint32_t i = 0; i < count; i++)
            rank_by_detours(crowd, false, agents[i], crowd->moved[agents[i]]);
}
