/* Runs a batch through its kernel. An array that is as the library wants it is used where it lies,
 * if that is safe. Any other goes a chunk at a time through memory that stays in the cache. Nothing
 * here needs the GIL, or raises. */
#pragma once

#include "fault.h"

/* Answers `count` rows from `start` on. If the status is HM_INVALID_ROWS, every other row has been
 * answered. */
hm_status stage_run(const struct batch *batch, const struct job *job, size_t start, size_t count,
                    struct fault *fault);

/* Converts `count` rows of every input, from `first` on, into the arrays of `to`. */
void stage_copy_inputs(const struct batch *batch, size_t first, size_t count, void *const *to);
