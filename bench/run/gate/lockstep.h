/* Times two programs against each other on a machine whose speed wanders.
 *
 * In a *round*, a fresh worker of each side stays alive on one core, and the two take turns at the
 * same batches in slices far shorter than the wandering. A round gives each case one ratio. Where
 * memory happens to lie makes one process steadily faster than its twin, so only rounds count as
 * independent, and the interval is taken over them. */
#ifndef RUN_GATE_LOCKSTEP_H
#define RUN_GATE_LOCKSTEP_H

#include "run/gate/side.h"

#define LEAST_ROUNDS 6 /* for a 95% interval */
#define MOST_ROUNDS 1000

/* Times and judges each finding that is sound. */
void lockstep_run(struct gate_side sides[SIDES], struct comparison *comparison);

#endif
