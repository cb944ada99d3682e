/* The settings of crowds, and when each plays a part. */
#include "workloads/crowds/crowds.h"

enum { USUAL_AGENTS = 16384 };

/* A clearance of 0 plays no part, so stored cases of agents do not have to name it. */
static bool has_clearance(const struct bench_case *work)
{
    return work->clearance.value > 0;
}

static bool has_diagonals(const struct bench_case *work)
{
    return work->directions;
}

static bool chases(const struct bench_case *work)
{
    return work->policy == HM_POLICY_CHASE;
}

static bool is_live(const struct bench_case *work)
{
    return !work->recorded;
}

/* Agents that seek may be the first rows of a file. */
static bool counts_agents(const struct bench_case *work)
{
    return !work->input || (case_seeks(work) && work->agents);
}

static bool names_conflicts(const struct bench_case *work)
{
    return work->conflicts != CONFLICTS_AUTO;
}

static bool has_horizon(const struct bench_case *work)
{
    return case_has_goals(work) && (case_is_played(work) || work->horizon);
}

static bool has_ticks(const struct bench_case *work)
{
    return !case_is_played(work) || !work->horizon;
}

static bool is_advised_on(const struct bench_case *work)
{
    return case_is_played(work) && !work->recorded;
}

hm_conflicts case_conflicts(const struct bench_case *work)
{
    if (work->conflicts != CONFLICTS_AUTO)
        return (hm_conflicts)(work->conflicts - CONFLICTS_OF(0));
    if (work->exclusive)
        return HM_CONFLICTS_WAIT;
    return case_seeks(work) || work->recorded ? HM_CONFLICTS_YIELD : HM_CONFLICTS_PASS;
}

const char *conflict_option(const struct bench_case *work)
{
    if (work->exclusive)
        return "--exclusive";
    return case_conflicts(work) == HM_CONFLICTS_WAIT ? "--conflicts wait" : "--conflicts yield";
}

/* A played crowd always names its conflict rule. Others keep the option that they were given. */
bool crowd_settle(struct bench_case *work, struct error *error)
{
    hm_conflicts conflicts = case_conflicts(work);
    if (work->exclusive && conflicts != HM_CONFLICTS_WAIT)
        return fail(error, "--exclusive is --conflicts wait, so give only one of them");
    if (!work->plugin && work->backend == BACKEND_PLAIN && !case_seeks(work) &&
        conflicts != HM_CONFLICTS_YIELD)
        return fail(error,
                    "for agents, the backend plain has only --policy seek and --conflicts yield");
    if (!work->plugin && !case_is_library(work) && case_has_goals(work) &&
        work->routes != HM_ROUTES_SHORTEST)
        return fail(error, "classic and plain have only --routes shortest");
    if (case_is_played(work)) {
        work->conflicts = CONFLICTS_OF(conflicts);
        work->exclusive = false;
    } else if (work->exclusive) {
        work->conflicts = CONFLICTS_AUTO;
    }
    if (!work->input && !work->agents)
        work->agents = USUAL_AGENTS;
    return true;
}

/* clang-format off */
const struct setting policy_setting = {
    SETTING("policy", FIELD_CHOICE, policy, NULL, "how an agent chooses its move", CROWD_SETTINGS, PART_METHOD),
    .field.choices = CHOICES("first-free", "random", "persistent", "uniform", "chase", "seek"),
    .usual = "random", .lists = true, .always_named = true, .unlabelled = true, .in_row = true};
const struct setting directions_setting = {
    SETTING("directions", FIELD_CHOICE, directions, NULL, "neighbours that an agent can move to", CROWD_SETTINGS, PART_METHOD),
    .field.choices = CHOICES("4", "8"), .lists = true, .always_named = true, .in_row = true};
const struct setting agents_setting = {
    SETTING("agents", FIELD_INTEGER, agents, "N", "agents: 16384 on random free cells, or with seek, the first rows of --input", CROWD_SETTINGS, PART_METHOD),
    LIMITS(1, BATCH_MAX_ROWS), .lists = true, .always_named = true};
