#include "batch.h"

#include "strided.h"

bool is_only_thread(void)
{
    PyThreadState *thread = PyThreadState_Get();
    return PyInterpreterState_ThreadHead(PyThreadState_GetInterpreter(thread)) == thread &&
           !PyThreadState_Next(thread);
}

void batch_init(struct batch *batch, const struct query *query, const struct map_frame *frame,
                const struct plan *plan)
{
    batch->query = query;
    batch->frame = frame;
    batch->plan = plan;
    batch->is_shared = true;
    batch->rows = batch->beams = 0;
    batch->shape.count = batch->input_count = batch->answer_count = 0;
}

void batch_close(struct batch *batch)
{
    for (int c = 0; c < batch->input_count; c++)
        array_close(&batch->inputs[c]);
    for (int c = 0; c < batch->answer_count; c++)
        array_close(&batch->answers[c]);
}

/* Stretches the batch's shape to take in an input's. */
static bool broadcast(struct batch *batch, const Py_buffer *view, const char *name)
{
    struct shape *shape = &batch->shape;
    for (int back = 1; back <= Py_MIN(view->ndim, shape->count); back++) {
        const Py_ssize_t own = view->shape[view->ndim - back];
        const Py_ssize_t others = shape->sides[shape->count - back];
        if (own == others || own == 1 || others == 1)
            continue;
        PyObject *before = shape_tuple(shape), *given = PyObject_GetAttrString(view->obj, "shape");
        if (before && given)
            PyErr_Format(PyExc_ValueError,
                         "%s has the shape %R, which does not broadcast with the %R of the "
                         "arguments before it",
                         name, given, before);
        Py_XDECREF(before);
        Py_XDECREF(given);
        return false;
    }
    const int count = Py_MAX(view->ndim, shape->count);
    for (int back = 1; back <= count; back++) {
        const Py_ssize_t own = back <= view->ndim ? view->shape[view->ndim - back] : 1;
        const Py_ssize_t others = back <= shape->count ? shape->sides[shape->count - back] : 1;
        shape->sides[count - back] = own == 1 ? others : own;
    }
    shape->count = count;
    return true;
}

/* Broadcast views can have so many rows that a count of bytes or beams would overflow. */
static bool count_rows(struct batch *batch)
{
    double rows = 1;
    for (int d = 0; d < batch->shape.count; d++)
        rows *= (double)Py_MAX(batch->shape.sides[d], 1);
    if (rows * (double)(batch->beams + 1) >= (double)(PY_SSIZE_T_MAX / sizeof(double)) ||
        (batch->beams && batch->shape.count == MAX_DIMENSIONS))
        return PyErr_Format(PyExc_ValueError, "the arguments broadcast to too large a shape");
    batch->rows = shape_size(&batch->shape);
    return true;
}

bool batch_open_inputs(struct batch *batch, PyObject *const *objects)
{
    for (const struct column *column = batch->query->inputs; column->name; column++) {
        struct array *input = &batch->inputs[batch->input_count++];
        const bool integers = column->type != TYPE_FLOAT;
        if (!array_open_input(input, *objects++, column->name, integers) ||
            !broadcast(batch, &input->view, column->name))
            return false;
    }
    if (!count_rows(batch))
        return false;
    for (int c = 0; c < batch->input_count; c++)
        strided_prepare(&batch->inputs[c], &batch->shape);
    return true;
}

/* A float32 could be half a metre out on a map with a UTM origin, so converted positions are
 * float64. */
static enum element answer_element(const struct batch *batch, const struct column *column)
{
    return batch->frame && is_float_position(column) ? FLOAT64 : column_element(column);
}

static bool open_answer(struct batch *batch, const struct shape *shape, PyObject *given,
                        const char *name)
{
    const enum element element = answer_element(batch, &batch->query->answers[batch->answer_count]);
    struct array *answer = &batch->answers[batch->answer_count++];
    bool opened = true;
    if (given != Py_None)
        opened = array_open_output(answer, given, name, shape, element);
    else if (shape->count > 0)
        opened = array_open_new(answer, shape, element);
    else
        array_open_number(answer, element == FLOAT32 ? FLOAT64 : element);
    if (opened)
        strided_prepare(answer, shape);
    return opened;
}

/* As in NumPy, an input that an answer would overwrite is read as it was. Answers may interleave,
 * as the columns of one array do. */
static bool resolve_overlaps(struct batch *batch)
{
    for (int a = 0; a < batch->answer_count; a++) {
        const struct array *answer = &batch->answers[a];
        for (int c = 0; c < batch->input_count; c++)
            if (strided_may_overlap(answer, &batch->inputs[c]) &&
                !strided_detach(&batch->inputs[c]))
                return false;
        for (const struct array *other = batch->answers; other < answer; other++)
            if (strided_may_overlap(answer, other) &&
                (answer->data == other->data ||
                 (strided_is_contiguous(answer) && strided_is_contiguous(other))))
                return PyErr_Format(PyExc_ValueError, "out[%d] and out[%d] share memory",
                                    (int)(other - batch->answers), a);
    }
    return true;
}

bool batch_open_answers(struct batch *batch, PyObject *out)
{
    static const char *const names[MAX_ANSWERS] = {"out[0]", "out[1]", "out[2]", "out[3]",
                                                   "out[4]"};
    const int count = count_columns(batch->query->answers);
    const bool is_tuple = PyTuple_Check(out);
    if (is_tuple ? PyTuple_GET_SIZE(out) != count : out != Py_None && count != 1)
        return PyErr_Format(PyExc_TypeError, "out must be a tuple of %d, each an array or None",
                            count);
    struct shape *shape = &batch->shape;
    if (batch->beams)
        shape->sides[shape->count++] = (Py_ssize_t)batch->beams;
    bool opened = true;
    for (int c = 0; opened && c < count; c++)
        opened = is_tuple ? open_answer(batch, shape, PyTuple_GET_ITEM(out, c), names[c])
                          : open_answer(batch, shape, out, "out");
    if (batch->beams)
        shape->count--;
    batch->has_out = out != Py_None;
    return opened && (out == Py_None || batch->rows == 0 || resolve_overlaps(batch));
}

static PyObject *answer_object(const struct array *answer)
{
    double buffer;
    return answer->view.obj ? retain(answer->view.obj)
                            : number_object(answer->element, *strided_read(answer, 0, 1, &buffer));
}

PyObject *batch_result(const struct batch *batch)
{
    PyObject *answers[MAX_ANSWERS];
    for (int c = 0; c < batch->answer_count; c++)
        answers[c] = answer_object(&batch->answers[c]);
    return join_answers(batch->answer_count, answers);
}

PyObject *join_answers(int count, PyObject **answers)
{
    if (count < 2)
        return count == 1 ? answers[0] : retain(Py_None);
    PyObject *tuple = PyTuple_New(count);
    for (int c = 0; c < count; c++) {
        if (!answers[c])
            Py_CLEAR(tuple);
        if (tuple)
            PyTuple_SET_ITEM(tuple, c, answers[c]);
        else
            Py_XDECREF(answers[c]);
    }
    return tuple;
}
