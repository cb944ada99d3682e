/* Finds out all about a case but its time: its checksum, its errors and its memory. */
#pragma once

#include "engines/trial.h"

/* Opens a trial, and fills in its result from its first batch. A case with a budget is scored on
 * enough queries to judge that. Close the trial even if this fails. */
bool trial_examine(struct trial *trial, const struct bench_case *work, struct input_cache *cache,
                   struct error *error);

/* The same, with the extended and moving scores that advice needs. No batch takes much over
 * `seconds`: the trial is cut short to fewer rows instead. */
bool trial_examine_for_advice(struct trial *trial, const struct bench_case *work,
                              struct input_cache *cache, double seconds, struct error *error);
