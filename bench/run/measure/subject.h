/* A case under measurement: its trial, and its result as far as it is known. Many are open at once,
 * so that their repetitions can be interleaved. */
#ifndef RUN_MEASURE_SUBJECT_H
#define RUN_MEASURE_SUBJECT_H

#include "run/measure/score.h"

/* What subjects share. Starts as zeros. */
struct laboratory {
    struct input_cache cache;
    struct truth truth;
    size_t memory; /* held by engines that stay prepared between their turns */
};

/* Close its subjects first. */
void laboratory_clear(struct laboratory *laboratory);

/* Starts with `laboratory` and `result.work` set, and must not move after its first turn. */
struct subject {
    struct laboratory *laboratory;
    struct result result;
    struct trial trial;
    bool open, sleeps;
    size_t memory;
};

/* Begins a turn, after which the trial can run. The first turn fills in all of the result but its
 * times. On failure, `trial.solver.unsupported` tells whether the engine declined the job. */
bool subject_begin(struct subject *subject, struct error *error);

/* Ends a turn. Where memory is short, the engine gives its own up until the next. */
void subject_end(struct subject *subject);

void subject_close(struct subject *subject);

/* Whether the case can be measured: the engine does such jobs and, in a later phase, has
 * something to build or repair. */
bool subject_possible(const struct bench_case *work);

#endif
