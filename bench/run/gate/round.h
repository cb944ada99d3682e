/* One case's share of a round. See lockstep.h. */
#ifndef RUN_GATE_ROUND_H
#define RUN_GATE_ROUND_H

#include "run/gate/side.h"
#include "support/random.h"

/* Returns head's time over base's, and adds each side's time to its row. A side that fails is
 * blamed in the finding, and the result is NaN. Workers are started if need be, and left running.
 */
double round_time(struct gate_side sides[SIDES], struct finding *finding, struct random *random);

#endif
