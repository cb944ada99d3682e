/* hitmask._readers: libhitmask-maps. It is a module of its own, so that the rest of the package
 * works where the readers' libraries are missing. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "hitmask_maps.h"

/* As the keywords of hitmask.load. It runs without the GIL. */
static void spell_as_keyword(const char *option, const char *value, char *text, size_t size)
{
    bool is_text = value && (strcmp(option, "where") == 0 || value[strspn(value, "-0123456789")]);
    const char *quote = !is_text ? "" : strchr(value, '\'') ? "\"" : "'";
    if (!value)
        value = strcmp(option, "shapes") == 0 ? "True" : "";
    snprintf(text, size, "%s=%s%s%s", option, quote, value, quote);
}

/* A message may have been cut short within a character. */
static PyObject *text_of(const char *message)
{
    return PyUnicode_DecodeUTF8(message, (Py_ssize_t)strlen(message), "replace");
}

static PyObject *list_warnings(const hm_map *map)
{
    PyObject *list = PyList_New(0);
    for (size_t k = 0; list && k < map->warnings.count; k++) {
        PyObject *text = text_of(map->warnings.items[k]);
        if (!text || PyList_Append(list, text) < 0)
            Py_CLEAR(list);
        Py_XDECREF(text);
    }
    return list;
}

static PyObject *describe(const hm_map *map, int32_t scale)
{
    return Py_BuildValue("y#(ii)dd(ddd)(ii)", map->pixels, (Py_ssize_t)map->width * map->height,
                         map->height, map->width, map->resolution / scale, map->resolution, map->x,
                         map->y, map->yaw, map->left, map->top);
}

static PyObject *read_map(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    hm_map_options options = HM_MAP_OPTIONS;
    const char *name;
    int solid, shapes, unknown_is_free;
    if (!PyArg_ParseTuple(arguments, "yiizzzzzzppii", &name, &solid, &options.threshold,
                          &options.key, &options.free_values, &options.walls, &options.layer,
                          &options.level, &options.where, &shapes, &unknown_is_free, &options.scale,
                          &options.cell))
        return NULL;
    options.solid = (hm_map_solid)solid;
    options.shapes = shapes;
    options.unknown_is_free = unknown_is_free;
    options.spell = spell_as_keyword;

    hm_map map;
    PyThreadState *thread = PyEval_SaveThread();
    const bool loaded = hm_map_load(name, &options, &map);
    PyEval_RestoreThread(thread);
    PyObject *outcome = loaded ? describe(&map, options.scale) : text_of(map.error);
    PyObject *result = outcome ? Py_BuildValue("NN", outcome, list_warnings(&map)) : NULL;
    hm_map_free(&map);
    return result;
}

PyMODINIT_FUNC PyInit__readers(void);

PyMODINIT_FUNC PyInit__readers(void)
{
    static PyMethodDef functions[] = {{"read_map", read_map, METH_VARARGS, NULL}, {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "hitmask._readers",
                                     .m_size = -1, .m_methods = functions};
    return PyModule_Create(&definition);
}
