/* Builds up a comparison, and judges its answers, errors and instruction counts. Times, which are
 * noisy, are judged in lockstep.c. */
#pragma once

#include "results/comparison.h"

/* The finding stays in place until the next is added. */
struct finding *comparison_add(struct comparison *comparison, const struct bench_case *work);

/* Notes where two runs differ in CPU, compiler or flags. */
void comparison_note_runs(struct comparison *comparison, const struct run *base,
                          const struct run *head);

/* Gives the finding a copy of one side's row. */
void finding_set_row(struct finding *finding, enum side_name side, const struct result *row);

/* Keeps the worse verdict, and adds the detail unless it is NULL. */
void finding_raise(struct finding *finding, enum verdict verdict, const char *detail);

/* Whether a time cap cut either row short, which makes the finding inconclusive. */
bool judge_cut_short(struct finding *finding);

/* Judges the checksums and errors of a finding that has both rows. */
void judge_answers(struct comparison *comparison, struct finding *finding);

/* The last step: judges budgets and instruction counts, and fills in `short_name` and `detects`.
 * After an interruption, the cases that were not reached are inconclusive. */
void comparison_finish(struct comparison *comparison);
