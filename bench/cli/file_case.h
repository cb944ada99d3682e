/* The one case of a command whose arguments are KIND [FILE]. */
#pragma once

#include "cli/command.h"
#include "input/text/rows.h"

/* Its input is FILE, --input or else standard input. It is settled, and of a kind that has rows. */
bool file_case(const struct invocation *invocation, bool recorded, struct bench_case *work,
               struct error *error);

/* If the rows' columns are named as in metres, and the user gave a map and no units, the case
 * becomes what it would be with --units world. */
bool file_case_set_units(const struct invocation *invocation, const struct rows *rows,
                         struct bench_case *work, struct error *error);
