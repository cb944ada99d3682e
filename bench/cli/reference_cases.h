/* The cases that stand beside those that were asked for, to give their times a meaning. */
#pragma once

#include "model/cases.h"

/* Adds the plain loop at every sampled setting, which is what it costs in a user's own engine. Adds
 * the classic loops and the scalar backend at the samples and step nearest to the defaults. Between
 * them they tell the gain of the algorithm from the gain of SIMD. */
void add_references(struct cases *cases);

/* Adds each case again for each plug-in that does it. `paths` is a grid's value, or NULL. */
bool add_plugins(struct cases *cases, json_t *paths, struct error *error);
