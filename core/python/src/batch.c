#include "batch.h"

#include "strided.h"

void batch_close(struct batch *batch)
{
    for (int c = 0; c < batch->count; c++)
        array_close(&batch->arrays[c]);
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
    const size_t beams = batch->call->job.beams;
    double rows = 1;
    batch->rows = 1;
    for (int d = 0; d < batch->shape.count; d++) {
        rows *= (double)Py_MAX(batch->shape.sides[d], 1);
        batch->rows *= (size_t)batch->shape.sides[d];
    }
    if (rows * (double)(beams + 1) >= (double)(PY_SSIZE_T_MAX / sizeof(double)) ||
        (beams && batch->shape.count == MAX_DIMENSIONS))
        return PyErr_Format(PyExc_ValueError, "the arguments broadcast to too large a shape");
    return true;
}

bool batch_open(struct batch *batch, const struct call *call, PyObject *const *objects)
{
    batch->call = call;
    batch->invalid.reason = NULL;
    batch->shape.count = batch->count = 0;
    for (const struct column *column = call->query->inputs; column->name; column++) {
        batch->columns[batch->count] = column;
        struct array *input = &batch->arrays[batch->count++];
        const bool integers = column->type != TYPE_FLOAT;
        if (!array_open_input(input, *objects++, column->name, integers) ||
            !broadcast(batch, &input->view, column->name))
            return false;
    }
    batch->input_count = batch->count;
    if (!count_rows(batch))
        return false;
    for (int c = 0; c < batch->count; c++)
        strided_prepare(&batch->arrays[c], batch->shape.count, batch->shape.sides);
    return true;
}

/* A float32 could be half a metre out on a map with a UTM origin, so converted positions are
 * float64. */
static bool open_answer(struct batch *batch, const struct column *column, PyObject *given,
                        const char *name)
{
    const struct shape *shape = &batch->shape;
    const enum element element =
        batch->call->frame && is_float_position(column) ? FLOAT64 : column_element(column);
    batch->columns[batch->count] = column;
    struct array *answer = &batch->arrays[batch->count++];
    bool opened = true;
    if (given != Py_None)
        opened = array_open_output(answer, given, name, shape, element);
    else if (shape->count > 0)
        opened = array_open_new(answer, shape, element);
    else
        array_open_number(answer, element == FLOAT32 ? FLOAT64 : element);
    if (opened)
        strided_prepare(answer, shape->count, shape->sides);
    return opened;
}

/* As in NumPy, an input that an answer would overwrite is read as it was. Answers may interleave,
 * as the columns of one array do. */
static bool resolve_overlaps(struct batch *batch)
{
    const struct array *answers = batch->arrays + batch->input_count;
    for (const struct array *answer = answers; answer < batch->arrays + batch->count; answer++) {
        for (struct array *input = batch->arrays; input < answers; input++)
            if (strided_may_overlap(answer, input) && !strided_detach(input))
                return false;
        for (const struct array *other = answers; other < answer; other++)
            if (strided_may_overlap(answer, other) &&
                (answer->data == other->data ||
                 (strided_is_contiguous(answer) && strided_is_contiguous(other))))
                return PyErr_Format(PyExc_ValueError, "out[%d] and out[%d] share memory",
                                    (int)(other - answers), (int)(answer - answers));
    }
    return true;
}

bool batch_open_answers(struct batch *batch, PyObject *out)
{
    static const char *const names[MAX_ANSWERS] = {"out[0]", "out[1]", "out[2]", "out[3]",
                                                   "out[4]"};
    const struct column *columns = batch->call->query->answers;
    const int count = count_columns(columns);
    const bool is_tuple = PyTuple_Check(out);
    if (is_tuple ? PyTuple_GET_SIZE(out) != count : out != Py_None && count != 1)
        return PyErr_Format(PyExc_TypeError, "out must be a tuple of %d, each an array or None",
                            count);
    const size_t beams = batch->call->job.beams;
    if (beams)
        batch->shape.sides[batch->shape.count++] = (Py_ssize_t)beams;
    bool opened = true;
    for (int c = 0; opened && c < count; c++)
        opened = is_tuple ? open_answer(batch, &columns[c], PyTuple_GET_ITEM(out, c), names[c])
                          : open_answer(batch, &columns[c], out, "out");
    if (beams)
        batch->shape.count--;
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
    const int count = batch->count - batch->input_count;
    for (int c = 0; c < count; c++)
        answers[c] = answer_object(&batch->arrays[batch->input_count + c]);
    return join_answers(count, answers);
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
