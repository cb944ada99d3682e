/* The one case of a command whose arguments are KIND [FILE]. */
#pragma once

#include "cli/command.h"
#include "input/text/rows.h"

#define NO_QUERIES "agents take no queries; see `hitmask run agents --trace FILE`"

/* `generate` and `score` take one list of options, and each leaves the other's alone. */
#define ROUND_TRIP_OPTIONS                                                                   \
    .takes = QUESTION_SETTINGS | ROW_SETTINGS | BUDGET_SETTINGS | CROWD_SETTINGS,            \
    .except = CHOICES("batches", "policy", "agents", "routes", "replan", "goals", "arrival", \
                      "horizon", "ticks", "exclusive", "target"),                            \
    .groups = {&publish_options}

/* Its input is FILE, --input or else standard input. It is settled, and of a kind that has rows. */
bool file_case(const struct invocation *invocation, bool recorded, struct bench_case *work,
               struct error *error);

/* If the rows' columns are named as in metres, and the user gave a map and no units, the case
 * becomes what it would be with --units world. */
bool file_case_set_units(const struct invocation *invocation, const struct rows *rows,
                         struct bench_case *work, struct error *error);
