#include "workloads/crowds/judge.h"

#include <stdlib.h>

#define HELD (1 << 15)
#define NO_CELL (-1)
#define ANY_TARGET (-1) /* in place of a goal's cell */

/* One that has arrived has its `ticks`. One that was still under way at the end has its `agent`. */
struct trip {
    int32_t goal, origin;
    uint32_t ticks, agent;
};

bool judge_open(struct judge *judge, const struct graph *graph, size_t count, uint32_t ticks,
                bool has_goals, struct error *error)
{
    size_t cells = picture_area(graph->cells);
    *judge = (struct judge){graph,
                            count,
                            ticks,
                            .has_goals = has_goals,
                            .visits = calloc(cells, sizeof *judge->visits),
                            .travellers = calloc(count + 1, sizeof *judge->travellers),
                            .marks = calloc(cells, sizeof *judge->marks),
                            .marked = calloc(2 * count + 1, sizeof *judge->marked),
                            .trail = calloc(has_goals ? (size_t)ticks + 1 : 1, count + 1)};
    return (judge->visits && judge->travellers && judge->marks && judge->marked && judge->trail) ||
           fail_memory(error);
}

void judge_close(struct judge *judge)
{
    free(judge->visits);
    free(judge->travellers);
    free(judge->marks);
    free(judge->marked);
    free(judge->trail);
    free(judge->trips.items);
}

static int32_t free_cell(const struct graph *graph, struct place place)
{
    return picture_is_free(graph->cells, place.x, place.y) ? graph_cell(graph, place.x, place.y)
                                                           : NO_CELL;
}

static void begin_trip(const struct judge *judge, struct traveller *traveller, uint32_t tick)
{
    traveller->origin = free_cell(judge->graph, traveller->at);
    traveller->since = tick;
}

static void note(const struct judge *judge, struct breach *breach, size_t agent, struct place to,
                 const char *what)
{
    if (!breach->count++)
        *breach = (struct breach){1, agent, judge->tick, judge->travellers[agent].at, to, what};
}

/* Whether an agent has already made the opposite move, or the other diagonal of the same square. */
static bool crosses(const struct judge *judge, int32_t from, int32_t to, int way)
{
    const uint16_t *marks = judge->marks;
    if (way < 4)
        return marks[to] >> (way ^ 1) & 1;
    int across = way_between(step_x[way], 0, 0, step_y[way]);
    return (marks[to] >> (way ^ 1) | marks[from + step_x[way]] >> across |
            marks[to - step_x[way]] >> (across ^ 1)) &
           1;
}

/* Returns its direction or STAY, or -1 if the move was illegal. */
static int judge_move(struct judge *judge, size_t agent, struct place to)
{
    const struct graph *graph = judge->graph;
    struct place from = judge->travellers[agent].at;
    int32_t source = free_cell(graph, from), cell = free_cell(graph, to);
    int way = way_between(from.x, from.y, to.x, to.y);
    if (way < 0 || source == NO_CELL || !((graph->moves[source] | 1u << STAY) >> way & 1)) {
        note(judge, &judge->illegal, agent, to,
             "which the walls, --directions or --corners do not allow");
        return -1;
    }
    if (judge->marks[cell] & HELD)
        note(judge, &judge->shared, agent, to, "where another agent is");
    else if (way != STAY && crosses(judge, source, cell, way))
        note(judge, &judge->crossed, agent, to, "through another agent");
    judge->marks[judge->marked[2 * agent] = source] |= (uint16_t)(1 << way);
    judge->marks[judge->marked[2 * agent + 1] = cell] |= HELD;
    return way;
}

static bool is_at_goal(const struct traveller *traveller, const struct targets *targets)
{
    bool there = !targets->count && same_place(traveller->at, traveller->goal);
    for (size_t k = 0; k < targets->count; k++)
        there |= same_place(traveller->at, (struct place){targets->x[k], targets->y[k]});
    return there;
}

/* An agent arrives by stepping onto its goal, or by being on a target that it did not start on. */
static void follow_trip(struct judge *judge, struct traveller *traveller, int way,
                        const struct targets *targets)
{
    int32_t cell = graph_cell(judge->graph, traveller->at.x, traveller->at.y);
    bool there = is_at_goal(traveller, targets);
    if (!there && way == STAY && judge->tick) {
        judge->stays++;
        judge->visits[cell]++;
    }
    if (!there || traveller->has_arrived || !judge->tick ||
        (way == STAY && (!targets->count || traveller->since == 0) && cell == traveller->origin))
        return;
    traveller->has_arrived = true;
    judge->arrivals++;
    if (traveller->origin != cell && traveller->origin != NO_CELL)
        APPEND(&judge->trips,
               ((struct trip){cell, traveller->origin, .ticks = judge->tick - traveller->since}));
}

