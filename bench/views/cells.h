/* Queries and answers as cells of CSV. */
#pragma once

#include "model/columns.h"

/* Prints values on standard output so that they read back the same, and NaN as an empty cell.
 * Unless `world` is NULL, frame_convert_row first turns them into its coordinates, for a body of
 * `size`. */
void print_cells(const struct column *columns, size_t count, double *values,
                 const struct map *world, double size);
