#include "grid.h"

#include "aside.h"
#include "query.h"

/* About the most nanoseconds that these take, which for new memory is mostly page faults. */
#define TIME_TO_BUILD_A_CELL 2.0
#define TIME_TO_CLEAR_A_PIXEL 10.0 /* with a clearance */
#define TIME_TO_MAKE_A_FLOW_CELL 12.0

/* ---- Catching up ---------------------------------------------------------------------------- */

/* Updates the grid, and the flow unless it is NULL. The caller holds the lock in upgradable mode.
 */
static void catch_up(struct grid *grid, struct flow *flow)
{
    rwlock_upgrade(&grid->mask->lock);
    PyThreadState *thread = writer_release_gil();
    hm_grid_update(grid->cells);
    if (flow && flow->targets) {
        const int32_t *x = (void *)PyBytes_AS_STRING(flow->targets);
        const size_t count = (size_t)PyBytes_GET_SIZE(flow->targets) / (2 * sizeof *x);
        hm_flow_build(flow->paths, count, x, x + count);
    }
    writer_take_gil(thread);
    grid->edits_seen = grid->mask->edits;
    if (flow)
        flow->edits_seen = grid->edits_seen;
}

static bool is_behind(const struct grid *grid, const struct flow *flow)
{
    const uint64_t edits = grid->mask->edits;
    return grid->edits_seen != edits || (flow && flow->edits_seen != edits);
}

void grid_lock_read(struct grid *grid, struct flow *flow)
{
    struct mask *mask = grid->mask;
    rwlock_lock_upgradable(&mask->lock);
    if (is_behind(grid, flow))
        catch_up(grid, flow);
    rwlock_downgrade(&mask->lock);
}

static double time_to_catch_up(const struct grid *grid, const struct flow *flow)
{
    return (is_behind(grid, NULL) ? grid->time_to_build : 0) +
           (flow ? TIME_TO_SEARCH_A_CELL * grid_area(grid) : 0);
}

static PyObject *update_grid(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct grid *grid;
    PyObject *flow;
    if (!PyArg_ParseTuple(arguments, "O!O", &grid_type, &grid, &flow))
        return NULL;
    grid_lock_read(grid, as_handle(flow, &flow_type));
    rwlock_unlock_read(&grid->mask->lock);
    Py_RETURN_NONE;
}

bool grid_update_if_long(struct grid *grid, struct flow *flow)
{
    if (!is_behind(grid, flow) || !is_long(time_to_catch_up(grid, flow)))
        return true;
    PyObject *arguments = PyTuple_Pack(2, grid, flow ? (PyObject *)flow : Py_None);
    PyObject *done = arguments ? call_aside("update_grid", arguments) : NULL;
    Py_XDECREF(arguments);
    Py_XDECREF(done);
    return done != NULL;
}

/* ---- Making and aiming ---------------------------------------------------------------------- */

static void destroy_grid(PyObject *object)
{
    struct grid *grid = (struct grid *)object;
    hm_grid_destroy(grid->cells);
    Py_DECREF(grid->mask);
    PyObject_Free(grid);
}

static void destroy_flow(PyObject *object)
{
    struct flow *flow = (struct flow *)object;
    hm_flow_destroy(flow->paths);
    Py_DECREF(flow->grid);
    Py_XDECREF(flow->targets);
    PyObject_Free(flow);
}

PyTypeObject grid_type = HANDLE_TYPE(grid, destroy_grid);
PyTypeObject flow_type = HANDLE_TYPE(flow, destroy_flow);

static PyObject *new_grid(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    hm_grid_options options = HM_GRID_OPTIONS;
    struct mask *mask;
    if (!PyArg_ParseTuple(arguments, "O!iiif", &mask_type, &mask, &options.cell,
                          &options.directions, &options.corners, &options.clearance))
        return NULL;
    const double per_pixel = options.clearance > 0 ? TIME_TO_CLEAR_A_PIXEL
                                                   : TIME_TO_BUILD_A_CELL / Py_MAX(options.cell, 1);
    if (is_long(per_pixel * scene_area(&mask->scene)))
        return call_aside("new_grid", arguments);
    struct grid *grid = handle_new(&grid_type);
    if (!grid)
        return NULL;
    grid->time_to_build = per_pixel * scene_area(&mask->scene);
    options.backend = mask->scene.backend;
    Py_INCREF(mask);
    grid->mask = mask;

    rwlock_lock_read(&mask->lock);
    grid->edits_seen = mask->edits;
    PyThreadState *thread = PyEval_SaveThread();
    const hm_status status = hm_grid_create(mask->scene.mask, &options, &grid->cells);
    PyEval_RestoreThread(thread);
    rwlock_unlock_read(&mask->lock);
    const hm_grid *cells = grid->cells; /* NULL if it has failed */
    return Py_BuildValue("iinN", hm_grid_width(cells), hm_grid_height(cells),
                         (Py_ssize_t)hm_grid_memory(cells), handle_or_raise(grid, status, "Grid"));
}