void judge_moves(struct judge *judge, const struct snapshot *crowd)
{
    for (size_t agent = 0; agent < judge->count; agent++) {
        struct traveller *traveller = &judge->travellers[agent];
        struct place to = {crowd->x[agent], crowd->y[agent]};
        if (!judge->tick)
            traveller->at = to;
        int way = judge_move(judge, agent, to);
        traveller->at = to;
        if (way < 0) {
            begin_trip(judge, traveller, judge->tick);
        } else if (judge->has_goals) {
            judge->trail[judge->tick * judge->count + agent] = (uint8_t)way;
            follow_trip(judge, traveller, way, &crowd->targets);
        } else {
            judge->stays += way == STAY && judge->tick;
            judge->visits[graph_cell(judge->graph, to.x, to.y)]++;
        }
    }
    for (size_t k = 0; k < 2 * judge->count; k++)
        judge->marks[judge->marked[k]] = 0;
}

void judge_new_trips(struct judge *judge, const struct snapshot *crowd)
{
    for (size_t agent = 0; judge->has_goals && agent < judge->count; agent++) {
        struct traveller *traveller = &judge->travellers[agent];
        struct place at = {crowd->x[agent], crowd->y[agent]}, goal = traveller->goal;
        if (crowd->goal_x)
            goal = (struct place){crowd->goal_x[agent], crowd->goal_y[agent]};
        if (judge->tick && same_place(at, traveller->at) && same_place(goal, traveller->goal))
            continue;
        *traveller = (struct traveller){at, .goal = goal};
        begin_trip(judge, traveller, judge->tick);
    }
    judge->tick++;
}

/* Whether it has come no nearer in its last ticks than it had been before. It walks its trail back.
 */
static bool is_stalled(const struct judge *judge, struct search *search, uint32_t agent)
{
    const struct traveller *traveller = &judge->travellers[agent];
    int32_t cell = graph_cell(judge->graph, traveller->at.x, traveller->at.y);
    uint32_t least = NO_PATH;
    if (judge->ticks - traveller->since < STALL_TICKS)
        return false;
    for (uint32_t tick = judge->ticks; least; tick--) {
        uint32_t left = search_reach(search, cell);
        if (tick > judge->ticks - STALL_TICKS)
            least = left < least ? left : least;
        else if (left <= least)
            return true;
        if (tick == traveller->since)
            break;
        cell -= judge->graph->offset[judge->trail[tick * judge->count + agent]];
    }
    return false;
}

static void judge_trip(struct judge *judge, struct search *search, const struct trip *trip)
{
    if (trip->ticks) {
        judge->trip_ticks += trip->ticks;
        judge->trip_steps += search_count_steps(search, trip->origin);
        return;
    }
    judge->unreachable += search_reach(search, trip->origin) == NO_PATH;
    judge->travellers[trip->agent].is_stalled = is_stalled(judge, search, trip->agent);
    judge->stalled += judge->travellers[trip->agent].is_stalled;
}

static int compare_goals(const void *left, const void *right)
{
    int32_t a = ((const struct trip *)left)->goal, b = ((const struct trip *)right)->goal;
    return (a > b) - (a < b);
}

/* Trips to one goal share a search. */
static void judge_trips(struct judge *judge, struct search *search, uint32_t *costs,
                        const struct targets *targets)
{
    if (judge->trips.count)
        qsort(judge->trips.items, judge->trips.count, sizeof(struct trip), compare_goals);
    FOR_EACH (trip, &judge->trips) {
        if (trip == judge->trips.items || trip->goal != trip[-1].goal) {
            search_begin(search, costs);
            if (trip->goal != ANY_TARGET)
                search_add_source(search, trip->goal);
            for (size_t k = 0; trip->goal == ANY_TARGET && k < targets->count; k++)
                search_add_source(search, graph_cell(judge->graph, targets->x[k], targets->y[k]));
        }
        judge_trip(judge, search, trip);
    }
}

bool judge_finish(struct judge *judge, const struct targets *targets, struct error *error)
{
    if (!judge->has_goals)
        return true;
    for (uint32_t agent = 0; agent < judge->count; agent++) {
        const struct traveller *traveller = &judge->travellers[agent];
        int32_t goal = targets->count ? ANY_TARGET : free_cell(judge->graph, traveller->goal);
        if (traveller->origin != NO_CELL && !is_at_goal(traveller, targets))
            APPEND(&judge->trips, ((struct trip){goal, traveller->origin, .agent = agent}));
    }
    struct search search;
    uint32_t *costs = malloc(picture_area(judge->graph->cells) * sizeof *costs);
    bool ready = search_create(&search, judge->graph) && costs;
    if (ready)
        judge_trips(judge, &search, costs, targets);
    search_free(&search);
    free(costs);
    return ready || fail_memory(error);
}

struct breach judge_breaches(const struct judge *judge, hm_conflicts conflicts)
{
    /* Each rule forbids one more of these than the rule before it. */
    const struct breach *sorts[] = {&judge->illegal, &judge->shared, &judge->crossed};
    struct breach first = {0};
    uint64_t count = 0;
    for (size_t k = 0; k <= conflicts && k < 3; k++) {
        if (sorts[k]->count && (!count || sorts[k]->tick < first.tick))
            first = *sorts[k];
        count += sorts[k]->count;
    }
    first.count = count;
    return first;
}
