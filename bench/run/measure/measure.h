/* Times and scores a list of cases. */
#pragma once

#include "results/result.h"
#include "run/cases.h"

struct timing_rules {
    int repetitions;      /* with 0, cases are scored and not timed */
    double repetition_ms; /* each answers whole batches for about this long */
};

/* Adds a row for each case to `results`, which must have its run. The cases of one map take turns,
 * in a new order for each repetition, so that a noisy minute falls on all alike. A case that fails
 * is reported on standard error and added to the results' failures, and the others go on. */
void measure_cases(const struct cases *cases, const struct timing_rules *rules,
                   struct results *results);
