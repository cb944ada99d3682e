#include "binding.h"

struct imports imports;

static PyObject *find(const char *module_name, const char *name)
{
    PyObject *module = PyImport_ImportModule(module_name);
    PyObject *found = module ? PyObject_GetAttrString(module, name) : NULL;
    Py_XDECREF(module);
    return found;
}

bool imports_find(void)
{
    return (imports.ndarray = (PyTypeObject *)find("numpy", "ndarray")) &&
           (imports.floating = (PyTypeObject *)find("numpy", "floating")) &&
           (imports.integer = (PyTypeObject *)find("numpy", "integer")) &&
           (imports.empty = find("numpy", "empty")) && (imports.dtype = find("numpy", "dtype")) &&
           (imports.base_name = PyUnicode_InternFromString("base")) &&
           (imports.as_column = find("hitmask._arrays", "as_column")) &&
           (imports.status_error = find("hitmask._errors", "status_error")) &&
           (imports.row_error = find("hitmask._errors", "row_error"));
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

/* ISO C cannot cast a function pointer to the void * that a capsule's context is. */
union context {
    void *pointer;
    void (*destroy)(void *pointer);
};

static void destroy_handle(PyObject *capsule)
{
    union context context = {PyCapsule_GetContext(capsule)};
    context.destroy(PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule)));
}

PyObject *handle_new(void *pointer, const char *name, void (*destroy)(void *pointer))
{
    PyObject *capsule = PyCapsule_New(pointer, name, destroy_handle);
    if (capsule)
        PyCapsule_SetContext(capsule, (union context){.destroy = destroy}.pointer);
    else
        destroy(pointer);
    return capsule;
}
