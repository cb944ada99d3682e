/* Runs a batch through its kernel. An array that is in the library's format is used in place, if
 * that is safe. Any other is converted a chunk at a time, in staging buffers that stay in the
 * cache. Nothing here needs the GIL, or raises. */
#pragma once

#include "batch.h"

/* Answers `count` rows from `start` on. If the status is HM_INVALID_ROWS, every other row has been
 * answered. */
hm_status stage_run(struct batch *batch, size_t start, size_t count);

/* Converts every input into the arrays of `to`. */
void stage_copy_inputs(const struct batch *batch, void *const *to);

/* A call whose inputs are all numbers, which needs no arrays. */
struct row {
    int input_count, answer_count;
    double inputs[MAX_INPUTS], answers[MAX_ANSWERS];
};

/* Gives the answers that stage_run would, if the status is HM_OK. It spoils the inputs. */
hm_status stage_row(const struct call *call, struct row *row);
