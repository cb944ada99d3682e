/* Makes a mask, and does what takes the whole of it. */
#include "mask.h"

#include "array.h"
#include "plan.h"

static void discard_mask(void *pointer)
{
    struct mask *mask = pointer;
    hm_index_destroy(mask->upkeep.index);
    hm_mask_destroy(mask->pixels);
    PyMem_Free(mask);
}

static int to_mask(PyObject *handle, void *mask)
{
    return (*(struct mask **)mask = PyCapsule_GetPointer(handle, MASK_HANDLE)) != NULL;
}

/* A side that is too long stays so, and the library refuses it. */
static int32_t side_of(const struct array *picture, int dimension)
{
    return (int32_t)Py_MIN(picture->view.shape[dimension], INT32_MAX);
}

static bool copy_pixels(struct mask *mask, PyObject *object, hm_fill outside)
{
    struct array picture;
    bool done = array_open_packed(&picture, object, "array", 2, UINT8, false);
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
        discard_mask(mask);
        return NULL;
    }
    mask->upkeep = (struct upkeep){mask->pixels, (hm_backend)backend, .is_automatic = is_automatic};
    return handle_new(mask, MASK_HANDLE, discard_mask);
}

static PyObject *prepare(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct mask *mask;
    int rays;
    if (!PyArg_ParseTuple(arguments, "O&p", to_mask, &mask, &rays))
        return NULL;
    gate_enter(&mask->gate);
    hm_status status = upkeep_prepare(&mask->upkeep, &mask->gate, rays);
    gate_leave(&mask->gate);
    return status == HM_OK ? Py_BuildValue("") : raise_status(status, "build_index", NULL);
}

static PyObject *mask_memory(PyObject *Py_UNUSED(module), PyObject *handle)
{
    struct mask *mask;
    if (!to_mask(handle, &mask))
        return NULL;
    gate_enter(&mask->gate);
    const size_t bytes = hm_mask_memory(mask->pixels) + hm_index_memory(mask->upkeep.index);
    gate_leave(&mask->gate);
    return PyLong_FromSize_t(bytes);
}

static PyObject *bounds(PyObject *Py_UNUSED(module), PyObject *handle)
{
    struct mask *mask;
    if (!to_mask(handle, &mask))
        return NULL;
    gate_enter(&mask->gate);
    const hm_box box = hm_mask_bounds(mask->pixels);
    gate_leave(&mask->gate);
    return Py_BuildValue("iiii", box.x, box.y, box.width, box.height);
}

static PyObject *read_box(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct mask *mask;
    PyObject *object;
    int x, y;
    if (!PyArg_ParseTuple(arguments, "O&iiO", to_mask, &mask, &x, &y, &object))
        return NULL;
    struct array picture;
    bool done = array_open_packed(&picture, object, "out", 2, BOOL, true);
    if (done) {
        const hm_box box = {x, y, side_of(&picture, 1), side_of(&picture, 0)};
        mask_start_reading(mask);
        PyThreadState *thread = PyEval_SaveThread();
        hm_status status = hm_mask_to_bytes(mask->pixels, box, picture.data, box.width);
        PyEval_RestoreThread(thread);
        gate_stop_reading(&mask->gate);
        done = status == HM_OK || raise_status(status, "to_array", NULL);
    }
    array_close(&picture);
    return done ? Py_BuildValue("") : NULL;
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
    options.backend = mask->upkeep.backend;
    options.is_signed = is_signed;
    mask_start_reading(mask);
    PyThreadState *thread = PyEval_SaveThread();
    hm_status status =
        hm_distance_field(mask->pixels, &options, field->view.buf, width * (int)sizeof(float));
    if (status == HM_OK && frame_pixel(frame) != 1)
        scale_field(field->view.buf, (size_t)width * (size_t)height, frame_pixel(frame));
    PyEval_RestoreThread(thread);
    gate_stop_reading(&mask->gate);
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
    const bool done = array_open_packed(&field, object, "out", 2, FLOAT32, true) &&
                      fill_field(mask, frame, is_signed, &field);
    array_close(&field);
    return done ? Py_BuildValue("") : NULL;
}

/* `corners` has a row of x and a row of y, in pixels, and no other thread can reach it. */
static PyObject *fill_polygon(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct mask *mask;
    PyObject *object;
    double width, height;
    int solid;
    if (!PyArg_ParseTuple(arguments, "O&Oddp", to_mask, &mask, &object, &width, &height, &solid))
        return NULL;
    struct array corners;
    bool done = array_open_packed(&corners, object, "corners", 2, FLOAT32, false);
    if (done) {
        const size_t count = (size_t)corners.view.len / (2 * sizeof(float));
        const float *x = corners.view.buf;
        mask_start_editing(mask);
        hm_status status =
            hm_mask_fill_polygon(mask->pixels, count, x, x + count, solid ? HM_SOLID : HM_FREE);
        upkeep_note_edit(&mask->upkeep, width, height);
        gate_leave(&mask->gate);
        done = status == HM_OK || raise_status(status, "fill_polygon", NULL);
    }
    array_close(&corners);
    return done ? Py_BuildValue("") : NULL;
}

PyMethodDef mask_functions[] = {
    {"new_mask", new_mask, METH_VARARGS, NULL},
    {"prepare", prepare, METH_VARARGS, NULL},
    {"mask_memory", mask_memory, METH_O, NULL},
    {"bounds", bounds, METH_O, NULL},
    {"read_box", read_box, METH_VARARGS, NULL},
    {"distance_field", distance_field, METH_VARARGS, NULL},
    {"fill_polygon", fill_polygon, METH_VARARGS, NULL},
    {0},
};
