/* One call's arguments and answers, broadcast against each other as NumPy does. */
#pragma once

#include "plan.h"
#include "query.h"

struct batch {
    const struct query *query;
    const struct map_frame *frame; /* NULL for a mask in plain pixels */
    const struct plan *plan;
    bool is_shared; /* there are other threads, which could write to its arrays */
    bool has_out;   /* the caller has given arrays for the answers */

    struct shape shape; /* of the rows */
    size_t rows;
    size_t beams; /* for a scan, how many answers a row has; else 0 */

    int input_count, answer_count; /* how many arrays are open */
    struct array inputs[MAX_INPUTS], answers[MAX_ANSWERS];
};

/* Whether the interpreter has no thread but this one. */
bool is_only_thread(void);

/* The batch must then be closed. */
void batch_init(struct batch *batch, const struct query *query, const struct map_frame *frame,
                const struct plan *plan);
void batch_close(struct batch *batch);

/* Takes one object for each of the query's inputs. */
bool batch_open_inputs(struct batch *batch, PyObject *const *objects);

/* `out` is None, an array, or a tuple with an array or None for each answer. */
bool batch_open_answers(struct batch *batch, PyObject *out);

/* None, the one answer, or a tuple of them. Each is an array, or a number if the inputs were. */
PyObject *batch_result(const struct batch *batch);

/* The same, from new references, which it takes over. Any may be NULL for an error. */
PyObject *join_answers(int count, PyObject **answers);
