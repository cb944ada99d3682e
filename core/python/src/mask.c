/* Makes a mask, and has the calls that take no rows, such as the distance field. */
#include "mask.h"

#include "array.h"
#include "plan.h"

static void destroy_mask(void *pointer)
{
    struct mask *mask = pointer;
    hm_index_destroy(mask->lazy.index);
    hm_mask_destroy(mask->pixels);
    PyMem_Free(mask);
}

static int to_mask(PyObject *handle, void *mask)
{
    return (*(struct mask **)mask = PyCapsule_GetPointer(handle, MASK_HANDLE)) != NULL;
}

/* Clamped to 32 bits, so that the library refuses a side that is too long. */
static int32_t side_of(const struct array *picture, int dimension)
{
    return (int32_t)Py_MIN(picture->view.shape[dimension], INT32_MAX);
}

static bool copy_pixels(struct mask *mask, PyObject *object, hm_fill outside)
{
    struct array picture;
    bool done = array_open_contiguous(&picture, object, "array", 2, UINT8, false);
    if (done) {
        const int32_t width = side_of(&picture, 1), height = side_of(&picture, 0);
        PyThreadState *thread = PyEval_SaveThread();
        hm_status status =
            hm_mask_from_bytes(picture.data, width, height, width, outside, &mask->pixels);
        PyEval_RestoreThread(thread);
        done = status == HM_OK || raise_status(status, "Mask", NULL);
    }
    array_close(&picture);
    return done;
}

static PyObject *new_mask(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    PyObject *picture;
    int solid_outside, backend, is_automatic;
    if (!PyArg_ParseTuple(arguments, "Opip", &picture, &solid_outside, &backend, &is_automatic))
        return NULL;
    struct mask *mask = PyMem_Calloc(1, sizeof *mask);
    if (!mask)
        return PyErr_NoMemory();
    if (!copy_pixels(mask, picture, solid_outside ? HM_SOLID : HM_FREE)) {
        destroy_mask(mask);
        return NULL;
    }
    mask->lazy =
        (struct lazy_index){mask->pixels, (hm_backend)backend, .is_automatic = is_automatic};
    return handle_new(mask, MASK_HANDLE, destroy_mask);
}

static PyObject *none_or_raise(hm_status status, const char *subject)
{
    return status == HM_OK ? Py_BuildValue("") : raise_status(status, subject, NULL);
}

static PyObject *prepare(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct mask *mask;
    int rays;
    if (!PyArg_ParseTuple(arguments, "O&p", to_mask, &mask, &rays))
        return NULL;
    rwlock_lock_upgradable(&mask->lock);
    hm_status status = lazy_index_build(&mask->lazy, &mask->lock, rays);
    rwlock_unlock(&mask->lock);
    return none_or_raise(status, "build_index");
}

static PyObject *describe_mask(PyObject *Py_UNUSED(module), PyObject *handle)
{
    struct mask *mask;
    if (!to_mask(handle, &mask))
        return NULL;
    rwlock_lock_upgradable(&mask->lock);
    const size_t bytes = hm_mask_memory(mask->pixels) + hm_index_memory(mask->lazy.index);
    const hm_box box = hm_mask_bounds(mask->pixels);
    rwlock_unlock(&mask->lock);
    return Py_BuildValue("n(iiii)", (Py_ssize_t)bytes, box.x, box.y, box.width, box.height);
}

/* `out` is the package's own new array, with rows of `width` bytes. It must not be empty. */
static PyObject *read_box(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct mask *mask;
    hm_box box;
    Py_buffer out;
    if (!PyArg_ParseTuple(arguments, "O&iiiw*", to_mask, &mask, &box.x, &box.y, &box.width, &out))
        return NULL;
    box.height = (int32_t)(out.len / Py_MAX(box.width, 1));
    mask_lock_read(mask);
    PyThreadState *thread = PyEval_SaveThread();
    hm_status status = hm_mask_to_bytes(mask->pixels, box, out.buf, box.width);
    PyEval_RestoreThread(thread);
    rwlock_unlock_read(&mask->lock);
    PyBuffer_Release(&out);
    return none_or_raise(status, "to_array");
}

TARGET_CLONES static void scale_field(float *field, size_t count, double factor)
{
    for (size_t i = 0; i < count; i++)
        field[i] = (float)(field[i] * factor);
}

static bool fill_field(struct mask *mask, const struct map_frame *frame, bool is_signed,
                       const struct array *field)
{
    const int32_t width = hm_mask_width(mask->pixels), height = hm_mask_height(mask->pixels);
    if (side_of(field, 1) != width || side_of(field, 0) != height)
        return raise_status(HM_BAD_ARGUMENT, "distance_field", "out is not of the mask's shape");
    hm_field_options options = HM_FIELD_OPTIONS;
    options.backend = mask->lazy.backend;
    options.is_signed = is_signed;
    mask_lock_read(mask);
    PyThreadState *thread = PyEval_SaveThread();
    hm_status status =
        hm_distance_field(mask->pixels, &options, field->view.buf, width * (int)sizeof(float));
    if (status == HM_OK && frame_pixel(frame) != 1)
        scale_field(field->view.buf, (size_t)width * (size_t)height, frame_pixel(frame));
    PyEval_RestoreThread(thread);
    rwlock_unlock_read(&mask->lock);
    return status == HM_OK || raise_status(status, "distance_field", NULL);
}

static PyObject *distance_field(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct mask *mask;
    const struct map_frame *frame;
    PyObject *object;
    int is_signed;
    if (!PyArg_ParseTuple(arguments, "O&O&pO", to_mask, &mask, to_frame, &frame, &is_signed,
                          &object))
        return NULL;
    struct array field;
    const bool done = array_open_contiguous(&field, object, "out", 2, FLOAT32, true) &&
                      fill_field(mask, frame, is_signed, &field);
    array_close(&field);
    return done ? Py_BuildValue("") : NULL;
}

/* `corners` is the package's own float32 array, with a row of x and a row of y in pixels. */
static PyObject *fill_polygon(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct mask *mask;
    Py_buffer corners;
    double width, height;
    int solid;
    if (!PyArg_ParseTuple(arguments, "O&y*ddp", to_mask, &mask, &corners, &width, &height, &solid))
        return NULL;
    const size_t count = (size_t)corners.len / (2 * sizeof(float));
    const float *x = corners.buf;
    mask_lock_write(mask);
    hm_status status =
        hm_mask_fill_polygon(mask->pixels, count, x, x + count, solid ? HM_SOLID : HM_FREE);
    lazy_index_note_edit(&mask->lazy, width, height);
    rwlock_unlock(&mask->lock);
    PyBuffer_Release(&corners);
    return none_or_raise(status, "fill_polygon");
}

PyMethodDef mask_functions[] = {
    {"new_mask", new_mask, METH_VARARGS, NULL},
    {"prepare", prepare, METH_VARARGS, NULL},
    {"describe_mask", describe_mask, METH_O, NULL},
    {"read_box", read_box, METH_VARARGS, NULL},
    {"distance_field", distance_field, METH_VARARGS, NULL},
    {"fill_polygon", fill_polygon, METH_VARARGS, NULL},
    {0},
};
