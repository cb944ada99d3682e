/* The one case of a command whose arguments are KIND [FILE]. */
#pragma once

#include "cli/command.h"
#include "input/text/rows.h"
#include "model/input_cache.h"

/* Its input is FILE, --input or else standard input. It is settled, and of a kind that has rows. */
bool file_case(const struct invocation *invocation, bool recorded, struct bench_case *work,
               struct error *error);

/* Fits that case to its rows, as user_rows_fit does. If their columns are named as in metres, and
 * the user gave a map and no units, it first becomes what it would be with --units world.
 * `cache` may be NULL if no row will be read. */
bool file_case_fit(const struct invocation *invocation, struct rows *rows,
                   struct input_cache *cache, struct bench_case *work, struct error *error);
