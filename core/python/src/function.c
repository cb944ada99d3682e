/* Makes a Python function of each query and edit:
 *
 *     circle(owner, x, y, r, *, out=None, **settings)
 *
 * The owner is a Mask, Grid or Flow, whose `_subject` is (handle, frame or None, default plan). A
 * query that takes a mask, a polygon's handle or beams has that after the owner.
 *
 * A function may stand in its class for the Python method that forwards to it, as `direct` in
 * _space.py arranges, since a Python frame costs more than most queries. It passes on to that
 * method any call that is not in the form above. */
#include "call.h"

#include <structmember.h>

struct function {
    PyObject base;
    vectorcallfunc vectorcall;
    const struct query *query;
    Py_ssize_t arguments; /* how many are positional */
    PyTypeObject *result; /* a named tuple, or NULL */

    /* These are NULL unless it stands for a method. */
    PyObject *method;
    PyObject *keywords; /* a set: those of the method's keywords that are a plan's settings */
    PyObject *dict;     /* the method's name and docstring, for help() */
    PyObject *weak_references;

    /* The last call that had settings, since a loop gives the very same objects again. */
    struct settings {
        PyObject *names, *values; /* tuples, with None for the value of `out` */
        PyObject *default_plan;   /* its owner's */
        PyObject *plan;
    } last;
};

enum { HANDLE, FRAME, DEFAULT_PLAN, SUBJECT_SIZE };

static PyObject *subject_of(PyObject *owner)
{
    PyObject *subject = PyObject_GetAttr(owner, imports.subject_name);
    if (!subject || (PyTuple_CheckExact(subject) && PyTuple_GET_SIZE(subject) == SUBJECT_SIZE &&
                     as_handle(PyTuple_GET_ITEM(subject, DEFAULT_PLAN), &plan_type)))
        return subject;
    Py_DECREF(subject);
    return PyErr_Format(PyExc_TypeError, "%s is not one of hitmask's", Py_TYPE(owner)->tp_name);
}

static PyObject *call_method(struct function *function, PyObject *const *arguments, size_t count,
                             PyObject *names)
{
    PyErr_Clear();
    return function->method
               ? PyObject_Vectorcall(function->method, arguments, count, names)
               : PyErr_Format(PyExc_TypeError, "wrong arguments for %s", function->query->name);
}

/* ---- Keywords ------------------------------------------------------------------------------- */

/* Python interns the keywords that a program spells out, so others can be left to the method. */
static bool is_out(PyObject *names, Py_ssize_t k)
{
    return PyTuple_GET_ITEM(names, k) == imports.out_name;
}

static bool takes_keywords(const struct function *function, PyObject *names)
{
    if (!names || !function->keywords || names == function->last.names)
        return true;
    for (Py_ssize_t k = 0; k < PyTuple_GET_SIZE(names); k++)
        if (!is_out(names, k) && PySet_Contains(function->keywords, PyTuple_GET_ITEM(names, k)) < 1)
            return false;
    return true;
}

/* Others, such as a tensor, may have changed since the last call. */
static bool is_immutable(PyObject *value)
{
    return value == Py_None || is_number(value, false) || PyUnicode_Check(value) ||
           PyBytes_Check(value);
}

static bool are_same(const struct settings *last, PyObject *default_plan, PyObject *names,
                     PyObject *const *values)
{
    bool is_same = last->names == names && last->default_plan == default_plan;
    for (Py_ssize_t k = 0; is_same && k < PyTuple_GET_SIZE(names); k++)
        is_same = is_out(names, k) || PyTuple_GET_ITEM(last->values, k) == values[k];
    return is_same;
}

/* Has Python check the settings and make their plan, and keeps them as the last. */
static PyObject *make_plan(struct function *function, PyObject *owner, PyObject *default_plan,
                           PyObject *names, PyObject *const *values)
{
    PyObject *given = PyTuple_New(PyTuple_GET_SIZE(names));
    bool can_keep = true;
    for (Py_ssize_t k = 0; given && k < PyTuple_GET_SIZE(names); k++) {
        PyTuple_SET_ITEM(given, k, retain(is_out(names, k) ? Py_None : values[k]));
        can_keep &= is_immutable(PyTuple_GET_ITEM(given, k));
    }
    PyObject *plan =
        PyObject_CallMethod(owner, "_plan_for", "zOO", function->query->method, names, given);
    struct settings dropped = {.values = given};
    if (plan && can_keep) {
        dropped = function->last;
        function->last =
            (struct settings){retain(names), given, retain(default_plan), retain(plan)};
    }
    Py_XDECREF(dropped.names);
    Py_XDECREF(dropped.values);
    Py_XDECREF(dropped.default_plan);
    Py_XDECREF(dropped.plan);
    return plan;
}

/* Gives a new reference to the plan that the keywords ask for, and finds `out` among them. */
static PyObject *read_keywords(struct function *function, PyObject *owner, PyObject *default_plan,
                               PyObject *names, PyObject *const *values, PyObject **out)
{
    bool has_settings = false;
    for (Py_ssize_t k = 0; names && k < PyTuple_GET_SIZE(names); k++)
        if (is_out(names, k))
            *out = values[k];
        else
            has_settings = true;
    if (!has_settings)
        return retain(default_plan);
    if (are_same(&function->last, default_plan, names, values))
        return retain(function->last.plan);
    return make_plan(function, owner, default_plan, names, values);
}

