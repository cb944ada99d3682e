#include "aside.h"

/* Starting a thread takes about 0.1 ms. */
#define LONG_NANOSECONDS 0.25e9

static _Thread_local bool is_aside;

bool is_long(double nanoseconds)
{
    return nanoseconds > LONG_NANOSECONDS && !is_aside;
}

static PyObject *call_at_once(PyObject *module, PyObject *call)
{
    PyObject *name, *arguments, *function;
    if (!PyArg_ParseTuple(call, "UO!", &name, &PyTuple_Type, &arguments) ||
        !(function = PyObject_GetAttr(module, name)))
        return NULL;
    is_aside = true;
    PyObject *result = PyObject_Call(function, arguments, NULL);
    is_aside = false;
    Py_DECREF(function);
    return result;
}

PyObject *call_aside(const char *name, PyObject *arguments)
{
    static PyMethodDef at_once = {"at_once", call_at_once, METH_VARARGS, NULL};
    return PyObject_CallFunction(imports.run_aside, "NsO", PyCFunction_New(&at_once, imports.core),
                                 name, arguments);
}
