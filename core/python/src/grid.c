#include "grid.h"

#include "query.h"

/* ---- Catching up ---------------------------------------------------------------------------- */

/* Updates the grid, and the flow unless it is NULL. The caller holds the lock in upgradable mode.
 * The flow takes over `targets`, unless they are NULL. */
static void catch_up(struct grid *grid, struct flow *flow, int32_t *targets, size_t target_count)
{
    rwlock_upgrade(&grid->mask->lock);
    PyThreadState *thread = writer_release_gil();
    hm_grid_update(grid->cells);
    grid->edits_seen = grid->mask->edits;
    if (targets) {
        PyMem_RawFree(flow->targets);
        flow->targets = targets;
        flow->target_count = target_count;
    }
    if (flow) {
        const size_t count = flow->target_count;
        hm_flow_build(flow->paths, count, flow->targets, count ? flow->targets + count : NULL);
        flow->edits_seen = grid->mask->edits;
    }
    writer_take_gil(thread);
}

void grid_lock_read(struct grid *grid, struct flow *flow)
{
    struct mask *mask = grid->mask;
    rwlock_lock_upgradable(&mask->lock);
    if (grid->edits_seen != mask->edits || (flow && flow->edits_seen != mask->edits))
        catch_up(grid, flow, NULL, 0);
    rwlock_downgrade(&mask->lock);
}

/* ---- Making and aiming ---------------------------------------------------------------------- */

static void destroy_grid(void *pointer)
{
    struct grid *grid = pointer;
    hm_grid_destroy(grid->cells);
    Py_DECREF(grid->mask_handle);
    PyMem_Free(grid);
}

static PyObject *new_grid(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    hm_grid_options options = HM_GRID_OPTIONS;
    PyObject *handle;
    int blocks_corners;
    if (!PyArg_ParseTuple(arguments, "Oiipf", &handle, &options.cell, &options.directions,
                          &blocks_corners, &options.clearance))
        return NULL;
    struct mask *mask = PyCapsule_GetPointer(handle, MASK_HANDLE);
    struct grid *grid = mask ? PyMem_Malloc(sizeof *grid) : NULL;
    if (!grid)
        return mask ? PyErr_NoMemory() : NULL;
    options.backend = mask->lazy.backend;
    options.corners = blocks_corners ? HM_CORNERS_BLOCK : HM_CORNERS_ALLOW;
    Py_INCREF(handle);

    mask_lock_read(mask);
    *grid = (struct grid){NULL, handle, mask, mask->edits};
    PyThreadState *thread = PyEval_SaveThread();
    hm_status status = hm_grid_create(mask->pixels, &options, &grid->cells);
    PyEval_RestoreThread(thread);
    rwlock_unlock_read(&mask->lock);
    if (status != HM_OK) {
        destroy_grid(grid);
        return raise_status(status, "Grid", NULL);
    }
    return Py_BuildValue("iinN", hm_grid_width(grid->cells), hm_grid_height(grid->cells),
                         (Py_ssize_t)hm_grid_memory(grid->cells),
                         handle_new(grid, GRID_HANDLE, destroy_grid));
}

/* `costs` is None, or the package's own uint8 array of the grid's shape. To flows and crowds this
 * is one more edit. */
static PyObject *set_costs(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    PyObject *handle;
    Py_buffer costs;
    if (!PyArg_ParseTuple(arguments, "Oz*", &handle, &costs))
        return NULL;
    struct grid *grid = PyCapsule_GetPointer(handle, GRID_HANDLE);
    if (!grid) {
        PyBuffer_Release(&costs);
        return NULL;
    }
    mask_lock_write(grid->mask);
    PyThreadState *thread = writer_release_gil();
    const hm_status status = hm_grid_set_costs(grid->cells, costs.buf, hm_grid_width(grid->cells));
    const size_t bytes = hm_grid_memory(grid->cells);
    writer_take_gil(thread);
    rwlock_unlock(&grid->mask->lock);
    PyBuffer_Release(&costs);
    return status == HM_OK ? PyLong_FromSize_t(bytes) : raise_status(status, "costs", NULL);
}

