/* A NumPy array or a number, held for the length of a call. Arrays are reached through the buffer
 * protocol, so one build serves every version of NumPy. */
#pragma once

#include "binding.h"

#define MAX_DIMENSIONS 64

enum element { FLOAT32, FLOAT64, INT32, INT64, UINT32, UINT8, BOOL, OTHER_ELEMENT };

struct shape {
    int count;
    Py_ssize_t sides[MAX_DIMENSIONS];
};

struct array {
    enum element element;
    char *data;
    Py_buffer view; /* for a number, `obj` is NULL and `ndim` is 0 */
    PyObject *pin;  /* a weak reference, which keeps NumPy from resizing the array */
    void *copy;     /* if it is set, `data` points into it */
    double number;  /* a number's `data` is here */

    /* Its sides and strides once broadcast, with dimensions merged where they can be. There is at
     * least one. */
    struct shape shape;
    Py_ssize_t strides[MAX_DIMENSIONS];
};

/* Call it once, on import. */
bool elements_find(void);

/* It needs no GIL. */
size_t element_size(enum element element);

PyObject *shape_tuple(const struct shape *shape);

static inline bool is_float(enum element element)
{
    return element == FLOAT32 || element == FLOAT64;
}

/* Whether it is one number, Python's or NumPy's. With `integers`, a float is not. */
static inline bool is_number(PyObject *object, bool integers)
{
    if (PyLong_Check(object))
        return true;
    if (PyFloat_CheckExact(object))
        return !integers;
    return Py_TYPE(object) != imports.ndarray &&
           (PyObject_TypeCheck(object, imports.integer) ||
            (!integers && (PyFloat_Check(object) || PyObject_TypeCheck(object, imports.floating))));
}

static inline bool read_number(PyObject *object, double *number)
{
    *number = PyFloat_CheckExact(object) ? PyFloat_AS_DOUBLE(object)
              : PyLong_Check(object)     ? PyLong_AsDouble(object)
                                         : PyFloat_AsDouble(object);
    return *number != -1 || !PyErr_Occurred();
}

static inline PyObject *number_object(enum element element, double number)
{
    return is_float(element) ? PyFloat_FromDouble(number)
           : element == BOOL ? PyBool_FromLong(number != 0)
                             : PyLong_FromLongLong((long long)number);
}

/* Each of these five leaves an array that must be closed, even if it fails. */

/* Holds one number, with no NumPy array behind it. */
void array_open_number(struct array *array, enum element element);

/* A new array that is not filled in. `view.obj` is the object. */
bool array_open_new(struct array *array, const struct shape *shape, enum element element);

/* Anything that NumPy can read as real numbers. With `integers`, floats are refused. */
bool array_open_input(struct array *array, PyObject *object, const char *name, bool integers);

/* A writable array of this shape and element, where a float may be float32 or float64. */
bool array_open_output(struct array *array, PyObject *object, const char *name,
                       const struct shape *shape, enum element element);

/* A C-contiguous array of this element, with that many dimensions, or any for 0. */
bool array_open_contiguous(struct array *array, PyObject *object, const char *name, int dimensions,
                           enum element element, bool writable);

void array_close(struct array *array);
