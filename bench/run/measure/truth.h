/* What is true of a case's first batch whatever engine answers it. Each thing is worked out once
 * and kept in the cache. That overwrites the answers in the cache's workload. */
#pragma once

#include "run/input_cache.h"

/* Enough to check every row of an everyday batch. */
#define BRIEF_CHECK_SECONDS 0.1

/* The exact answers. The classic loops, which share no code with the library, answer as many rows
 * as they can in about `seconds`. The library's bits stand wherever the rounding rule allows them,
 * and in the rows that time ran out for. NULL on failure. */
struct truth *truth_find(const struct bench_case *work, struct input_cache *cache, double seconds,
                         struct error *error);

/* The mean number of pixels that the plain loop reads for a query, at the case's sampled setting.
 * Past 2^28 reads it is the mean of the rows so far. */
bool truth_lookups(struct truth *truth, const struct bench_case *work, struct input_cache *cache,
                   double *lookups, struct error *error);

/* How many true hits a ring or an outline misses however many samples it has. */
bool truth_beyond_sampling(struct truth *truth, const struct bench_case *work,
                           struct input_cache *cache, double *misses, struct error *error);
