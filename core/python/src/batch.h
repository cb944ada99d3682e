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

    /* The first invalid row, and why. The library only says that there is one. */
    struct invalid_row {
        const char *reason; /* NULL until one is found */
        size_t row;
        int column;
    } invalid;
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

/* Unless an invalid row is known already, searches `count` rows in the library's units, starting at
 * row `first`. It needs no GIL. */
void invalid_row_find(struct batch *batch, size_t first, size_t count, void *const *in);

/* Raises InvalidRowError, which holds `answers`, and drops the caller's reference. Gives NULL. */
PyObject *invalid_row_raise(const struct batch *batch, PyObject *answers);