const struct setting clearance_setting = {
    SETTING("clearance", FIELD_LENGTH, clearance, "PX", "also block each cell at whose centre a circle of this radius hits", CROWD_SETTINGS, PART_ROWS),
    LIMITS(0, HM_MAX_REACH), .usual = "0", .lists = true};
const struct setting conflicts_setting = {
    SETTING("conflicts", FIELD_CHOICE, conflicts, NULL, "what agents do when they meet; auto is yield for seek, and else pass", CROWD_SETTINGS, PART_METHOD),
    .field.choices = CHOICES("auto", "pass", "wait", "yield"), .lists = true, .in_row = true};
const struct setting routes_setting = {
    SETTING("routes", FIELD_CHOICE, routes, NULL, "what seek and chase count as the best way", CROWD_SETTINGS, PART_METHOD),
    .field.choices = CHOICES("shortest", "lanes", "traffic"), .lists = true, .in_row = true};
const struct setting budget_ms_setting = {
    SETTING("budget-ms", FIELD_REAL, budget_ms, "MS", "what a tick may take, in place of 16.7; the status is 1 if no crowd fits it", TIME_SETTINGS, PART_BUDGET),
    LIMITS(1e-6, 60000)};

const struct setting_use crowd_settings[] = {
    {&policy_setting, is_live},
    {&outside_setting, has_clearance},
    {&directions_setting, NULL},
    {&agents_setting, counts_agents},
    {&conflicts_setting, names_conflicts},
    {&routes_setting, case_has_goals},
    {OWN(SETTING("replan", FIELD_INTEGER, replan, "N", "a chased target runs, and the paths follow it every N ticks; with 0 it stands", CROWD_SETTINGS, PART_METHOD),
         LIMITS(0, INT32_MAX), .lists = true, .in_row = true), chases},
    {OWN(SETTING("goals", FIELD_INTEGER, goals, "N", "draw goals from only so many places, as for teams; 0 is anywhere", CROWD_SETTINGS, PART_ROWS),
         LIMITS(0, BATCH_MAX_ROWS), .lists = true), case_seeks},
    {OWN(SETTING("arrival", FIELD_CHOICE, arrival, NULL, "what an agent does at its goal; auto is stay for a file's goals, and else renew", CROWD_SETTINGS, PART_QUESTION),
         .field.choices = CHOICES("auto", "renew", "stay"), .lists = true), case_seeks},
    {OWN(SETTING("horizon", FIELD_INTEGER, horizon, "N", "ticks over which agents that seek or chase are judged; 0 means --ticks", CROWD_SETTINGS, PART_QUESTION),
         LIMITS(0, 1 << 24), .usual = "1000", .in_title = true), has_horizon},
    {OWN(SETTING("corners", FIELD_CHOICE, corners, NULL, "whether a diagonal move may cut a corner", CROWD_SETTINGS, PART_METHOD),
         .field.choices = CHOICES("allow", "block")), has_diagonals},
    {OWN(SETTING("cell", FIELD_INTEGER, cell, "N", "a cell's side in pixels", CROWD_SETTINGS, PART_ROWS),
         LIMITS(1, HM_MAX_SIDE), .usual = "1"), NULL},
    {&clearance_setting, has_clearance},
    {OWN(SETTING("ticks", FIELD_INTEGER, ticks, "N", "ticks that the crowd takes in one call", CROWD_SETTINGS, PART_QUESTION),
         LIMITS(0, INT32_MAX), .usual = "64", .lists = true, .in_title = true), has_ticks},
    {OWN(SETTING("exclusive", FIELD_FLAG, exclusive, NULL, "the same as --conflicts wait", CROWD_SETTINGS, PART_ROWS)), NULL},
    {OWN(SETTING("target", FIELD_CELLS, targets, "X,Y", "a cell to chase, in place of the middle of the largest open area", CROWD_SETTINGS, PART_METHOD),
         .joined_by = " "), chases},
    {&input_setting, NULL},
    {&radius_setting, case_edits},
    {&seed_setting, NULL},
    {&budget_ms_setting, is_advised_on},
    {0},
};
/* clang-format on */
