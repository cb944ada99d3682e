/* One call of a query or an edit: it opens the arguments, locks, runs and reports. */
#pragma once

#include "grid.h"
#include "plan.h"
#include "query.h"

/* All of it is borrowed. */
struct call {
    struct job job;
    const struct query *query;
    const struct map_frame *frame; /* NULL for a mask in plain pixels */
    const struct plan *plan;

    /* What it locks. Each may be NULL, and `other` is never `mask`. */
    struct mask *mask, *other;
    struct grid *grid;
    struct flow *flow;
    bool holds_off_forks; /* it is an edit that releases the GIL */
};

/* Every job is the first member of a call. */
static inline const struct call *call_of(const struct job *job)
{
    return (const struct call *)job;
}

/* Takes a call that has only its query, frame and plan. `handle` is a mask's, grid's or flow's, or
 * None. `extra` is a mask's or polygon's handle, beams or None. Gives None, the one answer, or a
 * plain tuple of them. */
PyObject *call_query(struct call *call, PyObject *handle, PyObject *extra, PyObject *const *inputs,
                     PyObject *out);
