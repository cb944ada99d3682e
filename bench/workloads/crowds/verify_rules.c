/* Checks a job of the kind "crowd". Engines may settle conflicts in their own ways, so the moves
 * have only to keep the rules, and to follow the policy where nobody is in the way. */
#include <stdlib.h>
#include <string.h>

#include "workloads/crowds/crowds.h"
#include "workloads/crowds/director.h"
#include "workloads/crowds/judge.h"

enum { AGENTS_FOLLOWED = 4, ROOM_TO_BE_ALONE = 2 };

struct match {
    struct board board;
    struct layout layout;
    struct batch starts;
    struct director director;
    struct judge judge;
    struct search search;
    uint32_t *costs;
};

static bool is_alone(const struct judge *judge, size_t agent)
{
    struct place at = judge->travellers[agent].at;
    size_t near = 0;
    for (size_t k = 0; k < judge->count; k++)
        near += abs(judge->travellers[k].at.x - at.x) <= ROOM_TO_BE_ALONE &&
                abs(judge->travellers[k].at.y - at.y) <= ROOM_TO_BE_ALONE;
    return near == 1;
}

/* Whether an agent that nobody hinders failed to take a shortest path, or with no goal, to move. */
static bool dawdles(struct match *match, const hm_job *job, size_t agent, struct place to)
{
    const struct graph *graph = &match->layout.graph;
    const struct traveller *traveller = &match->judge.travellers[agent];
    int32_t cell = graph_cell(graph, traveller->at.x, traveller->at.y);
    int way = way_between(traveller->at.x, traveller->at.y, to.x, to.y);
    if (job->routes != HM_ROUTES_SHORTEST || (job->exclusive && !is_alone(&match->judge, agent)) ||
        way < 0 || !((graph->moves[cell] | 1u << STAY) >> way & 1))
        return false;
    if (job->policy < HM_POLICY_CHASE)
        return way == STAY && graph->moves[cell];
    search_begin(&match->search, match->costs);
    if (job->policy == HM_POLICY_SEEK)
        search_add_source(&match->search, graph_cell(graph, traveller->goal.x, traveller->goal.y));
    for (size_t k = 0; k < job->targets; k++)
        search_add_target(&match->search, &match->board, job->target_x[k], job->target_y[k]);
    uint64_t before = search_reach(&match->search, cell);
    uint64_t after = search_reach(&match->search, cell + graph->offset[way]);
    /* The costs are right only to one part in 20,000. */
    return before == 0 || before == NO_PATH ? way != STAY
                                            : after + step_cost[way] > before + before / 10000 + 1;
}

static enum check_result play_match(struct checker *checker, const struct session *session,
                                    struct match *match, struct batch *crowd, bool first)
{
    const struct scenario *scenario = checker->scenario;
    struct snapshot now = {crowd->answer[0], crowd->answer[1], match->director.goal_x,
                           .goal_y = match->director.goal_y};
    director_start(&match->director, crowd);
    for (uint32_t tick = 0; tick <= scenario->ticks; tick++) {
        hm_batch batch = {.count = crowd->count,
                          .first_tick = tick - 1,
                          .ticks = 1,
                          .goal_x = now.goal_x,
                          .goal_y = now.goal_y};
        enum check_result outcome =
            tick ? check_call(checker, session, scenario->rows, 0, &batch, crowd, HM_OK)
                 : CHECK_RIGHT;
        if (outcome != CHECK_RIGHT)
            return outcome;
        for (size_t i = 0; first && tick && i < crowd->count && i < AGENTS_FOLLOWED; i++)
            if (dawdles(match, &session->job, i, place_of(crowd, i)))
                return wrong(
                    checker, session, i,
                    "on tick %u nothing hindered agent %zu, and it did not follow its policy", tick,
                    i);
        judge_moves(&match->judge, &now);
        struct breach breach = judge_breaches(&match->judge, session->job.conflicts);
        if (breach.count)
            return wrong(checker, session, breach.agent,
                         "on tick %u agent %zu went from %d,%d to %d,%d, %s", tick, breach.agent,
                         breach.from.x, breach.from.y, breach.to.x, breach.to.y, breach.what);
        director_handle_arrivals(&match->director, crowd);
        judge_new_trips(&match->judge, &now);
    }
    return CHECK_RIGHT;
}

/* Agents that an edit has buried stay out, and their answers are zeros. So are all the headings. */
enum check_result check_crowd_rules(struct checker *checker, const struct session *session,
                                    struct batch *answers, bool first)
{
    const struct scenario *scenario = checker->scenario;
    const hm_job *job = &session->job;
    struct match match = {0};
    struct error error;
    struct batch crowd = *answers;
    struct director_rules rules = {job->seed, job->exclusive, job->policy == HM_POLICY_SEEK,
                                   .renews = true};
    hm_job walls = {.cell = job->cell,
                    .directions = job->directions,
                    .corners = job->corners,
                    .clearance = job->clearance,
                    .outside = job->outside};
    bool ready = batch_create(&match.starts, scenario->kind, scenario->count, &error) &&
                 board_build(&match.board, &walls, canvas_picture(&scenario->map)) == HM_OK;
    crowd.kind = answers->kind = scenario->kind;
    crowd.count = 0;
    for (size_t i = 0; ready && i < scenario->count; i++) {
        struct place start = {(int32_t)scenario->rows[i].value[0],
                              (int32_t)scenario->rows[i].value[1]};
        if (board_is_free(&match.board, start.x, start.y))
            put_agent(&match.starts, crowd.count++, start);
    }
    match.starts.count = crowd.count;
    ready = ready && layout_create(&match.layout, board_picture(&match.board), job, &error) &&
            director_open(&match.director, rules, &match.layout, &match.starts, job, &error) &&
            judge_open(&match.judge, &match.layout.graph, crowd.count, scenario->ticks, rules.seeks,
                       &error) &&
            search_create(&match.search, &match.layout.graph) &&
            (match.costs = malloc(board_cells(&match.board) * sizeof *match.costs));
    memset(crowd.answer[0], 0, scenario->count * sizeof(int32_t));
    memset(crowd.answer[1], 0, scenario->count * sizeof(int32_t));
    enum check_result outcome =
        ready ? play_match(checker, session, &match, &crowd, first) : CHECK_NO_MEMORY;
    memset(crowd.answer[2], 0, scenario->count);
    free(match.costs);
    search_free(&match.search);
    judge_close(&match.judge);
    director_close(&match.director);
    layout_free(&match.layout);
    board_free(&match.board);
    batch_free(&match.starts);
    return outcome;
}
