/* Scores an engine on a case's queries, and on as many more as its budget needs. */
#pragma once

#include "workloads/common/truth.h"
#include "workloads/queries/score.h"

/* The exact answers. The classic loops confirm as many rows as they can in about `seconds`. The
 * library's bits stand wherever the rounding rule allows them, and in the rest. NULL on failure. */
const struct truth *exact_answers(const struct bench_case *work, struct input_cache *cache,
                                  double seconds, struct error *error);

/* Sets *extended to the case with enough queries to be sure of its budget, in one batch. Its rows
 * start with the case's own. `seconds` is for exact_answers(). */
bool extend_case(const struct bench_case *work, struct input_cache *cache, double seconds,
                 struct bench_case *extended, struct error *error);

/* Has a session answer the first `count` rows of a case that asks its question, `batch_size` at a
 * time, and scores them. It stops after the batch that passes `seconds`, unless that is 0, and
 * exact_answers() gets as long. */
struct sample {
    const struct bench_case *work;
    size_t count, batch_size;
    double seconds;
    uint64_t *checksum; /* gets that of the answers as they were given; or NULL */
};
bool score_sample(struct session *session, struct sample sample, struct input_cache *cache,
                  struct score *score, struct excess *excess, struct error *error);
