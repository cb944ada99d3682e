/* Holds one batch of answers against the exact ones for the same rows. */
#pragma once

#include "workloads/common/rounding.h"
#include "workloads/queries/queries.h"

/* What a score's percentiles do not tell. */
struct excess {
    double errors, depths; /* how many answers are over the scoring's limits */
    double unanswered;     /* how many still hold batch_poison()'s value */
    bool no_direction;     /* the answers end with a normal or a gradient, which no row was given */
};

struct scoring {
    const hm_job *job; /* that the answers are for */
    const struct terrain *terrain;
    const struct batch *got;         /* with the rows' inputs */
    const struct batch *exact;       /* it may have more rows */
    double error_limit, depth_limit; /* pixels */

    /* The rest start as zeros, and score_rows() sets them. */
    struct score score;
    struct excess excess;
    size_t count;   /* of answers */
    uint8_t *right; /* while it runs, for each answer: 1 if it needs no more looking at */
    double *sample; /* and room for a figure */
};

bool score_rows(struct scoring *scoring, struct error *error);

/* One answer, with its row, and the exact answer in place of the classic loop's. */
struct claim claim_at(const struct scoring *scoring, size_t place);

/* Whether an answer would do for the exact method, in every column, by the rounding rule. */
bool answer_is_right(const struct scoring *scoring, size_t place);

/* An engine of the user's may look further than the reach. What it finds there becomes the answer
 * for nothing found. */
void cap_at_reach(struct batch *got, const hm_job *job);

/* For the method points: the one point of the footprint that would catch the most of the misses. */
void find_added_point(struct scoring *scoring);
