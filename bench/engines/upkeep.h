/* The phases that answer no query: one call of the work that keeps an engine ready to. */
#pragma once

#include "engines/trial.h"

/* Builds the index or flow again. */
bool upkeep_build(struct trial *trial, struct error *error);

/* Releases the engine and prepares it again, from the map's bytes. */
bool upkeep_prepare(struct trial *trial, struct error *error);

/* These two work at the next row, or the next agent's start, and with the case's largest radius.
 * They put the walls back, so that the map never wears away. */

/* Clears a disc and repairs the index, and repairs it again once the walls are back. */
bool upkeep_repair(struct trial *trial, struct error *error);

/* Clears a pixel, a box and a disc. Once the walls are back, it repairs the index or grid. */
bool upkeep_edit(struct trial *trial, struct error *error);
