#include "workloads/crowds/judge.h"

#include "workloads/crowds/paths.h"

#define HELD (1 << 15)
#define NO_CELL (-1)
#define ANY_TARGET (-1) /* in place of a goal's cell */

/* One that has arrived has its `ticks`. One that was still under way at the end has its `agent`. */
struct journey {
    int32_t goal, origin;
    uint32_t ticks, agent;
};

bool judge_open(struct judge *judge, const struct board *board, const hm_job *job, size_t count,
                uint32_t ticks, bool has_goals, struct error *error)
{
    *judge = (struct judge){.board = board, job, count, ticks, UINT32_MAX, has_goals};
    TAKE(&judge->arena, judge->visits, board_cells(board));
    TAKE(&judge->arena, judge->travellers, count);
    TAKE(&judge->arena, judge->marks, board_cells(board));
    TAKE(&judge->arena, judge->marked, 2 * count);
    TAKE(&judge->arena, judge->trail, has_goals ? ((size_t)ticks + 1) * count : 0);
    return arena_check(&judge->arena, error);
}

void judge_close(struct judge *judge)
{
    arena_free(judge);
    free(judge->journeys.items);
}

static void begin_journey(const struct judge *judge, struct traveller *traveller)
{
    bool is_free = board_is_free(judge->board, traveller->at);
    traveller->origin = is_free ? board_cell(judge->board, traveller->at) : NO_CELL;
    traveller->since = judge->tick;
}

/* Notes a move that `rule` forbids, as do all the rules after it. */
static void note(struct judge *judge, hm_conflicts rule, size_t agent, struct place to,
                 const char *what)
{
    judge->collisions += rule != HM_CONFLICTS_PASS;
    if (judge->job->conflicts >= rule && !judge->breach.count++)
        judge->breach =
            (struct breach){1, agent, judge->tick, judge->travellers[agent].at, to, what};
}

/* Whether an agent has already made the opposite move, or the other diagonal of the same square. */
static bool crosses(const struct judge *judge, int32_t from, int32_t to, int way)
{
    const uint16_t *marks = judge->marks;
    if (way < 4)
        return marks[to] >> (way ^ 1) & 1;
    int across = way_between((struct place){step_x[way], 0}, (struct place){0, step_y[way]});
    return (marks[to] >> (way ^ 1) | marks[from + step_x[way]] >> across |
            marks[to - step_x[way]] >> (across ^ 1)) &
           1;
}

/* Returns its direction or STAY, or -1 if the move was illegal. */
static int judge_move(struct judge *judge, size_t agent, struct place to)
{
    const struct board *board = judge->board;
    struct place from = judge->travellers[agent].at;
    int way = way_between(from, to);
    if (way < 0 || !board_is_free(board, from) ||
        (way != STAY && (way >= board->directions || !board_allows(board, from, way)))) {
        note(judge, HM_CONFLICTS_PASS, agent, to,
             "which the walls, --directions or --corners do not allow");
        return -1;
    }
    int32_t source = board_cell(board, from), cell = board_cell(board, to);
    if (judge->marks[cell] & HELD)
        note(judge, HM_CONFLICTS_WAIT, agent, to, "where another agent is");
    else if (way != STAY && crosses(judge, source, cell, way))
        note(judge, HM_CONFLICTS_YIELD, agent, to, "through another agent");
    judge->marks[judge->marked[2 * agent] = source] |= (uint16_t)(1 << way);
    judge->marks[judge->marked[2 * agent + 1] = cell] |= HELD;
    return way;
}

static bool is_at_goal(const hm_job *job, const struct traveller *traveller)
{
    return job->targets ? count_at(traveller->at, job->targets, job->target_x, job->target_y)
                        : same_place(traveller->at, traveller->goal);
}

/* An agent arrives by stepping onto its goal, or by being on a target that it did not start on. */
static void follow_journey(struct judge *judge, struct traveller *traveller, int way)
{
    int32_t cell = board_cell(judge->board, traveller->at);
    bool there = is_at_goal(judge->job, traveller);
    if (!there && way == STAY && judge->tick) {
        judge->stays++;
        judge->visits[cell]++;
    }
    if (!there || traveller->has_arrived || !judge->tick ||
        (way == STAY && (!judge->job->targets || traveller->since == 0) &&
         cell == traveller->origin))
        return;
    traveller->has_arrived = true;
    judge->arrivals++;
    if (traveller->origin != cell && traveller->origin != NO_CELL)
        APPEND_OWNED(&judge->journeys, ((struct journey){cell, traveller->origin,
                                                         .ticks = judge->tick - traveller->since}));
}

