/* Holds answers against the library's exact ones for the same rows. */
#ifndef RUN_MEASURE_SCORE_H
#define RUN_MEASURE_SCORE_H

#include "results/result.h"
#include "run/measure/trial.h"

/* The exact answers to the last question asked, kept for the next case. Starts as zeros. */
struct truth {
    const char *question;
    struct batch answers;
    double beyond_sampling; /* as in struct score; NaN until a ring needs it */
};

void truth_free(struct truth *truth);

/* Fills in the result's checksum and score from the trial's first batch. For agents the score is
 * how much of the map they visit. */
bool score_trial(struct trial *trial, struct input_cache *cache, struct truth *truth,
                 struct result *result, struct error *error);

/* The parts of score_trial. Both batches hold answers to the same rows; lists must be sorted.
 * `tunnel` is how far beyond the exact distance counts as through a wall, or NaN. */
void score_hits(const struct batch *got, const struct batch *exact, struct score *score);
void score_list(const struct batch *got, const struct batch *exact, struct score *score);
bool score_lengths(const struct batch *got, const struct batch *exact, double tunnel,
                   struct score *score, struct error *error);

#endif
