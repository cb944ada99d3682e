/* A crowd as a careful programmer writes it from the paper: PIBT (Okumura et al., Artificial
 * Intelligence, 2022), with a sort each tick and a table of costs for each goal. It has shortest
 * routes only, and no rule for dead ends. */
#pragma once

#include "workloads/crowds/board.h"

struct pibt;

/* The job and the board must outlive it. Destroy it even if this fails. */
hm_status pibt_create(const hm_job *job, const struct board *board, struct pibt **made);
void pibt_destroy(struct pibt *pibt);

/* The bytes that it takes for a job on so many cells. */
uint64_t pibt_memory(const hm_job *job, size_t cells);

/* Has the next tick follow the job's targets, and with `edited`, the board's cells too. */
void pibt_outdate(struct pibt *pibt, bool edited);

/* Takes the tick that follows `tick`. `wishes` is NULL for seek and chase. For other policies it
 * has each agent's direction or STAY, and gets the moves that were made. */
hm_status pibt_step(struct pibt *pibt, const hm_batch *batch, uint64_t tick, uint8_t *wishes);
