#include "array.h"

static struct {
    const char *name;
    size_t size;
    PyObject *dtype;
} elements[] = {
    [FLOAT32] = {"float32", 4, NULL}, [FLOAT64] = {"float64", 8, NULL},
    [INT32] = {"int32", 4, NULL},     [INT64] = {"int64", 8, NULL},
    [UINT32] = {"uint32", 4, NULL},   [UINT8] = {"uint8", 1, NULL},
    [BOOL] = {"bool", 1, NULL},
};

bool elements_find(void)
{
    for (size_t k = 0; k < Py_ARRAY_LENGTH(elements); k++) {
        elements[k].dtype = PyObject_CallFunction(imports.dtype, "s", elements[k].name);
        if (!elements[k].dtype)
            return false;
    }
    return true;
}

size_t element_size(enum element element)
{
    return elements[element].size;
}

/* A byte-swapped or unaligned array's format starts with a prefix, and so is OTHER_ELEMENT. */
static enum element element_of(const Py_buffer *view)
{
    const char letter = view->format[0];
    if (letter == 'i' || letter == 'l' || letter == 'q')
        return view->itemsize == 4 ? INT32 : INT64;
    if (letter == 'I' || letter == 'L')
        return view->itemsize == 4 ? UINT32 : OTHER_ELEMENT;
    return letter == 'f'   ? FLOAT32
           : letter == 'd' ? FLOAT64
           : letter == 'B' ? UINT8
           : letter == '?' ? BOOL
                           : OTHER_ELEMENT;
}

PyObject *shape_tuple(const struct shape *shape)
{
    PyObject *tuple = PyTuple_New(shape->count);
    for (int d = 0; tuple && d < shape->count; d++) {
        PyObject *side = PyLong_FromSsize_t(shape->sides[d]);
        if (side)
            PyTuple_SET_ITEM(tuple, d, side);
        else
            Py_CLEAR(tuple);
    }
    return tuple;
}

void array_open_number(struct array *array, enum element element)
{
    array->element = element;
    array->data = (char *)&array->number;
    array->view.obj = array->pin = array->copy = NULL;
    array->view.ndim = 0;
}

/* No other code can resize a new array, so it is not pinned. */
bool array_open_new(struct array *array, const struct shape *shape, enum element element)
{
    array_open_number(array, element);
    PyObject *arguments[] = {shape_tuple(shape), elements[element].dtype};
    PyObject *made = arguments[0] ? PyObject_Vectorcall(imports.empty, arguments, 2, NULL) : NULL;
    const bool held = made && PyObject_GetBuffer(made, &array->view, PyBUF_STRIDED) == 0;
    Py_XDECREF(arguments[0]);
    Py_XDECREF(made);
    if (held)
        array->data = array->view.buf;
    return held;
}

void array_close(struct array *array)
{
    if (array->view.obj)
        PyBuffer_Release(&array->view);
    Py_CLEAR(array->pin);
    if (array->copy)
        PyMem_Free(array->copy);
    array->copy = NULL;
}

/* A weak reference to the array that owns `object`'s memory. Holding a buffer does not stop
 * resize(refcheck=False) from freeing that memory, but a weak reference does. */
static PyObject *pin_owner(PyObject *object)
{
    PyObject *owner = object;
    Py_INCREF(owner);
    for (int depth = 0; depth < MAX_DIMENSIONS; depth++) {
        PyObject *base = PyObject_GetAttr(owner, imports.base_name);
        if (base && PyMemoryView_Check(base))
            Py_SETREF(base, PyObject_GetAttrString(base, "obj"));
        if (!base || !PyObject_TypeCheck(base, imports.ndarray)) {
            PyErr_Clear();
            Py_XDECREF(base);
            break;
        }
        Py_DECREF(owner);
        owner = base;
    }
    PyObject *pin = PyWeakref_NewRef(owner, NULL);
    Py_DECREF(owner);
    return pin;
}

/* An array that has no buffer, such as one of dates, is left with OTHER_ELEMENT. */
static bool hold(struct array *array, PyObject *ndarray)
{
    array->element = OTHER_ELEMENT;
    array->pin = pin_owner(ndarray);
    if (!array->pin)
        return false;
    if (PyObject_GetBuffer(ndarray, &array->view, PyBUF_RECORDS_RO) < 0) {
        PyErr_Clear();
        array->view.obj = NULL;
    } else if (array->view.ndim <= MAX_DIMENSIONS) {
        array->element = element_of(&array->view);
        array->data = array->view.buf;
    }
    return true;
}

bool array_open_input(struct array *array, PyObject *object, const char *name, bool integers)
{
    array_open_number(array, FLOAT64);
    if (Py_TYPE(object) == imports.ndarray) {
        if (!hold(array, object))
            return false;
        if (array->element != OTHER_ELEMENT && !(integers && is_float(array->element)))
            return true;
        array_close(array);
    } else if (is_number(object, integers)) {
        return read_number(object, &array->number);
    }
    PyObject *numbers = PyObject_CallFunction(imports.as_column, "Osi", object, name, integers);
    bool held = numbers && hold(array, numbers);
    Py_XDECREF(numbers);
    return held && (array->element != OTHER_ELEMENT ||
                    PyErr_Format(PyExc_TypeError, "%s cannot be read as numbers", name));
}

static bool hold_unconverted(struct array *array, PyObject *object, const char *name, bool writable)
{
    array_open_number(array, OTHER_ELEMENT);
    if (!PyObject_TypeCheck(object, imports.ndarray))
        return PyErr_Format(PyExc_TypeError, "%s must be a NumPy array, not %s", name,
                            Py_TYPE(object)->tp_name);
    if (!hold(array, object))
        return false;
    return !(writable && array->view.obj && array->view.readonly) ||
           PyErr_Format(PyExc_ValueError, "%s is read-only", name);
}

bool array_open_output(struct array *array, PyObject *object, const char *name,
                       const struct shape *shape, enum element element)
{
    if (!hold_unconverted(array, object, name, true))
        return false;
    if (is_float(element) ? !is_float(array->element) : array->element != element)
        return PyErr_Format(PyExc_TypeError, "%s must be an aligned array of native %s", name,
                            is_float(element) ? "float32 or float64" : elements[element].name);
    bool fits = array->view.ndim == shape->count;
    for (int d = 0; fits && d < shape->count; d++)
        fits = array->view.shape[d] == shape->sides[d];
    if (fits)
        return true;
    PyObject *wanted = shape_tuple(shape), *given = PyObject_GetAttrString(object, "shape");
    if (wanted && given)
        PyErr_Format(PyExc_ValueError, "%s has the shape %R, but the answers have %R", name, given,
                     wanted);
    Py_XDECREF(wanted);
    Py_XDECREF(given);
    return false;
}

bool array_open_contiguous(struct array *array, PyObject *object, const char *name, int dimensions,
                           enum element element, bool writable)
{
    if (!hold_unconverted(array, object, name, writable))
        return false;
    if (array->element != element || !PyBuffer_IsContiguous(&array->view, 'C'))
        return PyErr_Format(PyExc_ValueError, "%s must be a contiguous array of %s", name,
                            elements[element].name);
    return !dimensions || array->view.ndim == dimensions ||
           PyErr_Format(PyExc_ValueError, "%s must be a contiguous %d-D array", name, dimensions);
}
