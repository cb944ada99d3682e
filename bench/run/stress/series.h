/* Measures one scene on its engine: a crowd of each size in turn, or a soak of one. */
#pragma once

#include "results/stress.h"

struct series_options {
    double budget_ms;
    int frames;          /* for each size; one that cannot fit stops early */
    double soak_seconds; /* for a scene that soaks, in place of `frames` */
};

/* Fills `series`, which has no sizes only after a failure or an early interruption. A crowd that is
 * too large to play ends the series with a `limit`; that is a failure only if the user asked for
 * that size, or no size could be played. `cache` keeps a map that does not grow. */
bool series_measure(const struct scene *scene, const struct series_options *options,
                    struct input_cache *cache, struct stress_series *series, struct error *error);

/* Which crowd to try next, from the sizes that the series has so far; 0 when the search is over.
 * `most` is the largest crowd that may be tried.
 *
 * It goes by tens from 1,000 to 1,000,000, unless frames would take seconds, and on for as long as
 * they fit. Then it narrows the gap above the largest fit, until that is under a tenth. */
double search_next(const struct stress_series *series, double most);
