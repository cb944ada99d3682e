/* The settings of crowds, and when each plays a part. */
#include "workloads/common/generate.h"
#include "workloads/crowds/crowds.h"

const char *policy_name(int policy)
{
    static const char *const names[] = {"first-free", "random", "persistent", "uniform", "chase"};
    return (size_t)policy < sizeof names / sizeof *names ? names[policy] : NULL;
}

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

/* clang-format off */
const struct setting policy_setting = {
    SETTING("policy", FIELD_CHOICE, policy, NULL, "how an agent chooses its move", CROWD_SETTINGS, PART_METHOD),
    .field.choice = policy_name, .usual = "random", .lists = true, .always_named = true, .unlabelled = true, .in_row = true};
const struct setting directions_setting = {
    SETTING("directions", FIELD_CHOICE, directions, NULL, "neighbours that an agent can move to", CROWD_SETTINGS, PART_METHOD),
    .field.choices = CHOICES("4", "8"), .lists = true, .always_named = true, .in_row = true};
const struct setting agents_setting = {
    SETTING("agents", FIELD_INTEGER, agents, "N", "agents, started on random free cells", CROWD_SETTINGS, PART_METHOD),
    LIMITS(1, BATCH_MAX_ROWS), .usual = "16384", .lists = true, .always_named = true};
const struct setting clearance_setting = {
    SETTING("clearance", FIELD_LENGTH, clearance, "PX", "also block each cell at whose centre a circle of this radius hits", CROWD_SETTINGS, PART_ROWS),
    LIMITS(0, HM_MAX_REACH), .usual = "0", .lists = true};

const struct setting_use crowd_settings[] = {
    {&policy_setting, NULL},
    {&outside_setting, has_clearance},
    {&directions_setting, NULL},
    {&agents_setting, draws_rows},
    {OWN(SETTING("corners", FIELD_CHOICE, corners, NULL, "whether a diagonal move may cut a corner", CROWD_SETTINGS, PART_METHOD),
         .field.choices = CHOICES("allow", "block")), has_diagonals},
    {OWN(SETTING("cell", FIELD_INTEGER, cell, "N", "a cell's side in pixels", CROWD_SETTINGS, PART_ROWS),
         LIMITS(1, HM_MAX_SIDE), .usual = "1"), NULL},
    {&clearance_setting, has_clearance},
    {OWN(SETTING("ticks", FIELD_INTEGER, ticks, "N", "ticks that the crowd takes in one call", CROWD_SETTINGS, PART_QUESTION),
         LIMITS(0, INT32_MAX), .usual = "64", .lists = true, .in_title = true), NULL},
    {OWN(SETTING("exclusive", FIELD_FLAG, exclusive, NULL, "allow one agent a cell", CROWD_SETTINGS, PART_ROWS)), NULL},
    {OWN(SETTING("target", FIELD_CELLS, targets, "X,Y", "a cell to chase, in place of the middle of the largest open area", CROWD_SETTINGS, PART_METHOD),
         .repeats = true), chases},
    {&input_setting, NULL},
    {&radius_setting, case_edits},
    {&seed_setting, NULL},
    {0},
};
/* clang-format on */
