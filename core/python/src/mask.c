/* Makes a mask, and has the calls that take no rows, such as the distance field. */
#include "mask.h"

#include "array.h"
#include "aside.h"
#include "bindings/edits.h"
#include "maps/units.h"

/* About the most nanoseconds that these take, which for new memory is mostly page faults. */
#define TIME_TO_READ_A_PIXEL 1.5
#define TIME_TO_CROSS_AN_EDGE 2.0 /* with one row */
#define FAULTS_SLOW_AN_INDEX 3.0  /* times */

static void destroy_mask(PyObject *object)
{
    struct mask *mask = (struct mask *)object;
    hm_index_destroy(mask->scene.index);
    hm_mask_destroy(mask->scene.mask);
    PyObject_Free(mask);
}

PyTypeObject mask_type = HANDLE_TYPE(mask, destroy_mask);

/* Clamped to 32 bits, so that the library refuses a side that is too long. */
static int32_t side_of(const struct array *picture, int dimension)
{
    return (int32_t)Py_MIN(picture->view.shape[dimension], INT32_MAX);
}

static PyObject *mask_from(const struct array *picture, hm_fill outside, struct scene scene)
{
    struct mask *mask = handle_new(&mask_type);
    if (!mask)
        return NULL;
    mask->scene = scene;
    const int32_t width = side_of(picture, 1), height = side_of(picture, 0);
    PyThreadState *thread = PyEval_SaveThread();
    const hm_status status =
        hm_mask_from_bytes(picture->data, width, height, width, outside, &mask->scene.mask);
    PyEval_RestoreThread(thread);
    return handle_or_raise(mask, status, "Mask");
}

static PyObject *new_mask(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    PyObject *object, *mask = NULL;
    hm_fill outside;
    struct scene scene = {0};
    if (!PyArg_ParseTuple(arguments, "Oiib", &object, &outside, &scene.backend,
                          &scene.is_automatic))
        return NULL;
    struct array picture;
    if (array_open_contiguous(&picture, object, "array", 2, UINT8, false))
        mask = mask_from(&picture, outside, scene);
    array_close(&picture);
    return mask;
}

static PyObject *prepare(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct mask *mask;
    int rays;
    if (!PyArg_ParseTuple(arguments, "O!p", &mask_type, &mask, &rays))
        return NULL;
    rwlock_lock_upgradable(&mask->lock);
    const double time = scene_time_to_update(&mask->scene, rays);
    if (is_long(FAULTS_SLOW_AN_INDEX * time)) {
        rwlock_unlock(&mask->lock);
        return call_aside("prepare", arguments);
    }
    hm_status status = HM_OK;
    if (time > 0) {
        rwlock_upgrade(&mask->lock);
        PyThreadState *thread = writer_release_gil();
        status = scene_update_index(&mask->scene, rays);
        writer_take_gil(thread);
    }
    rwlock_unlock(&mask->lock);
    return none_or_raise(status, "build_index");
}

static PyObject *describe_mask(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct mask *mask;
    if (!PyArg_ParseTuple(arguments, "O!", &mask_type, &mask))
        return NULL;
    rwlock_lock_upgradable(&mask->lock);
    const size_t bytes = hm_mask_memory(mask->scene.mask) + hm_index_memory(mask->scene.index);
    const hm_box box = hm_mask_bounds(mask->scene.mask);
    rwlock_unlock(&mask->lock);
    return Py_BuildValue("n(iiii)", (Py_ssize_t)bytes, box.x, box.y, box.width, box.height);
}

