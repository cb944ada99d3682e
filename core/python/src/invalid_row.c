/* Finds the first invalid row of a batch, and says why it is invalid. */
#include "batch.h"

#include <math.h>

#include "strided.h"

static double value_at(const struct query *query, void *const *in, int column, size_t i)
{
    if (query->inputs[column].type == TYPE_FLOAT)
        return ((const float *)in[column])[i];
    return ((const int32_t *)in[column])[i];
}

static const char *reason_for(const struct query *query, void *const *in, int column, size_t i)
{
    const enum column_role role = query->inputs[column].role;
    const double value = value_at(query, in, column, i);
    if (role == COLUMN_PLAIN)
        return NULL;
    if (!(fabs(value) <= HM_MAX_COORDINATE))
        return role == COLUMN_ANGLE ? "is beyond the limit of 16777216"
                                    : "is beyond the limit of 16777216 pixels";
    if (column_is_size(&query->inputs[column]) && value < 0)
        return "must not be negative";
    if (role == COLUMN_RADIUS && query->max_radius > 0 && value > query->max_radius)
        return "is beyond the limit of 1024 pixels";
    if (role == COLUMN_DX && value == 0 && value_at(query, in, column + 1, i) == 0)
        return "makes the direction (0, 0)";
    return NULL;
}

void invalid_row_find(struct batch *batch, size_t first, size_t count, void *const *in)
{
    struct invalid_row *invalid = &batch->invalid;
    for (size_t i = 0; i < count && !invalid->reason; i++)
        for (int c = 0; c < batch->input_count && !invalid->reason; c++)
            *invalid = (struct invalid_row){reason_for(batch->call->query, in, c, i), first + i, c};
}

static double given_value(const struct batch *batch, int column)
{
    double buffer;
    return *strided_read(&batch->arrays[column], batch->invalid.row, 1, &buffer);
}

/* The rotation into pixels mixes x and y, so one bad number makes both invalid. This finds the one
 * that the caller gave. */
static int column_to_blame(const struct batch *batch)
{
    const int c = batch->invalid.column;
    if (frame_group(batch->call->frame, batch->columns[c]) == 1)
        return c;
    const double x = given_value(batch, c), y = given_value(batch, c + 1);
    return isfinite(x) && !(fabs(y) <= fabs(x)) ? c + 1 : c;
}

PyObject *invalid_row_raise(const struct batch *batch, PyObject *answers)
{
    if (!answers)
        return NULL;
    if (!batch->invalid.reason) /* no single number is to blame */
        return raise_error(PyObject_CallFunction(imports.row_error, "(N)", answers));
    const int column = column_to_blame(batch);
    return raise_error(
        PyObject_CallFunction(imports.row_error, "NnNsds", answers, (Py_ssize_t)batch->invalid.row,
                              shape_tuple(&batch->shape), batch->columns[column]->name,
                              given_value(batch, column), batch->invalid.reason));
}
