/* The stage `move`: the level's circles as continuous bodies that follow the flow. */
#pragma once

#include "engines/session.h"
#include "workloads/frames/level.h"

/* Makes the rows of `move`. Their radii are the circles' own, and the answers go straight to the
 * circles' centres. Free it with bodies_free even if this fails. */
bool bodies_create(struct batch *moves, const struct level *level, struct error *error);
void bodies_free(struct batch *moves);

/* The bytes that it holds for each body. */
#define BODY_BYTES (6 * sizeof(float))

/* Sets each agent's cell and heading from where its body is, and aims the body at the middle of the
 * next cell on its way. `chasers` is a session of agents on the library or on classic. */
bool bodies_steer(struct batch *moves, struct level *level, const struct session *chasers,
                  struct error *error);
