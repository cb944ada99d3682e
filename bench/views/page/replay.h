/* Does a result's work again, to draw it. A result file may come from anyone and from long ago, so
 * this loads no plug-in, waits on no pipe, and checks that it gets what was measured. */
#ifndef VIEWS_PAGE_REPLAY_H
#define VIEWS_PAGE_REPLAY_H

#include "results/result.h"
#include "run/measure/trial.h"

/* The row's map, from the cache. NULL, with the reason, if it is gone or has changed. */
const struct map *replay_map(const struct result *row, struct input_cache *cache,
                             struct error *error);

/* Opens a trial that gives the row's answers on this machine. Close it even if this fails. */
bool replay_open(struct trial *trial, const struct result *row, struct input_cache *cache,
                 struct error *error);

/* The case, with an engine that every machine has and that needs nothing built. */
struct bench_case on_plain_library(struct bench_case work);

#endif
