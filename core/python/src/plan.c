#include "plan.h"

static void destroy_plan(PyObject *plan)
{
    hm_plan_destroy(((struct plan *)plan)->prepared);
    PyObject_Free(plan);
}

static void destroy_polygon(PyObject *polygon)
{
    hm_polygon_destroy(((struct polygon *)polygon)->prepared);
    PyObject_Free(polygon);
}

PyTypeObject plan_type = HANDLE_TYPE(plan, destroy_plan);
PyTypeObject polygon_type = HANDLE_TYPE(polygon, destroy_polygon);
PyTypeObject frame_type = HANDLE_TYPE(frame, NULL);

static PyObject *new_plan(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    hm_plan_options options = HM_PLAN_OPTIONS;
    int backend, method;
    double reach;
    const char *bytes;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(arguments, "iiiffidiy#", &backend, &method, &options.samples,
                          &options.step, &options.reach, &options.slides, &reach, &options.climb,
                          &bytes, &size))
        return NULL;
    float points[2 * HM_MAX_CORNERS]; /* each x, and then each y */
    size = Py_MIN(size, (Py_ssize_t)sizeof points);
    options.points = (int32_t)((size_t)size / (2 * sizeof *points));
    options.point_x = memcpy(points, bytes, (size_t)size);
    options.point_y = points + options.points;
    options.backend = (hm_backend)backend;
    options.method = (hm_method)method;
    struct plan *plan = handle_new(&plan_type);
    if (!plan)
        return NULL;
    plan->method = options.method;
    plan->cap = options.reach == HM_DEFAULT_REACH ? INFINITY : options.reach;
    plan->reach = reach;
    return handle_or_raise(plan, hm_plan_create(&options, &plan->prepared), "the query's settings");
}

/* `corners` is the package's own float32 array, with a row of x and a row of y in pixels. Python
 * has checked the limits, so a bad argument can only mean that the polygon is not simple. */
static PyObject *new_polygon(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const float *x;
    Py_ssize_t bytes;
    struct polygon *polygon;
    if (!PyArg_ParseTuple(arguments, "y#", &x, &bytes) || !(polygon = handle_new(&polygon_type)))
        return NULL;
    const size_t count = (size_t)bytes / (2 * sizeof *x);
    const hm_status status = hm_polygon_create(count, x, x + count, &polygon->prepared);
    if (status != HM_BAD_ARGUMENT)
        return handle_or_raise(polygon, status, "Polygon");
    Py_DECREF(polygon);
    return raise_status(status, "Polygon",
                        "its edges cross or touch; give each corner once, in order around it");
}

static PyObject *new_frame(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct map_frame place;
    struct frame *frame;
    if (!PyArg_ParseTuple(arguments, "idddddii", &place.height, &place.resolution,
                          &place.cell_metres, &place.x, &place.y, &place.yaw, &place.left,
                          &place.top) ||
        !(frame = handle_new(&frame_type)))
        return NULL;
    frame_prepare(&place);
    frame->place = place;
    return (PyObject *)frame;
}

PyMethodDef plan_functions[] = {
    {"new_plan", new_plan, METH_VARARGS, NULL},
    {"new_polygon", new_polygon, METH_VARARGS, NULL},
    {"new_frame", new_frame, METH_VARARGS, NULL},
    {0},
};
