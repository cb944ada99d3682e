/* Writes a map's distance field as a NumPy array. */
#pragma once

#include "input/maps/map.h"
#include "model/case.h"

/* The array is float32, with the map's top row first. `work` gives the outside, the units and the
 * backend. */
bool write_field_file(const char *path, const struct map *map, const struct bench_case *work,
                      bool is_signed, struct error *error);
