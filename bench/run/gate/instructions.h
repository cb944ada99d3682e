/* Counts the instructions of the measured loop, with callgrind. */
#pragma once

#include "run/gate/side.h"

/* If the rules ask for it, fills in the count, and the backend that it is of, in each row that the
 * side has. A backend that Valgrind cannot run gets none. Fails if callgrind cannot count this
 * program at all. */
bool count_instructions(struct gate_side *side, struct comparison *comparison, struct error *error);
