/* The ways to fill in a comparison. They fail only on bad input: all that a program does wrong is
 * among the findings. */
#pragma once

#include "model/cases.h"
#include "run/gate/side.h"

/* Two programs: answers, then times, then instructions if the rules ask for them. */
bool gate_programs(struct comparison *comparison, struct gate_side sides[SIDES],
                   const struct cases *cases, struct error *error);

/* A program against the rows of a result file. */
bool gate_baseline(struct comparison *comparison, const struct results *base,
                   struct gate_side sides[SIDES], struct error *error);

/* Two result files. */
void gate_files(struct comparison *comparison, const struct results *base,
                const struct results *head);

/* Head alone, to be saved as a baseline. Here a case that fails is an error. */
bool gate_record(struct comparison *comparison, struct gate_side sides[SIDES],
                 const struct cases *cases, struct error *error);
