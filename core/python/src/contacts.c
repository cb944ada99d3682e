/* Finds the pairs among many circles. The library reads each circle in several passes and relies on
 * its not changing, so it is given a copy that no other thread can reach. */
#include "aside.h"
#include "stage.h"

/* About the most nanoseconds that these take. In a pile, every two circles are a pair. */
#define TIME_TO_COUNT_A_PAIR 0.2
#define TIME_TO_LIST_A_PAIR 8.0

/* Memory that is kept from one call to the next, up to this size. */
#define MOST_BYTES_KEPT (64 << 20)

struct buffers {
    hm_workspace *workspace;
    size_t circles, pairs; /* the capacity of each list */
    float *x_y_r;
    uint32_t *i_j;
};

/* The last call's buffers, guarded by the GIL. A call takes them, so one that runs at the same time
 * allocates its own. */
static struct buffers spare;

static void free_buffers(struct buffers *buffers)
{
    hm_workspace_destroy(buffers->workspace);
    PyMem_RawFree(buffers->x_y_r);
    PyMem_RawFree(buffers->i_j);
}

static bool reserve_circles(struct buffers *buffers, size_t count)
{
    if (!buffers->workspace && hm_workspace_create(count, &buffers->workspace) != HM_OK)
        return false;
    if (!buffers->x_y_r || count > buffers->circles) {
        PyMem_RawFree(buffers->x_y_r);
        buffers->x_y_r = PyMem_RawCalloc(count, 3 * sizeof(float));
        buffers->circles = count;
    }
    return buffers->x_y_r != NULL;
}

static bool reserve_pairs(struct buffers *buffers, uint64_t count)
{
    if (!buffers->i_j || count > buffers->pairs) {
        count += count / 4;
        PyMem_RawFree(buffers->i_j);
        buffers->pairs = (size_t)count;
        buffers->i_j =
            count < SIZE_MAX / 2 ? PyMem_RawCalloc(buffers->pairs, 2 * sizeof(uint32_t)) : NULL;
    }
    return buffers->i_j != NULL;
}

/* It needs no GIL. HM_BUFFER_TOO_SMALL means that there are so many that the call is long. */
static hm_status find_pairs(struct batch *batch, struct buffers *buffers, uint64_t *pairs)
{
    const size_t count = batch->rows;
    if (count > HM_MAX_CIRCLES)
        return HM_OVER_LIMIT;
    if (!reserve_circles(buffers, count))
        return HM_NO_MEMORY;
    void *const in[] = {buffers->x_y_r, buffers->x_y_r + count, buffers->x_y_r + 2 * count};
    stage_copy_inputs(batch, in);
    hm_status status = HM_BUFFER_TOO_SMALL;
    for (*pairs = count; status == HM_BUFFER_TOO_SMALL;) {
        if (is_long(TIME_TO_LIST_A_PAIR * (double)*pairs))
            return status;
        if (!reserve_pairs(buffers, *pairs))
            return HM_NO_MEMORY;
        status = hm_contacts(batch->call->plan->prepared, buffers->workspace, count,
                             &(hm_circles){in[0], in[1], in[2]}, buffers->pairs, buffers->i_j,
                             buffers->i_j + buffers->pairs, pairs);
    }
    if (status == HM_INVALID_ROWS)
        invalid_row_find(batch, 0, count, in);
    return status;
}

static PyObject *copy_rows(const uint32_t *rows, size_t count)
{
    struct array array;
    PyObject *made = NULL;
    if (array_open_new(&array, &(struct shape){1, {(Py_ssize_t)count}}, INT32)) {
        PyThreadState *thread = count > 1 << 20 ? PyEval_SaveThread() : NULL;
        memcpy(array.data, rows, count * sizeof *rows);
        if (thread)
            PyEval_RestoreThread(thread);
        made = retain(array.view.obj);
    }
    array_close(&array);
    return made;
}

static PyObject *answer_contacts(struct batch *batch, struct buffers *buffers, PyObject *arguments)
{
    uint64_t pairs = 0;
    PyThreadState *thread = PyEval_SaveThread();
    const hm_status status = find_pairs(batch, buffers, &pairs);
    PyEval_RestoreThread(thread);
    if (status == HM_BUFFER_TOO_SMALL)
        return call_aside("contacts", arguments);
    if (status != HM_OK && status != HM_INVALID_ROWS)
        return raise_status(status, "contacts",
                            status == HM_OVER_LIMIT ? "there are over 16777216 circles" : NULL);
    PyObject *i = copy_rows(buffers->i_j, (size_t)pairs);
    PyObject *j = i ? copy_rows(buffers->i_j + buffers->pairs, (size_t)pairs) : NULL;
    PyObject *both = Py_BuildValue("NN", i, j);
    return status == HM_OK ? both : invalid_row_raise(batch, both);
}

static PyObject *with_kept_buffers(struct batch *batch, PyObject *arguments)
{
    if (is_long(TIME_TO_COUNT_A_PAIR * (double)batch->rows * (double)batch->rows / 2))
        return call_aside("contacts", arguments);
    struct buffers buffers = spare;
    spare = (struct buffers){0};
    PyObject *answer = answer_contacts(batch, &buffers, arguments);
    const double bytes = (double)hm_workspace_memory(buffers.workspace) +
                         (double)buffers.circles * 3 * sizeof(float) +
                         (double)buffers.pairs * 2 * sizeof(uint32_t);
    if (!spare.workspace && buffers.workspace && bytes <= MOST_BYTES_KEPT)
        spare = buffers;
    else
        free_buffers(&buffers);
    return answer;
}

static PyObject *contacts(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    static const struct query query = {"contacts", .inputs = {XY, RADIUS("r")}};
    PyObject *inputs[3], *answer = NULL;
    struct call call = {.query = &query};
    if (!PyArg_ParseTuple(arguments, "O!OOO", &plan_type, &call.plan, &inputs[0], &inputs[1],
                          &inputs[2]))
        return NULL;
    struct batch batch;
    if (batch_open(&batch, &call, inputs))
        answer = batch.shape.count == 1
                     ? with_kept_buffers(&batch, arguments)
                     : PyErr_Format(PyExc_ValueError, "x, y and r must broadcast to a 1-D shape");
    batch_close(&batch);
    return answer;
}

PyMethodDef contacts_functions[] = {{"contacts", contacts, METH_VARARGS, NULL}, {0}};
