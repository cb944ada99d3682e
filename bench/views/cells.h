/* Queries and answers as cells of CSV. */
#pragma once

#include "kinds/columns.h"

/* Prints a value on standard output so that it reads back the same. `converted` says that it has
 * been through columns_convert, and so has more digits than a float. */
void print_cell(const struct column *column, double value, bool converted);
