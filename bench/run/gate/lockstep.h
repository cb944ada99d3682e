/* Times two programs against each other on a machine whose speed wanders.
 *
 * In a *round*, a fresh worker of each side stays alive on one core, and the two take turns at the
 * same batches in slices far shorter than the wandering. A round gives each case one ratio. Where
 * memory happens to lie makes one process steadily faster than its twin, so only rounds count as
 * independent, and the interval is taken over them. */
#pragma once

#include "run/gate/side.h"
#include "support/random.h"

#define LEAST_ROUNDS 6 /* for a 95% interval */
#define MOST_ROUNDS 1000

/* One case's share of a round. Returns head's time over base's, and adds each side's time to its
 * row. A side that fails is blamed in the finding, and the result is NaN. Workers are started if
 * need be, and left running.
 */
double round_time(struct gate_side sides[SIDES], struct finding *finding, double tolerance,
                  struct random *random);

/* Times and judges each finding that is sound. */
void lockstep_run(struct gate_side sides[SIDES], struct comparison *comparison);
