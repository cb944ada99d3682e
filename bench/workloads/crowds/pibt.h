/* A crowd as a careful programmer writes it from the paper: PIBT (Okumura et al., Artificial
 * Intelligence, 2022), with a sort each tick and a table of 32-bit costs for each goal. It has
 * shortest routes only, and no rule for dead ends. */
#pragma once

#include "workloads/crowds/paths.h"

/* For the job of the search's board. NULL if there is no memory. */
struct pibt *pibt_create(struct search *search, struct arena *arena);

/* Finds the paths to the job's targets. */
void pibt_aim(struct pibt *pibt);

/* Takes the tick that follows `tick`. `wishes` is NULL for seek and chase. For other policies it
 * has each agent's direction or STAY, and gets the moves that were made. */
hm_status pibt_step(struct pibt *pibt, const hm_batch *batch, uint64_t tick, uint8_t *wishes);
