/* What all of the extension's files share: Python, the library, and the way that errors are raised.
 * Unless its comment says otherwise, a function needs the GIL, and one that gives NULL or false has
 * set an exception. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <hitmask.h>

/* What the extension calls in NumPy and in the package's Python. It is looked up on import. */
struct imports {
    PyTypeObject *ndarray, *floating, *integer;
    PyObject *empty, *dtype, *base_name;
    PyObject *as_column;                /* from _arrays.py */
    PyObject *status_error, *row_error; /* from _errors.py */
};
extern struct imports imports;

bool imports_find(void);

/* Raises `error`, a new reference, or NULL if making it has raised already. Gives NULL. */
PyObject *raise_error(PyObject *error);

/* Raises the exception that stands for a status. `cause` may be NULL. Gives NULL. */
PyObject *raise_status(hm_status status, const char *subject, const char *cause);

/* Python holds each of the library's objects as a capsule, which it cannot forge, copy or leave
 * half made. The capsule owns `pointer`, and if it cannot be made, `destroy` is called at once. */
PyObject *handle_new(void *pointer, const char *name, void (*destroy)(void *pointer));

/* Each file's functions, as hitmask._core has them. _core.pyi gives their arguments. */
extern PyMethodDef agents_functions[], contacts_functions[], crowd_functions[], grid_functions[],
    mask_functions[], plan_functions[];
