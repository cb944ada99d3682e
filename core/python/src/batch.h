/* One call's arguments and answers, broadcast against each other as NumPy does. */
#pragma once

#include "call.h"

#define MAX_COLUMNS (MAX_INPUTS + MAX_ANSWERS)

struct batch {
    const struct call *call;
    bool is_shared; /* there are other threads, which could write to its arrays */
    bool has_out;   /* the caller has given arrays for the answers */

    struct shape shape; /* of the rows */
    size_t rows;

    /* The open arrays, which are the inputs and then the answers, and what each holds. */
    int input_count, count;
    struct array arrays[MAX_COLUMNS];
    const struct column *columns[MAX_COLUMNS];
};

/* Takes one object for each of the query's inputs. The batch must be closed, even if this fails. */
bool batch_open(struct batch *batch, const struct call *call, PyObject *const *objects);
void batch_close(struct batch *batch);

/* `out` is None, an array, or a tuple with an array or None for each answer. */
bool batch_open_answers(struct batch *batch, PyObject *out);

/* None, the one answer, or a tuple of them. Each is an array, or a number if the inputs were. */
PyObject *batch_result(const struct batch *batch);

/* The same, from new references, which it takes over. Any may be NULL for an error. */
PyObject *join_answers(int count, PyObject **answers);
