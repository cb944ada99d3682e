/* One call of a query or an edit: it opens the arguments, locks, runs and reports. */
#pragma once

#include "plan.h"
#include "query.h"

/* All of it is borrowed. */
struct request {
    const struct query *query;
    PyObject *handle;              /* of a mask, grid or flow; or None */
    const struct map_frame *frame; /* NULL for a mask in plain pixels */
    const struct plan *plan;
    PyObject *extra; /* a mask's or polygon's handle, or beams; NULL if the query takes none */
    PyObject *const *inputs;
    PyObject *out;
};

/* None, the one answer, or a plain tuple of them. */
PyObject *call_query(const struct request *request);
