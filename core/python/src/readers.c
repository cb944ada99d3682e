/* hitmask._readers: the program's map readers. It is a module of its own, so that the rest of the
 * package works where their libraries are missing. They keep state, so the caller takes a lock. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <locale.h>

#include "input/maps/map.h"

/* The readers expect the C locale's numbers, and a Python program may have set another. */
static bool load_plainly(const char *name, const struct map_options *options, struct map *map,
                         struct error *error)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        return fail_memory(error);
    locale_t before = uselocale(plain);
    const bool loaded = map_load(name, options, map, error);
    uselocale(before);
    freelocale(plain);
    return loaded;
}

/* A message may have been cut short within a character. */
static PyObject *text_of(const char *message)
{
    return PyUnicode_DecodeUTF8(message, (Py_ssize_t)strlen(message), "replace");
}

static PyObject *list_warnings(void)
{
    PyObject *list = PyList_New(0);
    for (size_t k = 0; list && warning_given(k); k++) {
        PyObject *text = text_of(warning_given(k));
        if (!text || PyList_Append(list, text) < 0)
            Py_CLEAR(list);
        Py_XDECREF(text);
    }
    return list;
}

static PyObject *describe(const struct map *map)
{
    const struct map_frame *frame = &map->frame;
    return Py_BuildValue("y#(ii)dd(ddd)(ii)", map->pixels, (Py_ssize_t)map->width * map->height,
                         map->height, map->width, frame->resolution, frame->cell_metres, frame->x,
                         frame->y, frame->yaw, frame->left, frame->top);
}

static PyObject *read_map(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct map_options options = MAP_OPTIONS;
    const char *name;
    int solid, shapes, unknown_is_free;
    if (!PyArg_ParseTuple(arguments, "yiizzzzzzppii", &name, &solid, &options.threshold,
                          &options.key, &options.free_values, &options.walls, &options.layer,
                          &options.level, &options.where, &shapes, &unknown_is_free, &options.scale,
                          &options.cell))
        return NULL;
    options.solid = (enum map_solid)solid;
    options.shapes = shapes;
    options.unknown_is_free = unknown_is_free;

    struct map map = {0};
    struct error error;
    warnings_mute(true);
    PyThreadState *thread = PyEval_SaveThread();
    const bool loaded = load_plainly(name, &options, &map, &error);
    PyEval_RestoreThread(thread);
    PyObject *outcome = loaded ? describe(&map) : text_of(error.message);
    PyObject *result = outcome ? Py_BuildValue("NN", outcome, list_warnings()) : NULL;
    warnings_forget();
    map_free(&map);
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
