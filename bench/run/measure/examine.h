/* Finds out all about a case but its time: its checksum, its errors and its memory. */
#pragma once

#include "run/measure/score.h"
#include "run/measure/trial.h"

/* Opens a trial, and fills in its result from its first batch. For agents the score is how much of
 * the map they visit. A case with a budget is scored on enough queries to judge that. Close the
 * trial even if this fails. */
bool trial_examine(struct trial *trial, const struct bench_case *work, struct input_cache *cache,
                   struct error *error);

/* The same, with the extended and moving scores that advice needs. No batch takes much over
 * `seconds`: the trial is cut short to fewer rows instead. */
bool trial_examine_for_advice(struct trial *trial, const struct bench_case *work,
                              struct input_cache *cache, double seconds, struct error *error);

/* Sets *extended to the case with enough queries to be sure of its budget, in one batch. Its rows
 * start with the case's own. `seconds` is for truth_find(). */
bool extend_case(const struct bench_case *work, struct input_cache *cache, double seconds,
                 struct bench_case *extended, struct error *error);

/* Has a session answer the first `count` rows of a case that asks its question, `batch_size` at a
 * time, and scores them. It stops after the batch that passes `seconds`, unless that is 0, and
 * truth_find() gets as long. */
struct sample {
    const struct bench_case *work;
    size_t count, batch_size;
    double seconds;
};
bool score_sample(struct session *session, struct sample sample, struct input_cache *cache,
                  struct score *score, struct excess *excess, struct error *error);
