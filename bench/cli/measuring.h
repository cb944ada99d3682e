/* What `sweep`, `agents` and `score` share: select cases, measure them, publish the results. */
#pragma once

#include "cli/publish.h"
#include "cli/selection.h"

/* --repetitions, --repetition-ms, --time-cap and --timeout; and --cache. */
extern const struct option_group timing_options, cache_options;

/* Measures cases that are selected already, and publishes the results. */
enum exit_status measure_selection(const struct invocation *invocation,
                                   const struct selection *selection, struct error *error);

/* `kind_names` is as `kinds` in struct selection_rules. */
enum exit_status measure_and_publish(const struct invocation *invocation, struct texts kind_names,
                                     struct error *error);
