/* Says which row of a batch is the first invalid one, and why. The library only says that one is.
 */
#pragma once

#include "batch.h"

struct fault {
    const char *reason; /* NULL until one is found */
    size_t row;
    int column;
};

/* Searches `count` rows as the library had them, of which the first is row `first` of the batch,
 * unless a fault is known already. It needs no GIL. */
void fault_find(struct fault *fault, const struct query *query, size_t first, size_t count,
                void *const *in);

/* Raises InvalidRowError, which holds `answers`, and drops the caller's reference. Gives NULL. */
PyObject *fault_raise(const struct fault *fault, const struct batch *batch, PyObject *answers);