void judge_moves(struct judge *judge, const struct batch *crowd)
{
    judge->tick++;
    for (size_t agent = 0; agent < judge->count; agent++) {
        struct traveller *traveller = &judge->travellers[agent];
        struct place to = place_of(crowd, agent);
        if (!judge->tick)
            traveller->at = to;
        int way = judge_move(judge, agent, to);
        traveller->at = to;
        if (way < 0) {
            begin_journey(judge, traveller);
        } else if (judge->has_goals) {
            judge->trail[judge->tick * judge->count + agent] = (uint8_t)way;
            follow_journey(judge, traveller, way);
        } else {
            judge->stays += way == STAY && judge->tick;
            judge->visits[board_cell(judge->board, to)]++;
        }
    }
    for (size_t k = 0; k < 2 * judge->count; k++)
        judge->marks[judge->marked[k]] = 0;
}

void judge_new_journeys(struct judge *judge, const struct director *director)
{
    for (size_t agent = 0; judge->has_goals && agent < judge->count; agent++) {
        struct traveller *traveller = &judge->travellers[agent];
        struct place at = place_of(&director->crowd, agent);
        struct place goal = director->goal_x ? director_goal(director, agent) : traveller->goal;
        if (judge->tick && same_place(at, traveller->at) && same_place(goal, traveller->goal))
            continue;
        *traveller = (struct traveller){at, .goal = goal};
        begin_journey(judge, traveller);
    }
}

/* Whether it has come no nearer in its last ticks than it had been before. It walks its trail back.
 */
static bool is_stalled(const struct judge *judge, struct search *search, uint32_t agent)
{
    const struct traveller *traveller = &judge->travellers[agent];
    int32_t cell = board_cell(judge->board, traveller->at);
    uint64_t least = NO_PATH;
    if (judge->ticks - traveller->since < STALL_TICKS)
        return false;
    for (uint32_t tick = judge->ticks; least; tick--) {
        uint64_t left = search_reach(search, cell);
        if (tick > judge->ticks - STALL_TICKS)
            least = left < least ? left : least;
        else if (left <= least)
            return true;
        if (tick == traveller->since)
            break;
        cell -= judge->board->offset[judge->trail[tick * judge->count + agent]];
    }
    return false;
}

static void judge_journey(struct judge *judge, struct search *search, const struct journey *journey)
{
    if (journey->ticks) {
        judge->journey_ticks += journey->ticks;
        for (int32_t cell = journey->origin; search_reach(search, cell); judge->journey_steps++)
            cell += judge->board->offset[__builtin_ctz(search_ways(search, cell))];
        return;
    }
    judge->unreachable += search_reach(search, journey->origin) == NO_PATH;
    judge->travellers[journey->agent].is_stalled = is_stalled(judge, search, journey->agent);
    judge->stalled += judge->travellers[journey->agent].is_stalled;
}

static int compare_goals(const void *left, const void *right)
{
    return ORDER(((const struct journey *)left)->goal, ((const struct journey *)right)->goal);
}

/* Journeys to one goal share a search. */
static void judge_journeys(struct judge *judge, struct search *search)
{
    const hm_job *job = judge->job;
    qsort(judge->journeys.items, judge->journeys.count, sizeof(struct journey), compare_goals);
    FOR_EACH (journey, &judge->journeys) {
        struct place goal = board_place(judge->board, journey->goal);
        bool is_first = journey == judge->journeys.items || journey->goal != journey[-1].goal;
        if (is_first && journey->goal == ANY_TARGET)
            search_start(search, job->targets, job->target_x, job->target_y);
        else if (is_first)
            search_start(search, 1, &goal.x, &goal.y);
        judge_journey(judge, search, journey);
    }
}

bool judge_finish(struct judge *judge, struct error *error)
{
    for (uint32_t agent = 0; judge->has_goals && agent < judge->count; agent++) {
        const struct traveller *traveller = &judge->travellers[agent];
        int32_t goal = judge->job->targets ? ANY_TARGET : board_cell(judge->board, traveller->goal);
        if (traveller->origin != NO_CELL && !is_at_goal(judge->job, traveller))
            APPEND_OWNED(&judge->journeys,
                         ((struct journey){goal, traveller->origin, .agent = agent}));
    }
    struct search search;
    if (judge->journeys.count && search_create(&search, judge->board, &judge->arena))
        judge_journeys(judge, &search);
    return arena_check(&judge->arena, error);
}
