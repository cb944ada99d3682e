/* Finds the pairs among many circles. The library reads each circle in several passes and trusts
 * them to agree, so it is given a copy that no other thread can change. */
#include "stage.h"

/* Memory that is kept from one call to the next, up to this size. */
#define MOST_BYTES_KEPT (64 << 20)

struct room {
    hm_workspace *workspace;
    size_t circles, pairs; /* how many each list has room for */
    float *x_y_r;
    uint32_t *i_j;
};

/* Guarded by the GIL. A call takes it, so one in another thread starts from nothing. */
static struct room spare;

static void discard_room(struct room *room)
{
    hm_workspace_destroy(room->workspace);
    PyMem_RawFree(room->x_y_r);
    PyMem_RawFree(room->i_j);
}

static bool make_room_for_circles(struct room *room, size_t count)
{
    if (!room->workspace && hm_workspace_create(count, &room->workspace) != HM_OK)
        return false;
    if (!room->x_y_r || count > room->circles) {
        PyMem_RawFree(room->x_y_r);
        room->x_y_r = PyMem_RawCalloc(count, 3 * sizeof(float));
        room->circles = count;
    }
    return room->x_y_r != NULL;
}

static bool make_room_for_pairs(struct room *room, uint64_t count)
{
    if (!room->i_j || count > room->pairs) {
        count += count / 4;
        PyMem_RawFree(room->i_j);
        room->pairs = (size_t)count;
        room->i_j =
            count < SIZE_MAX / 2 ? PyMem_RawCalloc(room->pairs, 2 * sizeof(uint32_t)) : NULL;
    }
    return room->i_j != NULL;
}

/* It needs no GIL. */
static hm_status find_pairs(const struct batch *batch, struct room *room, uint64_t *pairs,
                            struct fault *fault)
{
    const size_t count = batch->rows;
    if (count > HM_MAX_CIRCLES)
        return HM_OVER_LIMIT;
    if (!make_room_for_circles(room, count))
        return HM_NO_MEMORY;
    void *const in[] = {room->x_y_r, room->x_y_r + count, room->x_y_r + 2 * count};
    stage_copy_inputs(batch, 0, count, in);
    hm_status status = HM_BUFFER_TOO_SMALL;
    for (*pairs = count; status == HM_BUFFER_TOO_SMALL;) {
        if (!make_room_for_pairs(room, *pairs))
            return HM_NO_MEMORY;
        status = hm_contacts(batch->plan->prepared, room->workspace, count,
                             &(hm_circles){in[0], in[1], in[2]}, room->pairs, room->i_j,
                             room->i_j + room->pairs, pairs);
    }
    if (status == HM_INVALID_ROWS)
        fault_find(fault, batch->query, 0, count, in);
    return status;
}

static PyObject *copy_rows(const uint32_t *rows, size_t count)
{
    struct array array;
    PyObject *made = NULL;
    if (array_open_new(&array, &(struct shape){1, {(Py_ssize_t)count}}, INT32)) {
        memcpy(array.data, rows, count * sizeof *rows);
        made = array.view.obj;
        Py_INCREF(made);
    }
    array_close(&array);
    return made;
}

static PyObject *answer_contacts(const struct batch *batch, struct room *room)
{
    struct fault fault = {0};
    uint64_t pairs = 0;
    PyThreadState *thread = PyEval_SaveThread();
    const hm_status status = find_pairs(batch, room, &pairs, &fault);
    PyEval_RestoreThread(thread);
    if (status != HM_OK && status != HM_INVALID_ROWS)
        return raise_status(status, "contacts",
                            status == HM_OVER_LIMIT ? "there are over 16777216 circles" : NULL);
    PyObject *i = copy_rows(room->i_j, (size_t)pairs);
    PyObject *j = i ? copy_rows(room->i_j + room->pairs, (size_t)pairs) : NULL;
    PyObject *both = j ? PyTuple_Pack(2, i, j) : NULL;
    Py_XDECREF(i);
    Py_XDECREF(j);
    return status == HM_OK ? both : fault_raise(&fault, batch, both);
}

static PyObject *with_spare_room(const struct batch *batch)
{
    struct room room = spare;
    spare = (struct room){0};
    PyObject *answer = answer_contacts(batch, &room);
    const double bytes = (double)hm_workspace_memory(room.workspace) +
                         (double)room.circles * 3 * sizeof(float) +
                         (double)room.pairs * 2 * sizeof(uint32_t);
    if (!spare.workspace && room.workspace && bytes <= MOST_BYTES_KEPT)
        spare = room;
    else
        discard_room(&room);
    return answer;
}

static PyObject *contacts(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    static const struct query query = {"contacts", .inputs = {XY, RADIUS("r")}};
    PyObject *handle, *inputs[3], *answer = NULL;
    const struct plan *plan;
    if (!PyArg_ParseTuple(arguments, "OOOO", &handle, &inputs[0], &inputs[1], &inputs[2]) ||
        !(plan = PyCapsule_GetPointer(handle, PLAN_HANDLE)))
        return NULL;
    struct batch batch;
    batch_init(&batch, &query, NULL, plan);
    if (batch_open_inputs(&batch, inputs))
        answer = batch.shape.count == 1
                     ? with_spare_room(&batch)
                     : PyErr_Format(PyExc_ValueError, "x, y and r must broadcast to a 1-D shape");
    batch_close(&batch);
    return answer;
}

PyMethodDef contacts_functions[] = {{"contacts", contacts, METH_VARARGS, NULL}, {0}};
