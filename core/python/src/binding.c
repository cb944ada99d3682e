#include "binding.h"

struct imports imports;

PyObject *import_name(const char *module_name, const char *name)
{
    PyObject *module = PyImport_ImportModule(module_name);
    PyObject *found = module ? PyObject_GetAttrString(module, name) : NULL;
    Py_XDECREF(module);
    return found;
}

bool imports_find(void)
{
    return (imports.ndarray = (PyTypeObject *)import_name("numpy", "ndarray")) &&
           (imports.floating = (PyTypeObject *)import_name("numpy", "floating")) &&
           (imports.integer = (PyTypeObject *)import_name("numpy", "integer")) &&
           (imports.empty = import_name("numpy", "empty")) &&
           (imports.dtype = import_name("numpy", "dtype")) &&
           (imports.base_name = PyUnicode_InternFromString("base")) &&
           (imports.out_name = PyUnicode_InternFromString("out")) &&
           (imports.subject_name = PyUnicode_InternFromString("_subject")) &&
           (imports.unsupported_error = import_name("hitmask._errors", "UnsupportedError")) &&
           (imports.run_aside = import_name("hitmask._aside", "run_aside")) &&
           (imports.as_column = import_name("hitmask._arrays", "as_column")) &&
           (imports.status_error = import_name("hitmask._errors", "status_error")) &&
           (imports.row_error = import_name("hitmask._errors", "row_error"));
}

PyObject *raise_error(PyObject *error)
{
    if (error)
        PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    Py_XDECREF(error);
    return NULL;
}

PyObject *raise_status(hm_status status, const char *subject, const char *cause)
{
    return raise_error(PyObject_CallFunction(imports.status_error, "iss", (int)status, subject,
                                             cause ? cause : hm_status_text(status)));
}

PyObject *none_or_raise(hm_status status, const char *subject)
{
    return status == HM_OK ? Py_BuildValue("") : raise_status(status, subject, NULL);
}

void *handle_new(PyTypeObject *type)
{
    return PyType_Ready(type) == 0 ? PyType_GenericAlloc(type, 0) : NULL;
}

PyObject *handle_or_raise(void *handle, hm_status status, const char *subject)
{
    if (status == HM_OK)
        return handle;
    Py_DECREF(handle);
    return raise_status(status, subject, NULL);
}
