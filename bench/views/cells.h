/* Queries and answers as cells of CSV. */
#pragma once

#include "model/columns.h"

/* Prints a value on standard output so that it reads back the same. `world` is the map into whose
 * coordinates frame_convert_row has turned it, or NULL. */
void print_cell(const struct column *column, double value, const struct map *world);
