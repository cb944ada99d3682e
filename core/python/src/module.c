/* hitmask._core: the library as plain functions on handles. The package's classes call them. */
#include "query.h"
#include "rwlock.h"

static PyObject *backends(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    PyObject *list = PyList_New(0);
    for (hm_backend backend = 0; list && hm_backend_name(backend); backend++) {
        PyObject *entry = Py_BuildValue("sO", hm_backend_name(backend),
                                        hm_backend_available(backend) ? Py_True : Py_False);
        if (!entry || PyList_Append(list, entry) < 0)
            Py_CLEAR(list);
        Py_XDECREF(entry);
    }
    return list;
}

static PyMethodDef module_functions[] = {{"backends", backends, METH_NOARGS, NULL}, {0}};

static bool add_functions(PyObject *module)
{
    PyMethodDef *const tables[] = {agents_functions, contacts_functions, crowd_functions,
                                   grid_functions,   mask_functions,     plan_functions};
    for (size_t k = 0; k < Py_ARRAY_LENGTH(tables); k++)
        if (PyModule_AddFunctions(module, tables[k]) < 0)
            return false;
    return functions_add(module, mask_queries) && functions_add(module, mask_edits) &&
           functions_add(module, grid_queries);
}

static bool add_constants(PyObject *module)
{
    const struct {
        const char *name;
        long value;
    } constants[] = {
        {"BEST_BACKEND", hm_backend_best()}, {"MAX_SIDE", HM_MAX_SIDE},
        {"MAX_PIXELS", HM_MAX_PIXELS},       {"MAX_COORDINATE", (long)HM_MAX_COORDINATE},
        {"MAX_SAMPLES", HM_MAX_SAMPLES},     {"MAX_STEPS_A_PIXEL", (long)(1 / HM_MIN_STEP)},
        {"MAX_REACH", (long)HM_MAX_REACH},   {"MAX_SLIDES", HM_MAX_SLIDES},
        {"MAX_CLIMB", HM_MAX_CLIMB},         {"SAMPLED_REACH", (long)HM_SAMPLED_REACH},
        {"MAX_CORNERS", HM_MAX_CORNERS},     {"MAX_BEAMS", HM_MAX_BEAMS},
    };
    for (size_t k = 0; k < Py_ARRAY_LENGTH(constants); k++)
        if (PyModule_AddIntConstant(module, constants[k].name, constants[k].value) < 0)
            return false;
    return PyModule_AddStringConstant(module, "VERSION", hm_version()) == 0;
}

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void)
{
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "hitmask._core", .m_size = -1,
                                     .m_methods = module_functions};
    PyObject *module = imports_find() && elements_find() && rwlock_register_at_fork()
                           ? PyModule_Create(&definition)
                           : NULL;
    imports.core = module;
    if (module && !(add_functions(module) && add_constants(module)))
        Py_CLEAR(module);
    return module;
}
