/* The work of the repair phase: editing the mask and bringing the library's index up to date. */
#ifndef RUN_MEASURE_CRATER_H
#define RUN_MEASURE_CRATER_H

#include "run/measure/solver.h"

#define CRATER_EDITS 2

/* Clears a disc of the case's largest radius and repairs the index, then puts the walls back and
 * repairs it again, so that the map never wears away. The solver must be the library's. */
bool crater_dig_and_mend(const struct solver *solver, float x, float y, struct error *error);

#endif