/* `out` is the package's own new array, with rows of `width` bytes. It must not be empty. */
static PyObject *read_box(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct mask *mask;
    hm_box box;
    uint8_t *out;
    Py_ssize_t bytes;
    if (!PyArg_ParseTuple(arguments, "O!iiiy#", &mask_type, &mask, &box.x, &box.y, &box.width, &out,
                          &bytes))
        return NULL;
    if (is_long(TIME_TO_READ_A_PIXEL * (double)bytes))
        return call_aside("read_box", arguments);
    box.height = (int32_t)(bytes / Py_MAX(box.width, 1));
    rwlock_lock_read(&mask->lock);
    PyThreadState *thread = PyEval_SaveThread();
    hm_status status = hm_mask_to_bytes(mask->scene.mask, box, out, box.width);
    PyEval_RestoreThread(thread);
    rwlock_unlock_read(&mask->lock);
    return none_or_raise(status, "to_array");
}

TARGET_CLONES static void scale_field(float *field, size_t count, double factor)
{
    for (size_t i = 0; i < count; i++)
        field[i] = (float)(field[i] * factor);
}

static bool fill_field(struct mask *mask, double pixel, bool is_signed, const struct array *field)
{
    const int32_t width = hm_mask_width(mask->scene.mask),
                  height = hm_mask_height(mask->scene.mask);
    if (side_of(field, 1) != width || side_of(field, 0) != height)
        return raise_status(HM_BAD_ARGUMENT, "distance_field", "out is not of the mask's shape");
    hm_field_options options = HM_FIELD_OPTIONS;
    options.backend = mask->scene.backend;
    options.is_signed = is_signed;
    rwlock_lock_read(&mask->lock);
    PyThreadState *thread = PyEval_SaveThread();
    hm_status status =
        hm_distance_field(mask->scene.mask, &options, field->view.buf, width * (int)sizeof(float));
    if (status == HM_OK && pixel != 1)
        scale_field(field->view.buf, (size_t)width * (size_t)height, pixel);
    PyEval_RestoreThread(thread);
    rwlock_unlock_read(&mask->lock);
    return status == HM_OK || raise_status(status, "distance_field", NULL);
}

static PyObject *distance_field(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct mask *mask;
    double pixel;
    PyObject *object;
    int is_signed;
    if (!PyArg_ParseTuple(arguments, "O!dpO", &mask_type, &mask, &pixel, &is_signed, &object))
        return NULL;
    struct array field;
    const bool done = array_open_contiguous(&field, object, "out", 2, FLOAT32, true) &&
                      fill_field(mask, pixel, is_signed, &field);
    array_close(&field);
    return done ? Py_BuildValue("") : NULL;
}

/* `corners` is the package's own float32 array, with a row of x and a row of y in pixels. Gives
 * False, and draws nothing, if one is beyond the limit. */
static PyObject *fill_polygon(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct mask *mask;
    const float *x;
    Py_ssize_t bytes;
    int solid;
    if (!PyArg_ParseTuple(arguments, "O!y#p", &mask_type, &mask, &x, &bytes, &solid))
        return NULL;
    const size_t count = (size_t)bytes / (2 * sizeof *x);
    const double rows = fmin(range_of(x + count, count), hm_mask_height(mask->scene.mask));
    const double time = TIME_TO_CROSS_AN_EDGE * (double)count * rows;
    if (is_long(time))
        return call_aside("fill_polygon", arguments);
    mask_lock_write(mask);
    PyThreadState *thread = time > 1e5 ? writer_release_gil() : NULL;
    hm_status status = fill_corners(&mask->scene, count, x, x + count, solid ? HM_SOLID : HM_FREE);
    if (thread)
        writer_take_gil(thread);
    rwlock_unlock(&mask->lock);
    return PyBool_FromLong(status == HM_OK);
}

PyMethodDef mask_functions[] = {
    {"new_mask", new_mask, METH_VARARGS, NULL},
    {"prepare", prepare, METH_VARARGS, NULL},
    {"describe_mask", describe_mask, METH_VARARGS, NULL},
    {"read_box", read_box, METH_VARARGS, NULL},
    {"distance_field", distance_field, METH_VARARGS, NULL},
    {"fill_polygon", fill_polygon, METH_VARARGS, NULL},
    {0},
};
