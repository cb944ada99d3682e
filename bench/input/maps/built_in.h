/* The names of the built-in maps, which map_load makes. Each is square, the same on every machine,
 * and has features of the same size and density at every side. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define BUILT_IN_DEFAULT_SIDE 1024
#define BUILT_IN_MAX_SIDE 16384

/* "caves", "rooms" and so on; NULL past the last. */
const char *built_in_name(size_t index);

/* Whether a --map argument is a built-in name, with or without ":SIDE". */
bool is_built_in(const char *argument);
