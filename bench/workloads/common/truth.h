/* The exact answers to a case's first batch, whatever engine is measured. They are worked out once
 * and kept in the cache. That overwrites the answers in the cache's rows. */
#pragma once

#include "engines/trial.h"
#include "workloads/common/rounding.h"

struct truth {
    struct batch answers;   /* a list is sorted */
    size_t checked;         /* how many of its rows the classic loops had time to answer */
    struct terrain terrain; /* zeros if there is no map */
};

/* Holds the library's answers in `truth` against those of `classic`, for about `seconds`. Where
 * they differ by more than the rounding rule allows, classic's replace them. */
typedef bool truth_check(struct truth *truth, struct trial *classic, double seconds,
                         struct error *error);

/* The library answers, and the classic loops, which share no code with it, confirm that. NULL on
 * failure. */
const struct truth *truth_find(const struct bench_case *work, struct input_cache *cache,
                               truth_check *check, double seconds, struct error *error);

/* Has the trial answer its first batch, and makes that the truth. */
bool truth_take(struct truth *truth, struct trial *trial, struct error *error);

/* Notes in the score if the classic loops confirmed fewer rows than it has. */
void truth_note_unchecked(const struct truth *truth, struct score *score);

/* Has the classic loops answer the claim's row, which has one answer in each column. */
bool claim_ask_classic(struct claim *claim, struct session *classic, struct error *error);
