/* Checks a job of the kind "crowd". Engines may settle conflicts in their own ways, so the moves
 * have only to keep the rules, and to follow the policy where nobody is in the way. */
#include "workloads/crowds/crowds.h"
#include "workloads/crowds/judge.h"
#include "workloads/crowds/paths.h"

enum { AGENTS_FOLLOWED = 4, ROOM_TO_BE_ALONE = 2 };

struct match {
    struct director director;
    struct cell_map cells;
    struct judge judge;
    struct search search;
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
static bool dawdles(struct match *match, size_t agent)
{
    const struct director *director = &match->director;
    const hm_job *job = director->job;
    struct search *search = &match->search;
    struct place from = match->judge.travellers[agent].at;
    int32_t cell = board_cell(&match->cells.board, from);
    int way = way_between(from, place_of(&director->crowd, agent));
    if (job->routes != HM_ROUTES_SHORTEST || (job->exclusive && !is_alone(&match->judge, agent)) ||
        way < 0 || !((search->moves[cell] | 1u << STAY) >> way & 1))
        return false;
    if (job->policy < HM_POLICY_CHASE)
        return way == STAY && search->moves[cell];
    if (job->policy == HM_POLICY_SEEK)
        search_start(search, 1, &director->goal_x[agent], &director->goal_y[agent]);
    else
        search_start(search, job->targets, job->target_x, job->target_y);
    search_reach(search, cell);
    unsigned ways = search_ways(search, cell);
    return ways ? !(ways >> way & 1) : way != STAY;
}

static bool play_match(struct checker *checker, const struct session *session, struct match *match,
                       bool first)
{
    const struct scenario *scenario = checker->scenario;
    const struct breach *breach = &match->judge.breach;
    struct batch *crowd = &match->director.crowd;
    judge_moves(&match->judge, crowd);
    for (uint32_t tick = 1; tick <= scenario->ticks; tick++) {
        director_handle_arrivals(&match->director);
        hm_batch batch = {.count = crowd->count,
                          .first_tick = tick - 1,
                          .ticks = 1,
                          .goal_x = match->director.goal_x,
                          .goal_y = match->director.goal_y};
        if (!check_call(checker, session, scenario->rows, 0, &batch, crowd, HM_OK))
            return false;
        for (size_t i = 0; first && i < crowd->count && i < AGENTS_FOLLOWED; i++)
            if (dawdles(match, i))
                return wrong(
                    checker, session, i,
                    "on tick %u nothing hindered agent %zu, and it did not follow its policy", tick,
                    i);
        judge_moves(&match->judge, crowd);
        if (breach->count)
            return wrong(checker, session, breach->agent,
                         "on tick %u agent %zu went from %d,%d to %d,%d, %s", tick, breach->agent,
                         breach->from.x, breach->from.y, breach->to.x, breach->to.y, breach->what);
    }
    return true;
}

/* Agents that an edit has buried stay out, and their answers are zeros. So are all the headings. */
bool check_crowd_rules(struct checker *checker, const struct session *session,
                       struct batch *answers, bool first)
{
    const struct scenario *scenario = checker->scenario;
    const hm_job *job = &session->job;
    struct match match = {
        .director = {.job = job, .cells = &match.cells, .renews = job->policy == HM_POLICY_SEEK}};
    struct director *director = &match.director;
    struct board *board = &match.cells.board;
    struct error error;
    answers->kind = scenario->kind;
    director->crowd = *answers;
    director->starts = arena_batch(&director->arena, scenario->kind, scenario->count);
    bool ready = board_create(board, job, canvas_picture(&scenario->map), &director->arena);
    size_t count = 0;
    for (size_t i = 0; ready && i < scenario->count; i++)
        if (board_is_free(board, start_of(scenario, i)))
            put_agent(&director->starts, count++, start_of(scenario, i));
    director->starts.count = director->crowd.count = count;
    memset(answers->answer[0], 0, scenario->count * sizeof(int32_t));
    memset(answers->answer[1], 0, scenario->count * sizeof(int32_t));
    ready = ready && cell_map_find_areas(&match.cells, &error) &&
            search_create(&match.search, board, &director->arena) &&
            director_open(director, &error) &&
            judge_open(&match.judge, board, job, count, scenario->ticks, false, &error);
    bool right =
        ready ? play_match(checker, session, &match, first) : check_stop(checker, CHECK_NO_MEMORY);
    memset(answers->answer[2], 0, scenario->count);
    judge_close(&match.judge);
    arena_free(&match.cells);
    arena_free(director);
    return right;
}
