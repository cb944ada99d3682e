/* Scores and times the cases of one map, which take turns. */
#pragma once

#include "model/cases.h"
#include "results/results.h"
#include "run/measure/slices.h"

struct map_plan {
    const struct cases *cases;
    const size_t *numbers; /* the places in `cases` of those to measure */
    size_t count;
    bool is_whole_job; /* there is no other map, here or in another shard */
    struct timing_rules rules;
    double done, share; /* of the whole job, for the progress bar */
    /* Gets the rows so far before any plug-in runs, and may not keep them; or NULL. */
    void (*before_plugins)(const struct results *part);
};

/* Adds rows and failures to `part`. A row's `place` is its case's number. After Ctrl-C it keeps the
 * rows that are scored, with the times that they have. Each plug-in case is named to
 * isolated_suspect() by its number while it runs. */
void measure_map(const struct map_plan *plan, struct results *part);