/* `costs` is None, or the package's own uint8 array of the grid's shape. To flows and crowds this
 * is one more edit. */
static PyObject *set_costs(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct grid *grid;
    const uint8_t *costs;
    Py_ssize_t count;
    if (!PyArg_ParseTuple(arguments, "O!z#", &grid_type, &grid, &costs, &count))
        return NULL;
    mask_lock_write(grid->mask);
    PyThreadState *thread = writer_release_gil();
    const hm_status status = hm_grid_set_costs(grid->cells, costs, hm_grid_width(grid->cells));
    const size_t bytes = hm_grid_memory(grid->cells);
    writer_take_gil(thread);
    rwlock_unlock(&grid->mask->lock);
    return status == HM_OK ? PyLong_FromSize_t(bytes) : raise_status(status, "costs", NULL);
}

static PyObject *new_flow(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct grid *grid;
    if (!PyArg_ParseTuple(arguments, "O!", &grid_type, &grid))
        return NULL;
    if (is_long(time_to_catch_up(grid, NULL) + TIME_TO_MAKE_A_FLOW_CELL * grid_area(grid)))
        return call_aside("new_flow", arguments);
    struct flow *flow = handle_new(&flow_type);
    if (!flow)
        return NULL;
    Py_INCREF(grid);
    flow->grid = grid;

    grid_lock_read(grid, NULL);
    flow->edits_seen = grid->edits_seen;
    PyThreadState *thread = PyEval_SaveThread();
    const hm_status status = hm_flow_create(grid->cells, &flow->paths);
    PyEval_RestoreThread(thread);
    rwlock_unlock_read(&grid->mask->lock);
    const Py_ssize_t bytes = (Py_ssize_t)hm_flow_memory(flow->paths);
    return Py_BuildValue("nN", bytes, handle_or_raise(flow, status, "Flow"));
}

static PyObject *aim_flow(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct flow *flow;
    PyObject *targets;
    if (!PyArg_ParseTuple(arguments, "O!S", &flow_type, &flow, &targets))
        return NULL;
    const bool is_aimed = flow->targets && !is_behind(flow->grid, flow) &&
                          PyObject_RichCompareBool(flow->targets, targets, Py_EQ) == 1;
    if (!is_aimed && is_long(time_to_catch_up(flow->grid, flow)))
        return call_aside("aim_flow", arguments);
    rwlock_lock_upgradable(&flow->grid->mask->lock);
    Py_INCREF(targets);
    Py_XSETREF(flow->targets, targets);
    catch_up(flow->grid, flow);
    rwlock_unlock(&flow->grid->mask->lock);
    Py_RETURN_NONE;
}

PyMethodDef grid_functions[] = {
    {"new_grid", new_grid, METH_VARARGS, NULL},       {"set_costs", set_costs, METH_VARARGS, NULL},
    {"update_grid", update_grid, METH_VARARGS, NULL}, {"new_flow", new_flow, METH_VARARGS, NULL},
    {"aim_flow", aim_flow, METH_VARARGS, NULL},       {0},
};

/* ---- Queries -------------------------------------------------------------------------------- */

/* These two and unit_vector are asked of the grid's mask, whose frame converts their floats. */

/* NaN, like any point that is too far, gives a cell outside every grid. */
KERNEL(to_cells)
{
    (void)job;
    const int32_t *side = in[2];
    for (int axis = 0; axis < 2; axis++)
        for (size_t i = 0; i < count; i++)
            ((int32_t *)out[axis])[i] = to_int32(floor(((float *)in[axis])[i] / (double)side[i]));
    return HM_OK;
}

KERNEL(from_cells)
{
    (void)job;
    const int32_t *side = in[2];
    for (int axis = 0; axis < 2; axis++)
        for (size_t i = 0; i < count; i++)
            ((float *)out[axis])[i] = (float)((((int32_t *)in[axis])[i] + 0.5) * side[i]);
    return HM_OK;
}

/* clang-format off */
#define CELL INTEGER("x"), INTEGER("y")

const struct query grid_queries[] = {
    {"is_free", is_free, {CELL}, .answers = {HIT}},
    {"read", read_flow, {CELL}, {{"direction", COLUMN_HEADING, TYPE_UINT8}, PLAIN("cost")},
     .result = "Way"},
    {"to_cells", to_cells, {XY, INTEGER("cell")}, {CELL}, .result = "Vector"},
    {"from_cells", from_cells, {CELL, INTEGER("cell")}, {XY}, .result = "Vector"},
    {"unit_vector", unit_vector, {INTEGER("direction")}, {DIRECTION}, .result = "Vector"},
    {0},
};
/* clang-format on */