/* ---- Calling -------------------------------------------------------------------------------- */

/* As result(*answers), without the Python frame of a named tuple's constructor. */
static PyObject *name_answers(PyTypeObject *result, PyObject *answers)
{
    PyObject *arguments = PyTuple_Pack(1, answers);
    PyObject *named = arguments ? PyTuple_Type.tp_new(result, arguments, NULL) : NULL;
    Py_XDECREF(arguments);
    Py_DECREF(answers);
    return named;
}

/* `other` is the subject of the mask that the query takes, or NULL. */
static PyObject *call_on(struct function *function, PyObject *subject, PyObject *other,
                         PyObject *const *arguments, PyObject *names)
{
    const struct query *query = function->query;
    const struct frame *frame = as_handle(PyTuple_GET_ITEM(subject, FRAME), &frame_type);
    if (query->needs_pixels && frame && frame->place.resolution > 0)
        return PyErr_Format(imports.unsupported_error,
                            "%s works in pixels only, and this mask is in metres; use "
                            "mask.in_pixels().%s",
                            query->name, query->name);
    PyObject *out = Py_None;
    PyObject *plan = read_keywords(function, arguments[0], PyTuple_GET_ITEM(subject, DEFAULT_PLAN),
                                   names, arguments + function->arguments, &out);
    if (!plan)
        return NULL;
    struct call call = {
        .query = query, .frame = frame ? &frame->place : NULL, .plan = (struct plan *)plan};
    const bool has_extra = query->extra != NO_EXTRA;
    PyObject *extra = other ? PyTuple_GET_ITEM(other, HANDLE) : has_extra ? arguments[1] : Py_None;
    PyObject *answers =
        call_query(&call, PyTuple_GET_ITEM(subject, HANDLE), extra, arguments + 1 + has_extra, out);
    Py_DECREF(plan);
    return answers && function->result ? name_answers(function->result, answers) : answers;
}

static PyObject *call_function(PyObject *self, PyObject *const *arguments, size_t count,
                               PyObject *names)
{
    struct function *function = (struct function *)self;
    if (PyVectorcall_NARGS(count) != function->arguments || !takes_keywords(function, names))
        return call_method(function, arguments, count, names);
    PyObject *other = NULL;
    if (function->query->extra == WITH_MASK) {
        other = subject_of(arguments[1]);
        if (!other || !as_handle(PyTuple_GET_ITEM(other, HANDLE), &mask_type)) {
            Py_XDECREF(other);
            return call_method(function, arguments, count, names);
        }
    }
    PyObject *subject = subject_of(arguments[0]);
    PyObject *result = subject ? call_on(function, subject, other, arguments, names) : NULL;
    Py_XDECREF(subject);
    Py_XDECREF(other);
    return result;
}

static PyObject *bind(PyObject *function, PyObject *owner, PyObject *Py_UNUSED(type))
{
    return owner && owner != Py_None ? PyMethod_New(function, owner) : retain(function);
}

/* It is pickled and copied by name, as the method would be. */
static PyObject *reduce(PyObject *function, PyObject *Py_UNUSED(nothing))
{
    return PyObject_GetAttrString(function, "__qualname__");
}

/* A function lasts as long as the process, so it needs no destructor. */
/* clang-format off */
static PyTypeObject function_type = {
    PyVarObject_HEAD_INIT(NULL, 0) "hitmask._core.function", sizeof(struct function),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR,
    .tp_vectorcall_offset = offsetof(struct function, vectorcall),
    .tp_call = PyVectorcall_Call,
    .tp_descr_get = bind,
    .tp_dictoffset = offsetof(struct function, dict),
    .tp_weaklistoffset = offsetof(struct function, weak_references),
    .tp_methods = (PyMethodDef[]){{"__reduce__", reduce, METH_NOARGS, NULL}, {0}},
    .tp_getset = (PyGetSetDef[]){{"__dict__", .get = PyObject_GenericGetDict}, {0}},
    .tp_members = (PyMemberDef[]){
        {"method", T_OBJECT, .offset = offsetof(struct function, method)},
        {"keywords", T_OBJECT, .offset = offsetof(struct function, keywords)}, {0}},
};
/* clang-format on */

bool functions_add(PyObject *module, const struct query *table)
{
    for (const struct query *query = table; query->name; query++) {
        struct function *function = handle_new(&function_type);
        if (!function)
            return false;
        function->vectorcall = call_function;
        function->query = query;
        function->arguments = 1 + (query->extra != NO_EXTRA) + count_columns(query->inputs);
        if (query->result)
            function->result = (PyTypeObject *)import_name("hitmask._results", query->result);
        if ((query->result && !function->result) ||
            PyObject_SetAttrString(module, query->name, (PyObject *)function) < 0)
            return false;
    }
    return true;
}
