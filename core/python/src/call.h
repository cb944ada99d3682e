#pragma once

#include "query.h"

/* Adds a function for each query of a table: name(subject, frame, plan, extra, out, *inputs). What
 * a query does not take is None. */
bool calls_add(PyObject *module, const struct query *table);
