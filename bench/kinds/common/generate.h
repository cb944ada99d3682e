/* Seeded queries. They use only arithmetic that IEEE 754 fixes, so every machine draws the same
 * rows, and the first batch does not depend on how many follow it. */
#ifndef KINDS_COMMON_GENERATE_H
#define KINDS_COMMON_GENERATE_H

#include "engines/batch.h"
#include "input/maps/map.h"
#include "run/case.h"

/* How many batches of the case's queries to cycle through. `map` is NULL if the case has none. */
size_t generate_batch_count(const struct bench_case *work, const struct map *map);

/* Fills all of `rows`, which holds a whole number of the case's batches. */
bool generate_queries(const struct bench_case *work, const struct map *map, struct batch *rows,
                      struct error *error);

/* The sprite that stands in when none is given. Its pixels are static. */
hm_picture generate_sprite(void);

#endif
