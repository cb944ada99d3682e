/* The built-in maps' seeded generator, with what only the program draws from it. */
#pragma once

#include "maps/built_in/random.h"

/* From low up to, but without, high. */
static inline double random_between(struct random *random, double low, double high)
{
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}
