#include "plan.h"

static void destroy_plan(void *pointer)
{
    struct plan *plan = pointer;
    hm_plan_destroy(plan->prepared);
    PyMem_Free(plan);
}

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
    struct plan *plan = PyMem_Malloc(sizeof *plan);
    if (!plan)
        return PyErr_NoMemory();
    *plan = (struct plan){NULL, options.method,
                          options.reach == HM_DEFAULT_REACH ? INFINITY : options.reach, reach};
    hm_status status = hm_plan_create(&options, &plan->prepared);
    if (status == HM_OK)
        return handle_new(plan, PLAN_HANDLE, destroy_plan);
    destroy_plan(plan);
    return raise_status(status, "the query's settings", NULL);
}

static void destroy_polygon(void *polygon)
{
    hm_polygon_destroy(polygon);
}

/* `corners` is the package's own float32 array, with a row of x and a row of y in pixels. Python
 * has checked the limits, so a bad argument can only mean that the polygon is not simple. */
static PyObject *new_polygon(PyObject *Py_UNUSED(module), PyObject *object)
{
    Py_buffer corners;
    if (PyObject_GetBuffer(object, &corners, PyBUF_SIMPLE) < 0)
        return NULL;
    const size_t count = (size_t)corners.len / (2 * sizeof(float));
    const float *x = corners.buf;
    const char *crossed = "its edges cross or touch; give each corner once, in order around it";
    hm_polygon *polygon;
    hm_status status = hm_polygon_create(count, x, x + count, &polygon);
    PyBuffer_Release(&corners);
    return status == HM_OK
               ? handle_new(polygon, POLYGON_HANDLE, destroy_polygon)
               : raise_status(status, "Polygon", status == HM_BAD_ARGUMENT ? crossed : NULL);
}

#define FRAME_HANDLE "hitmask.frame"

static PyObject *new_frame(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct map_frame frame;
    if (!PyArg_ParseTuple(arguments, "idddddii", &frame.height, &frame.resolution,
                          &frame.cell_metres, &frame.x, &frame.y, &frame.yaw, &frame.left,
                          &frame.top))
        return NULL;
    struct map_frame *kept = PyMem_Malloc(sizeof frame);
    if (!kept)
        return PyErr_NoMemory();
    *kept = frame;
    frame_prepare(kept);
    return handle_new(kept, FRAME_HANDLE, PyMem_Free);
}

int to_frame(PyObject *handle, void *frame)
{
    const void *found = handle == Py_None ? NULL : PyCapsule_GetPointer(handle, FRAME_HANDLE);
    *(const struct map_frame **)frame = found;
    return found || handle == Py_None;
}

PyMethodDef plan_functions[] = {
    {"new_plan", new_plan, METH_VARARGS, NULL},
    {"new_polygon", new_polygon, METH_O, NULL},
    {"new_frame", new_frame, METH_VARARGS, NULL},
    {0},
};
