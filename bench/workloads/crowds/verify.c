/* Checks agents. Engines may draw different numbers, so each move is held to what its policy
 * allows, and all the moves together to the odds that it gives each direction. */
#include <inttypes.h>

#include "workloads/common/hostile.h"
#include "workloads/crowds/agents.h"
#include "workloads/crowds/crowds.h"

#define LOG_ODDS 40.0 /* a right engine fails the odds less than once in e^40 tries */

struct watch {
    const struct classic_crowd *classic;
    /* For each direction: the moves that took it less those expected to, and the variance. */
    double excess[8], variance[8];
};

static bool starts_free(const struct scenario *scenario, size_t agent)
{
    return cell_is_free(&scenario->job, canvas_picture(&scenario->map), start_of(scenario, agent));
}

/* Puts the crowd on its starting cells, and returns the status that a call on it must give. */
static hm_status line_up(const struct scenario *scenario, size_t first, size_t count,
                         struct batch *crowd)
{
    hm_status status = HM_OK;
    for (size_t i = first; i < first + count; i++) {
        put_agent(crowd, i, start_of(scenario, i));
        if (!starts_free(scenario, i))
            status = HM_INVALID_ROWS;
    }
    return status;
}

/* The chance of each direction, and of staying. */
static void find_odds(const struct classic_crowd *classic, struct place at, int heading,
                      double *odds)
{
    const struct board *board = &classic->board;
    hm_policy policy = board->job->policy;
    int directions = board->directions;
    unsigned open = 0;
    for (int way = 0; way < directions && board_is_free(board, at); way++)
        open |= (unsigned)board_is_open(board, at, way) << way;
    if (open && policy == HM_POLICY_CHASE)
        open &= classic->ways[board_cell(board, at)];
    if (!open) {
        odds[STAY] = 1;
    } else if (policy == HM_POLICY_FIRST_FREE || policy == HM_POLICY_CHASE) {
        odds[__builtin_ctz(open)] = 1;
    } else if (policy == HM_POLICY_PERSISTENT && heading < 8 && open >> heading & 1) {
        odds[heading] = 1;
    } else if (policy == HM_POLICY_UNIFORM) {
        for (int way = 0; way < directions; way++)
            odds[way] = (open >> way & 1) / (double)__builtin_popcount(open);
    } else {
        for (int drawn = 0; drawn < directions; drawn++) {
            int way = drawn + __builtin_ctz((open | open << directions) >> drawn);
            odds[way % directions] += 1.0 / directions;
        }
    }
}

static const char *judge_move(struct watch *watch, const struct batch *before,
                              const struct batch *after, size_t agent)
{
    const struct board *board = &watch->classic->board;
    struct place from = place_of(before, agent), to = place_of(after, agent);
    int heading = ((const uint8_t *)before->answer[2])[agent], way = way_between(from, to);
    double odds[STAY + 1] = {0};
    find_odds(watch->classic, from, heading, odds);
    if (way < 0 || odds[way] == 0)
        return "the policy does not allow that";
    bool turns = board->job->policy == HM_POLICY_PERSISTENT && way != STAY;
    if (((const uint8_t *)after->answer[2])[agent] != (turns ? way : heading))
        return "its heading is wrong";
    for (int k = 0; k < 8; k++) {
        watch->excess[k] += (k == way) - odds[k];
        watch->variance[k] += odds[k] * (1 - odds[k]);
    }
    board_hold(board, from, 0);
    board_hold(board, to, 1);
    return NULL;
}

/* By Freedman's inequality. */
static bool judge_odds(struct checker *checker, const struct watch *watch)
{
    for (int way = 0; way < 8; way++) {
        double excess = watch->excess[way];
        if (excess * excess > 2 * LOG_ODDS * (watch->variance[way] + fabs(excess) / 3))
            return wrong(checker, checker->paths, NO_ROW,
                         "the direction (%d, %d) was taken %.0f times too %s for the policy's odds",
                         step_x[way], step_y[way], fabs(excess), excess > 0 ? "often" : "seldom");
    }
    return true;
}

