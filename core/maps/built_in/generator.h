/* What the generators of built-in maps share. Each map is square, the same on every machine, and
 * has features of the same size and density at every side. Stored results name a map by its CRC, so
 * what a generator draws must never change. */
#pragma once

#include "maps/built_in/random.h"
#include "maps/reader.h"

/* `argument` is one that hm_map_is_built_in accepts. */
bool generate_built_in(struct reader *reader, const char *argument);

/* Draws on a map of free pixels. False if there is no memory. */
bool draw_caves(hm_map *map);

/* Draws that depend on nothing but a place, so that a larger map extends a smaller one. */
static inline struct random random_at(int32_t column, int32_t row, uint32_t purpose)
{
    struct random random = {(uint64_t)purpose << 48 | (uint64_t)row << 24 | (uint64_t)column};
    return (struct random){random_bits(&random)};
}

/* From low to high, both included. */
static inline int32_t random_from(struct random *random, int32_t low, int32_t high)
{
    return low + (int32_t)random_below(random, (uint32_t)(high - low + 1));
}
