/* The workload of agents that walk a grid: its parts, which workload.c puts together. */
#pragma once

#include "engines/checker/check.h"
#include "engines/engine.h"
#include "engines/trial.h"
#include "model/cases.h"
#include "model/illustration.h"
#include "workloads/crowds/board.h"
#include "workloads/kinds.h"

/* A crowd that is not played goes back to its starts after about this many ticks. */
#define CROWD_ROUND 256

/* The `policy` setting is an hm_policy up to chase, and then this. */
#define POLICY_SEEK (HM_POLICY_CHASE + 1)

/* The `conflicts` setting is this, or one of the values of hm_conflicts. */
#define CONFLICTS_AUTO 0
#define CONFLICTS_OF(conflicts) ((int)(conflicts) + 1)

enum arrival { ARRIVAL_AUTO, ARRIVAL_RENEW, ARRIVAL_STAY };

enum crowd_metric {
    AGENT_COUNT,
    STEPS_PER_SECOND,
    MS_PER_TICK,
    ARRIVALS,
    DETOUR,
    STALLED,
    STANDING,
    VISITED,
    COLLISIONS,
    UNREACHABLE,
    BREACHES,
    CROWD_METRIC_COUNT
};

extern const struct metric crowd_metrics[CROWD_METRIC_COUNT];
extern const struct setting_use crowd_settings[];
extern const struct setting policy_setting, directions_setting, agents_setting, clearance_setting,
    conflicts_setting, routes_setting, budget_ms_setting;
extern const struct workload_checks crowd_checks;
extern const struct growth crowd_growth;
extern const struct engine_part grid_part;

static inline bool case_seeks(const struct bench_case *work)
{
    return work->policy == POLICY_SEEK;
}

static inline bool case_has_goals(const struct bench_case *work)
{
    return case_seeks(work) || work->policy == HM_POLICY_CHASE;
}

/* A crowd is *played* if something happens between its ticks (see director.h). The engine then
 * takes one tick a call, and what is timed is the whole horizon, from the start. */
static inline bool case_is_played(const struct bench_case *work)
{
    return case_seeks(work) || (work->policy == HM_POLICY_CHASE && work->replan) || work->recorded;
}

/* The rule that holds, whichever of --conflicts, --exclusive and the policy sets it. */
hm_conflicts case_conflicts(const struct bench_case *work);

/* "--exclusive" or "--conflicts yield", for messages. */
const char *conflict_option(const struct bench_case *work);

/* Makes it a job of the kind "crowd", for one agent, if its settings call for that. */
void job_choose_kind(hm_job *job);

/* Sets the `agents` and `goals` of such a job, and refuses goals past the memory limit. Agents that
 * ignore each other get the case's threads. */
bool crowd_size_job(struct session *session, const struct bench_case *work,
                    struct input_cache *cache, struct error *error);

/* The kind's calls into the library. */
hm_status grid_step(const struct library *library, hm_batch *batch);
hm_status grid_copy_steps(struct library *library, hm_batch *batch);

/* The bytes that the library's crowd would take for a job of the kind "crowd". */
uint64_t grid_crowd_memory(const hm_job *job);

static inline struct place start_of(const struct scenario *scenario, size_t agent)
{
    const float *row = scenario->rows[agent].value;
    return (struct place){(int32_t)row[0], (int32_t)row[1]};
}

/* For `verify`: plays the scenario's job of the kind "crowd", and holds each tick to the rules. The
 * `first` path is also held to the policy. */
bool check_crowd_rules(struct checker *checker, const struct session *session,
                       struct batch *answers, bool first);

/* As in struct kind and struct workload. */
void crowd_draw_hostile(struct hostile *source);
bool crowd_settle(struct bench_case *work, struct error *error);
void crowd_plan(struct cases *cases, const struct grid *given);
bool crowd_score(struct trial *trial, double seconds, struct error *error);
const char *crowd_fault(const struct result *row);
void crowd_illustrate(struct illustration *illustration, const struct map *map,
                      struct trial *trial);
