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
    float *slots; /* every x, y and r, and then room for i and for j. All are of one size */
    size_t capacity;

    /* The pairs that were found, within the slots. */
    uint32_t *i, *j;
    uint64_t pairs;
};

/* The last call's buffers, guarded by the GIL. A call takes them, so one that runs at the same time
 * allocates its own. */
static struct buffers spare;

static bool reserve(struct buffers *buffers, size_t circles, uint64_t pairs)
{
    if (!buffers->workspace && hm_workspace_create(circles, &buffers->workspace) != HM_OK)
        return false;
    if (!buffers->slots || 3 * circles + 2 * pairs > buffers->capacity) {
        PyMem_RawFree(buffers->slots);
        buffers->capacity = (size_t)Py_MIN(3 * circles + 2 * (pairs + pairs / 4), SIZE_MAX);
        buffers->slots = PyMem_RawCalloc(buffers->capacity, sizeof *buffers->slots);
    }
    return buffers->slots != NULL;
}

/* It needs no GIL. HM_BUFFER_TOO_SMALL means that there are so many that the call is long. */
static hm_status find_pairs(struct batch *batch, struct buffers *buffers)
{
    const size_t count = batch->rows;
    if (count > HM_MAX_CIRCLES)
        return HM_OVER_LIMIT;
    hm_status status = HM_BUFFER_TOO_SMALL;
    buffers->pairs = count;
    while (status == HM_BUFFER_TOO_SMALL &&
           !is_long(TIME_TO_LIST_A_PAIR * (double)buffers->pairs)) {
        if (!reserve(buffers, count, buffers->pairs))
            return HM_NO_MEMORY;
        float *x = buffers->slots, *y = x + count, *r = y + count;
        const size_t room = (buffers->capacity - 3 * count) / 2;
        buffers->i = (void *)(r + count);
        buffers->j = buffers->i + room;
        stage_copy_inputs(batch, (void *[]){x, y, r});
        status = hm_contacts(batch->call->plan->prepared, buffers->workspace, count,
                             &(hm_circles){x, y, r}, room, buffers->i, buffers->j, &buffers->pairs);
        if (status == HM_INVALID_ROWS)
            invalid_row_find(batch, 0, count, (void *[]){x, y, r});
    }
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
    PyThreadState *thread = PyEval_SaveThread();
    const hm_status status = find_pairs(batch, buffers);
    PyEval_RestoreThread(thread);
    if (status == HM_BUFFER_TOO_SMALL)
        return call_aside("contacts", arguments);
    if (status != HM_OK && status != HM_INVALID_ROWS)
        return raise_status(status, "contacts",
                            status == HM_OVER_LIMIT ? "there are over 16777216 circles" : NULL);
    PyObject *i = copy_rows(buffers->i, (size_t)buffers->pairs);
    PyObject *j = i ? copy_rows(buffers->j, (size_t)buffers->pairs) : NULL;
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
    const size_t bytes = hm_workspace_memory(buffers.workspace) + buffers.capacity * sizeof(float);
    if (!spare.workspace && buffers.slots && bytes <= MOST_BYTES_KEPT) {
        spare = buffers;
    } else {
        hm_workspace_destroy(buffers.workspace);
        PyMem_RawFree(buffers.slots);
    }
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