static bool watch_crowd(struct checker *checker, const struct session *tested,
                        const struct session *classic)
{
    if (tested->job.agents) {
        checker->compared += checker->scenario->count;
        return check_crowd_rules(checker, tested, &checker->first, true);
    }
    struct watch watch = {.classic = crowd_of(classic->state)};
    const struct scenario *scenario = checker->scenario;
    struct batch *before = &checker->reference, *after = &checker->first;
    hm_status status = line_up(scenario, 0, scenario->count, after);
    if (!board_hold_all(&watch.classic->board, scenario->count, after->answer[0], after->answer[1],
                        1)) /* shrinking has moved two strays onto one cell */
        return check_stop(checker, CHECK_UNSUPPORTED);
    for (uint32_t tick = 0; tick < scenario->ticks; tick++) {
        for (size_t c = 0; c < scenario->kind->answer_count; c++)
            memcpy(before->answer[c], after->answer[c], 4 * scenario->count);
        hm_batch batch = {.count = scenario->count, .first = scenario->first_agent, .ticks = 1};
        batch.first_tick = scenario->first_tick + tick;
        if (!check_call(checker, tested, scenario->rows, 0, &batch, after, status))
            return false;
        for (size_t i = 0; i < scenario->count; i++) {
            struct place from = place_of(before, i), to = place_of(after, i);
            const char *fault = judge_move(&watch, before, after, i);
            if (fault)
                return wrong(checker, tested, i,
                             "on tick %u agent %zu went from %d,%d to %d,%d, and %s", tick + 1, i,
                             from.x, from.y, to.x, to.y, fault);
        }
    }
    checker->compared += scenario->count;
    return judge_odds(checker, &watch);
}

/* Takes the scenario's ticks in groups, and unless agents are exclusive, the crowd in pieces. */
static bool walk_agents(struct checker *checker, const struct session *session, struct batch *crowd)
{
    const struct scenario *scenario = checker->scenario;
    if (session->job.agents)
        return check_crowd_rules(checker, session, crowd, false);
    bool split = !scenario->job.exclusive && one_in(&checker->random, 2);
    for (size_t first = 0, count; first < scenario->count; first += count) {
        count = split ? piece_length(checker, scenario->count - first) : scenario->count;
        hm_status status = line_up(scenario, first, count, crowd);
        hm_batch batch = {.count = count, .first = scenario->first_agent};
        for (uint32_t tick = 0; tick < scenario->ticks; tick += batch.ticks) {
            uint32_t left = scenario->ticks - tick;
            batch.first_tick = scenario->first_tick + tick;
            batch.ticks =
                left - (one_in(&checker->random, 2) ? random_below(&checker->random, left) : 0);
            if (!check_call(checker, session, scenario->rows, first, &batch, crowd, status))
                return false;
        }
    }
    return true;
}

/* Drops agents that are not on a free cell, as `run agents` would refuse to replay them. */
static bool drop_strays(struct scenario *scenario)
{
    size_t before = scenario->count;
    scenario->count = 0;
    for (size_t i = 0; i < before; i++)
        if (starts_free(scenario, i))
            scenario->rows[scenario->count++] = scenario->rows[i];
    return scenario->count < before;
}

static void write_options(const struct scenario *scenario, FILE *out)
{
    const hm_job *job = &scenario->job;
    fprintf(out, " --policy %s --directions %d --corners %s --cell %d --ticks %u --seed %" PRIu64,
            field_choice(&policy_setting.field,
                         job->policy == HM_POLICY_SEEK ? POLICY_SEEK : (int)job->policy),
            job->directions, job->corners == HM_CORNERS_BLOCK ? "block" : "allow", job->cell,
            scenario->ticks, job->seed);
    if (job->clearance > 0)
        fprintf(out, " --clearance %g --outside %s", job->clearance,
                job->outside == HM_SOLID ? "solid" : "free");
    for (size_t k = 0; k < job->targets; k++)
        fprintf(out, " --target %d,%d", scenario->target_x[k], scenario->target_y[k]);
    if (job->routes != HM_ROUTES_SHORTEST)
        fprintf(out, " --routes %s", field_choice(&routes_setting.field, (int)job->routes));
    fprintf(out, " --conflicts %s --trace - --input",
            field_choice(&conflicts_setting.field, CONFLICTS_OF(job->conflicts)));
}

const struct workload_checks crowd_checks = {.draw = hostile_rows,
                                             .check = watch_crowd,
                                             .answer = walk_agents,
                                             .drop_refused_rows = drop_strays,
                                             .command = "run",
                                             .write_options = write_options};
