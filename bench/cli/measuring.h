/* What `sweep` and `agents` share: select cases, measure them, publish the results. */
#pragma once

#include "cli/publish.h"
#include "cli/selection.h"

/* --repetitions and --repetition-ms. */
extern const struct option_group timing_options;

/* `kind_names` is as `kinds` in struct selection_rules. */
enum exit_status measure_and_publish(const struct invocation *invocation, struct texts kind_names,
                                     struct error *error);
