/* Finds the first invalid row of a batch, and why. The library only says that there is one. */
#pragma once

#include "batch.h"

struct invalid_row {
    const char *reason; /* NULL until one is found */
    size_t row;
    int column;
};

/* Unless one is known already, searches `count` rows in the library's units, starting at row
 * `first` of the batch. It needs no GIL. */
void invalid_row_find(struct invalid_row *invalid, const struct query *query, size_t first,
                      size_t count, void *const *in);

/* Raises InvalidRowError, which holds `answers`, and drops the caller's reference. Gives NULL. */
PyObject *invalid_row_raise(const struct invalid_row *invalid, const struct batch *batch,
                            PyObject *answers);
