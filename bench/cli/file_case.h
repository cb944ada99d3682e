/* The one case of a command whose arguments are KIND [FILE]. */
#pragma once

#include "cli/command.h"

/* Its input is FILE, --input or else standard input. It is settled, and of a kind that has rows. */
bool file_case(const struct invocation *invocation, struct bench_case *work, struct error *error);
