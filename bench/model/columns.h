/* What the program does with a column by its role, so that no command needs to know the shape of a
 * kind's rows. maps/units.h has the roles. */
#pragma once

#include "input/maps/map.h"

/* clang-format off */
#define COUNT(name) {name, COLUMN_COUNT, TYPE_UINT32}
/* clang-format on */

static inline size_t column_bytes(const struct column *column)
{
    return column->type == TYPE_UINT8 ? 1 : 4;
}

/* Whether it is a radius, a size, a distance or a part of a displacement. */
bool column_is_length(const struct column *column);

/* Why no query could have this answer, as a static phrase; or NULL. */
const char *column_answer_fault(const struct column *column, double answer, double reach);

/* The least radius, width or height in a row; NaN if it has none. */
double columns_least_size(const struct column *columns, size_t count, const double *values);

/* Moves every position in a row. */
void columns_shift(const struct column *columns, size_t count, float dx, float dy, float *values);
