#include "model/columns.h"

#include <math.h>

bool column_is_length(const struct column *column)
{
    return column_is_size(column) || column_is_distance(column) || column->role == COLUMN_MOVE_X ||
           column->role == COLUMN_MOVE_Y;
}

const char *column_answer_fault(const struct column *column, double answer, double reach)
{
    if (answer == 0 && signbit(answer))
        return "zero must be +0";
    if (column->role == COLUMN_HIT && answer > 1)
        return "a hit must be 0 or 1";
    if (column->role == COLUMN_DISTANCE && !(answer >= 0 && answer <= reach))
        return "a distance must be from 0 to the reach";
    if (column->role == COLUMN_SIGNED_DISTANCE && !(fabs(answer) <= reach))
        return "a signed distance must be within the reach";
    if ((column->role == COLUMN_NORMAL_X || column->role == COLUMN_NORMAL_Y) && isnan(answer))
        return "a valid row's direction must be a number";
    return NULL;
}

double columns_least_size(const struct column *columns, size_t count, const double *values)
{
    double least = NAN;
    for (size_t c = 0; c < count; c++)
        if (column_is_size(&columns[c]))
            least = fmin(least, values[c]);
    return least;
}

void columns_shift(const struct column *columns, size_t count, float dx, float dy, float *values)
{
    for (size_t c = 0; c < count; c++)
        if (columns[c].role == COLUMN_X || columns[c].role == COLUMN_Y)
            values[c] += columns[c].role == COLUMN_X ? dx : dy;
}
