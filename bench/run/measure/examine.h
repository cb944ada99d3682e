/* Finds out all about a case but its time: its checksum, its errors and its memory. */
#pragma once

#include "engines/trial.h"

/* Opens a trial, and fills in its result from its first batch. A case with a budget is scored on
 * enough queries to judge that. Close the trial even if this fails. */
bool trial_examine(struct trial *trial, const struct bench_case *work, struct input_cache *cache,
                   struct error *error);

/* The same for a trial that is open, with the extended and moving scores that advice needs. No
 * batch takes much over `seconds`: the trial is cut short to fewer rows instead. An index that it
 * borrows is not timed. */
bool trial_examine_for_advice(struct trial *trial, double seconds, struct error *error);
