/* Random crowds for `verify`, which favour edge cases. */
#include "workloads/common/hostile.h"
#include "workloads/crowds/crowds.h"

enum { MOST_CROWD_CELLS = 100000, MOST_CROWD_WORK = 1000000 /* agents times cells */ };

static bool draw_free_cell(const struct scenario *scenario, struct random *random, struct place *at)
{
    int32_t cell = scenario->job.cell;
    for (int tries = 0; tries < 20; tries++) {
        at->x = whole_between(random, 0, (scenario->map.width - 1) / cell);
        at->y = whole_between(random, 0, (scenario->map.height - 1) / cell);
        if (cell_is_free(&scenario->job, canvas_picture(&scenario->map), *at))
            return true;
    }
    return false;
}

static void draw_starts(struct scenario *scenario, struct random *random)
{
    static const float strays[] = {-1, -1, 32768, 65536, -65536, 0x1p30f, -0x1p31f, 0, 1, 2};
    struct canvas taken = canvas_create(scenario->map.width, scenario->map.height);
    bool has_strays = one_in(random, 6) && !scenario->job.agents;
    size_t wanted = scenario->count;
    for (scenario->count = 0; wanted > 0; wanted--) {
        struct place at;
        bool is_free = draw_free_cell(scenario, random, &at);
        if (has_strays && one_in(random, 16)) {
            int32_t *coordinate = one_in(random, 2) ? &at.x : &at.y;
            *coordinate = (int32_t)ONE_OF(random, strays);
        }
        bool on_map = at.x >= 0 && at.y >= 0 && at.x < taken.width && at.y < taken.height;
        bool is_shared = on_map && !canvas_fill(&taken, (hm_box){at.x, at.y, 1, 1}, 1);
        if ((is_free || has_strays) && !(is_shared && scenario->job.exclusive))
            scenario->rows[scenario->count++] = (struct row){{(float)at.x, (float)at.y}};
    }
    free(taken.pixels);
}

/* Makes it a job of the kind "crowd", small enough for each agent to have its own goal. */
static void draw_crowd(struct scenario *scenario, struct random *random)
{
    hm_job *job = &scenario->job;
    job->policy = one_in(random, 2) ? HM_POLICY_SEEK : job->policy;
    job->conflicts = HM_CONFLICTS_YIELD;
    if (job->policy >= HM_POLICY_CHASE && one_in(random, 2))
        job->routes = one_in(random, 2) ? HM_ROUTES_LANES : HM_ROUTES_TRAFFIC;
    if ((job->policy == HM_POLICY_SEEK || job->routes != HM_ROUTES_SHORTEST) && one_in(random, 3))
        job->conflicts = one_in(random, 2) ? HM_CONFLICTS_WAIT : HM_CONFLICTS_PASS;
    job_choose_kind(job);
    size_t most = MOST_CROWD_WORK / canvas_area(&scenario->map);
    scenario->count = scenario->count < most ? scenario->count : most;
    job->agents = job->goals = scenario->count + 1;
}

void crowd_draw_hostile(struct hostile *source)
{
    struct scenario *scenario = source->scenario;
    struct random *random = source->random;
    hm_job *job = &scenario->job;
    job->policy = (hm_policy)random_below(random, HM_POLICY_CHASE + 1);
    job->cell = one_in(random, 3) ? whole_between(random, 2, one_in(random, 8) ? 70 : 5) : 1;
    /* In quarters, so that no rounding can decide which cells have room. */
    if (one_in(random, 3) && canvas_area(&scenario->map) < 200000)
        job->clearance = (float)whole_between(random, 1, one_in(random, 4) ? 40 : 12) / 4;
    job->directions = one_in(random, 3) ? 4 : 8;
    job->corners = one_in(random, 2) ? HM_CORNERS_BLOCK : HM_CORNERS_ALLOW;
    job->exclusive = one_in(random, 4);
    job->seed = random_bits(random) >> 33;
    scenario->ticks = (uint32_t)whole_between(random, 1, one_in(random, 8) ? 100 : 12);
    if (one_in(random, 3)) {
        scenario->first_tick = ((uint64_t)random_below(random, 3) << 32) + UINT32_MAX - 5;
        scenario->first_agent = random_below(random, 1 << 23);
    }
    job->conflicts = job->exclusive ? HM_CONFLICTS_WAIT : HM_CONFLICTS_PASS;
    if (canvas_area(&scenario->map) <= MOST_CROWD_CELLS && one_in(random, 2))
        draw_crowd(scenario, random);
    bool chases = job->policy == HM_POLICY_CHASE;
    for (int32_t n = chases ? whole_between(random, 1, SCENARIO_MAX_TARGETS) : 0; n > 0; n--) {
        struct place at;
        if (!draw_free_cell(scenario, random, &at))
            continue;
        scenario->target_x[job->targets] = at.x;
        scenario->target_y[job->targets++] = at.y;
    }
    draw_starts(scenario, random);
}
