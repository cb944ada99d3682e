/* Holds answers against the library's exact ones for the same rows. */
#pragma once

#include "run/measure/trial.h"

/* Opens a trial, and fills in all of its result but the times, from its first batch. For agents the
 * score is how much of the map they visit. Close the trial even if this fails. */
bool trial_examine(struct trial *trial, const struct bench_case *work, struct input_cache *cache,
                   struct error *error);

/* The exact answers to the case's first batch, good until the cache is asked for others. NULL on
 * failure. */
const struct batch *exact_answers(const struct bench_case *work, struct input_cache *cache,
                                  struct error *error);

/* The parts of trial_examine. Both batches hold answers to the same rows; lists must be sorted.
 * `tunnel` is how far beyond the exact distance counts as through a wall, or NaN. */
void score_hits(const struct batch *got, const struct batch *exact, struct score *score);
void score_list(const struct batch *got, const struct batch *exact, struct score *score);
bool score_lengths(const struct batch *got, const struct batch *exact, double tunnel,
                   struct score *score, struct error *error);
