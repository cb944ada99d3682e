/* Times and scores a list of cases, one map at a time. */
#pragma once

#include "model/cases.h"
#include "results/results.h"
#include "run/measure/slices.h"

/* Adds a row for each case to `results`, which must have its run. A case that fails, or whose
 * plug-in crashes or hangs, is reported on standard error and added to the results' failures, and
 * the others go on. Ctrl-C ends it early, with the rows so far. */
void measure_cases(const struct cases *cases, const struct timing_rules *rules,
                   struct results *results);
