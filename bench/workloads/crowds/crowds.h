/* The workload of agents that walk a grid: its parts, which workload.c puts together. */
#pragma once

#include "engines/checker/check.h"
#include "engines/engine.h"
#include "engines/trial.h"
#include "model/illustration.h"
#include "workloads/kinds.h"

/* A crowd that is timed goes back to its starts after about this many ticks. */
#define CROWD_ROUND 256

/* Chasers are followed for this many ticks, to see which of them stall. */
#define CROWD_HORIZON 1000

enum crowd_metric { AGENT_COUNT, STEPS_PER_SECOND, VISITED, STALLED, CROWD_METRIC_COUNT };

extern const struct metric crowd_metrics[CROWD_METRIC_COUNT];
extern const struct setting_use crowd_settings[];
extern const struct setting policy_setting, directions_setting, agents_setting, clearance_setting;
extern const struct workload_checks crowd_checks;
extern const struct engine_part grid_part, board_part;

/* "first-free", "random", "persistent", "uniform" or "chase"; NULL past the last. */
const char *policy_name(int policy);

/* The kind's calls into the library. */
hm_status grid_step(const struct library *library, hm_batch *batch);
hm_status grid_copy_steps(struct library *library, hm_batch *batch);

/* Sets each agent's heading to the way that the flow leads from its cell, as hm_flow_read does. */
hm_status grid_read_flow(const struct library *library, const struct batch *crowd);

/* Brings the agents in the trial's batch to a tick: their starts for 0, and else a step on from the
 * tick before. */
bool crowd_go_to(struct trial *trial, uint64_t tick, struct error *error);

/* Whether an agent may stand on the cell. */
bool scenario_cell_is_free(const struct scenario *scenario, int32_t x, int32_t y);

/* As in struct kind and struct workload. */
void crowd_draw_hostile(struct hostile *source);
bool crowd_score(struct trial *trial, double seconds, struct error *error);
