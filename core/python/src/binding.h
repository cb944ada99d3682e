/* What all of the extension's files share: Python, the library, and the way that errors are raised.
 * Unless its comment says otherwise, a function needs the GIL, and one that gives NULL or false has
 * set an exception.
 *
 * An array that the package has made for one call is read with the format "y#", which needs no
 * release: nothing else can reach it, and the arguments keep it alive. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <hitmask.h>

/* What the extension calls in NumPy and in the package's Python. It is looked up on import. */
struct imports {
    PyTypeObject *ndarray, *floating, *integer;
    PyObject *empty, *dtype, *base_name, *out_name, *subject_name;
    PyObject *core;                                         /* the extension itself */
    PyObject *run_aside;                                    /* from _aside.py */
    PyObject *as_column;                                    /* from _arrays.py */
    PyObject *status_error, *row_error, *unsupported_error; /* from _errors.py */
};
extern struct imports imports;

bool imports_find(void);
PyObject *import_name(const char *module_name, const char *name);

/* Py_NewRef, which Python 3.9 lacks. */
static inline PyObject *retain(PyObject *object)
{
    Py_INCREF(object);
    return object;
}

/* Raises `error`, a new reference, or NULL if making it has raised already. Gives NULL. */
PyObject *raise_error(PyObject *error);

/* Raises the exception that stands for a status. `cause` may be NULL. Gives NULL. */
PyObject *raise_status(hm_status status, const char *subject, const char *cause);

/* None for HM_OK, or else as raise_status. */
PyObject *none_or_raise(hm_status status, const char *subject);

/* Python holds each of the library's objects as a handle, which it cannot forge, copy or leave half
 * made. That is a struct that starts with a PyObject, and `destroy` ends by freeing it. */
/* clang-format off */
#define HANDLE_TYPE(name, destroy) \
    {PyVarObject_HEAD_INIT(NULL, 0) "hitmask._core." #name, sizeof(struct name), \
     .tp_dealloc = (destroy)}
/* clang-format on */

/* A new handle, with its members zeroed. */
void *handle_new(PyTypeObject *type);

/* The handle for HM_OK. Otherwise it is dropped, and this is as raise_status. */
PyObject *handle_or_raise(void *handle, hm_status status, const char *subject);

/* The object as a handle of that type, or NULL if it is not one. It raises nothing. */
static inline void *as_handle(PyObject *object, PyTypeObject *type)
{
    return Py_TYPE(object) == type ? object : NULL;
}

/* Each file's functions, as hitmask._core has them. _core.pyi gives their arguments. */
extern PyMethodDef agents_functions[], contacts_functions[], crowd_functions[], grid_functions[],
    mask_functions[], plan_functions[];