static void destroy_flow(void *pointer)
{
    struct flow *flow = pointer;
    hm_flow_destroy(flow->paths);
    Py_DECREF(flow->grid_handle);
    PyMem_RawFree(flow->targets);
    PyMem_Free(flow);
}

static PyObject *new_flow(PyObject *Py_UNUSED(module), PyObject *handle)
{
    struct grid *grid = PyCapsule_GetPointer(handle, GRID_HANDLE);
    struct flow *flow = grid ? PyMem_Malloc(sizeof *flow) : NULL;
    if (!flow)
        return grid ? PyErr_NoMemory() : NULL;
    Py_INCREF(handle);

    grid_lock_read(grid, NULL);
    *flow = (struct flow){NULL, handle, grid, .edits_seen = grid->edits_seen};
    PyThreadState *thread = PyEval_SaveThread();
    hm_status status = hm_flow_create(grid->cells, &flow->paths);
    PyEval_RestoreThread(thread);
    rwlock_unlock_read(&grid->mask->lock);
    if (status != HM_OK) {
        destroy_flow(flow);
        return raise_status(status, "Flow", NULL);
    }
    return Py_BuildValue("nN", (Py_ssize_t)hm_flow_memory(flow->paths),
                         handle_new(flow, FLOW_HANDLE, destroy_flow));
}

/* `targets` is the package's own int32 array, with every x and then every y. */
static PyObject *aim_flow(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    PyObject *handle, *object;
    struct flow *flow;
    Py_buffer targets;
    if (!PyArg_ParseTuple(arguments, "OO", &handle, &object) ||
        !(flow = PyCapsule_GetPointer(handle, FLOW_HANDLE)) ||
        PyObject_GetBuffer(object, &targets, PyBUF_SIMPLE) < 0)
        return NULL;
    const size_t bytes = (size_t)targets.len;
    int32_t *copy = PyMem_RawMalloc(bytes);
    if (copy)
        memcpy(copy, targets.buf, bytes);
    PyBuffer_Release(&targets);
    if (!copy)
        return PyErr_NoMemory();
    rwlock_lock_upgradable(&flow->grid->mask->lock);
    catch_up(flow->grid, flow, copy, bytes / (2 * sizeof *copy));
    rwlock_unlock(&flow->grid->mask->lock);
    Py_RETURN_NONE;
}

PyMethodDef grid_functions[] = {
    {"new_grid", new_grid, METH_VARARGS, NULL},
    {"set_costs", set_costs, METH_VARARGS, NULL},
    {"new_flow", new_flow, METH_O, NULL},
    {"aim_flow", aim_flow, METH_VARARGS, NULL},
    {0},
};

/* ---- Queries -------------------------------------------------------------------------------- */

static hm_status is_free(const struct job *job, size_t count, void *const *in, void *const *out)
{
    const int32_t *x = in[0], *y = in[1];
    uint8_t *answer = out[0];
    for (size_t i = 0; i < count; i++)
        answer[i] = hm_grid_is_free(job->grid, x[i], y[i]);
    return HM_OK;
}

static hm_status read_flow(const struct job *job, size_t count, void *const *in, void *const *out)
{
    return hm_flow_read(job->flow, count, in[0], in[1], out[0], out[1]);
}

/* clang-format off */
#define CELL INTEGER("x"), INTEGER("y")

const struct query grid_queries[] = {
    {"is_free", is_free, {CELL}, {HIT}, .subject = ON_GRID},
    {"read_flow", read_flow, {CELL}, {{"direction", COLUMN_HEADING, TYPE_UINT8}, PLAIN("cost")},
     .subject = ON_FLOW},
    {0},
};
/* clang-format on */
