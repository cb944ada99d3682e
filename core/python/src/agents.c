/* Moves agents. Both functions return the library's status, and Python finds the agent that caused
 * an error. */
#include "array.h"
#include "grid.h"

static PyObject *move_agent(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct grid *grid;
    int32_t x, y;
    int direction;
    if (!PyArg_ParseTuple(arguments, "O!iii", &grid_type, &grid, &x, &y, &direction) ||
        !grid_update_if_long(grid, NULL))
        return NULL;
    grid_lock_read(grid, NULL);
    const hm_status status = hm_grid_move(grid->cells, (hm_direction)direction, &x, &y);
    rwlock_unlock_read(&grid->mask->lock);
    return Py_BuildValue("iii", (int)status, x, y);
}

/* The library checks exclusive agents' cells once and then uses them as indices, so they move in a
 * copy that no other thread can change. It needs no GIL. */
static hm_status step_exclusive(const hm_grid *grid, const hm_step_options *options, size_t count,
                                int32_t *x, int32_t *y, uint8_t *heading)
{
    const size_t bytes = count * sizeof *x;
    int32_t *copy = PyMem_RawMalloc(2 * bytes);
    if (!copy)
        return HM_NO_MEMORY;
    memcpy(copy, x, bytes);
    memcpy(copy + count, y, bytes);
    const hm_status status = hm_agents_step(grid, options, count, copy, copy + count, heading);
    memcpy(x, copy, bytes);
    memcpy(y, copy + count, bytes);
    PyMem_RawFree(copy);
    return status;
}

enum { X, Y, HEADING, RESERVED, ARRAYS };

/* The tick is counted here, since a Ctrl-C may be raised as soon as Python code runs again. */
static bool set_tick(PyObject *agents, uint64_t tick)
{
    PyObject *number = PyLong_FromUnsignedLongLong(tick);
    const bool is_set = number && PyObject_SetAttrString(agents, "tick", number) == 0;
    Py_XDECREF(number);
    return is_set;
}

static PyObject *step_crowd(PyObject *agents, struct grid *grid, struct flow *flow,
                            hm_step_options *options, const struct array *arrays)
{
    const Py_ssize_t count = arrays[HEADING].view.len, bytes = count * (Py_ssize_t)sizeof(int32_t);
    if (arrays[X].view.len != bytes || arrays[Y].view.len != bytes)
        return PyErr_Format(PyExc_ValueError, "the agents' x, y and heading differ in length");
    const Py_buffer *reserved = &arrays[RESERVED].view;
    if (reserved->obj && (reserved->shape[0] != hm_grid_height(grid->cells) ||
                          reserved->shape[1] != hm_grid_width(grid->cells)))
        return PyErr_Format(PyExc_ValueError, "reserved is not of the grid's shape");
    options->exclusive = reserved->obj ? reserved->buf : NULL;
    options->flow = flow ? flow->paths : NULL;

    if (!grid_update_if_long(grid, flow))
        return NULL;
    grid_lock_read(grid, flow);
    PyThreadState *thread = (double)count * options->ticks >= 1024 ? writer_release_gil() : NULL;
    const hm_status status = (options->exclusive ? step_exclusive : hm_agents_step)(
        grid->cells, options, (size_t)count, arrays[X].view.buf, arrays[Y].view.buf,
        arrays[HEADING].view.buf);
    if (thread)
        writer_take_gil(thread);
    rwlock_unlock_read(&grid->mask->lock);
    if (status <= HM_INVALID_ROWS && !set_tick(agents, options->first_tick + options->ticks))
        return NULL;
    return PyLong_FromLong(status);
}

static PyObject *step_agents(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    PyObject *agents, *flow_or_none, *objects[ARRAYS];
    struct grid *grid;
    hm_step_options options = HM_STEP_OPTIONS;
    if (!PyArg_ParseTuple(arguments, "OO!OiKKIIOOOO", &agents, &grid_type, &grid, &flow_or_none,
                          &options.policy, &options.seed, &options.first_tick, &options.ticks,
                          &options.first_agent, &objects[X], &objects[Y], &objects[HEADING],
                          &objects[RESERVED]))
        return NULL;
    struct flow *flow = as_handle(flow_or_none, &flow_type);
    if (flow && flow->grid != grid)
        return PyErr_Format(PyExc_ValueError, "the flow is over another grid than the agents'");

    struct array arrays[ARRAYS];
    for (int k = 0; k < ARRAYS; k++)
        array_open_number(&arrays[k], OTHER_ELEMENT);
    const bool opened =
        array_open_contiguous(&arrays[X], objects[X], "x", 0, INT32, true) &&
        array_open_contiguous(&arrays[Y], objects[Y], "y", 0, INT32, true) &&
        array_open_contiguous(&arrays[HEADING], objects[HEADING], "heading", 0, UINT8,
                              options.policy == HM_POLICY_PERSISTENT) &&
        (objects[RESERVED] == Py_None ||
         array_open_contiguous(&arrays[RESERVED], objects[RESERVED], "reserved", 2, BOOL, true));
    PyObject *status = opened ? step_crowd(agents, grid, flow, &options, arrays) : NULL;
    for (int k = 0; k < ARRAYS; k++)
        array_close(&arrays[k]);
    return status;
}

PyMethodDef agents_functions[] = {
    {"move_agent", move_agent, METH_VARARGS, NULL},
    {"step_agents", step_agents, METH_VARARGS, NULL},
    {0},
};
