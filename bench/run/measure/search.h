/* Finds the cheapest sampled setting that meets a budget, between and beyond a grid's values. */
#pragma once

#include "run/cases.h"

/* For each question that has a budget and a sampled case, adds the setting with the fewest samples
 * that meets it on every map, if there is one. It is chosen on queries of another seed, and then
 * confirmed on the cases' own. `kept` has the settings whose listed values are the only ones to
 * try, joined by WITH(). The outcome is the same on every machine. */
void add_searched_cases(struct cases *cases, uint64_t kept);
