#include "strided.h"

#include "maps/units.h"

void strided_prepare(struct array *array, int dimensions, const Py_ssize_t *shape)
{
    const int missing = dimensions - array->view.ndim;
    Py_ssize_t *sides = array->shape.sides, *strides = array->strides;
    int count = 0;
    for (int d = 0; d < dimensions; d++) {
        const Py_ssize_t side = shape[d];
        if (side == 1)
            continue;
        const bool is_stretched = d < missing || array->view.shape[d - missing] == 1;
        const Py_ssize_t stride = is_stretched ? 0 : array->view.strides[d - missing];
        if (count > 0 && strides[count - 1] == stride * side)
            sides[count - 1] *= side;
        else
            sides[count++] = side;
        strides[count - 1] = stride;
    }
    if (count == 0) {
        sides[count] = 1;
        strides[count++] = (Py_ssize_t)element_size(array->element);
    }
    array->shape.count = count;
}

bool strided_is_contiguous(const struct array *array)
{
    return array->shape.count == 1 && array->strides[0] == (Py_ssize_t)element_size(array->element);
}

bool strided_is_constant(const struct array *array)
{
    return array->shape.count == 1 && array->strides[0] == 0;
}

struct extent {
    char *start, *end;
};

static struct extent extent_of(const struct array *array)
{
    struct extent extent = {array->data, array->data + element_size(array->element)};
    for (int d = 0; d < array->shape.count; d++) {
        const Py_ssize_t far = (array->shape.sides[d] - 1) * array->strides[d];
        *(far < 0 ? &extent.start : &extent.end) += far;
    }
    return extent;
}

bool strided_may_overlap(const struct array *a, const struct array *b)
{
    if (!a->view.obj || !b->view.obj)
        return false;
    const struct extent one = extent_of(a), other = extent_of(b);
    return (uintptr_t)one.start < (uintptr_t)other.end &&
           (uintptr_t)other.start < (uintptr_t)one.end;
}

bool strided_detach(struct array *array)
{
    const struct extent extent = extent_of(array);
    const size_t size = (size_t)(extent.end - extent.start);
    array->copy = PyMem_Malloc(size);
    if (!array->copy)
        return PyErr_NoMemory();
    memcpy(array->copy, extent.start, size);
    array->data = (char *)array->copy + (array->data - extent.start);
    return true;
}

/* Elements that are evenly spaced. */
struct run {
    char *start;
    Py_ssize_t stride;
    size_t count;
};

static struct run run_from(const struct array *array, size_t first, size_t most)
{
    const int last = array->shape.count - 1;
    struct run run = {array->data, array->strides[last], most};
    for (int d = last; d > 0; d--) {
        const size_t side = (size_t)array->shape.sides[d], place = first % side;
        if (d == last)
            run.count = Py_MIN(most, side - place);
        run.start += (Py_ssize_t)place * array->strides[d];
        first /= side;
    }
    run.start += (Py_ssize_t)first * array->strides[0];
    return run;
}

/* Contiguous elements have a loop of their own, which the compiler can vectorise. */
#define EACH_IN_RUN(type, statement)                                             \
    if (run.stride == (Py_ssize_t)sizeof(type))                                  \
        for (size_t i = 0; i < run.count; i++) {                                 \
            typedef type item;                                                   \
            item *at = (item *)(void *)run.start + i;                            \
            statement;                                                           \
        }                                                                        \
    else                                                                         \
        for (size_t i = 0; i < run.count; i++) {                                 \
            typedef type item;                                                   \
            item *at = (item *)(void *)(run.start + (Py_ssize_t)i * run.stride); \
            statement;                                                           \
        }

#define EACH_ELEMENT(statement)          \
    switch (element) {                   \
    case FLOAT32:                        \
        EACH_IN_RUN(float, statement)    \
        break;                           \
    case FLOAT64:                        \
        EACH_IN_RUN(double, statement)   \
        break;                           \
    case INT32:                          \
        EACH_IN_RUN(int32_t, statement)  \
        break;                           \
    case INT64:                          \
        EACH_IN_RUN(int64_t, statement)  \
        break;                           \
    case UINT32:                         \
        EACH_IN_RUN(uint32_t, statement) \
        break;                           \
    default:                             \
        EACH_IN_RUN(uint8_t, statement)  \
    }

TARGET_CLONES static void read_run(struct run run, enum element element, double *restrict to)
{
    EACH_ELEMENT(to[i] = (double)*at);
}

TARGET_CLONES static void write_run(struct run run, enum element element,
                                    const double *restrict from)
{
    EACH_ELEMENT(*at = (item)from[i]);
}

const double *strided_read(const struct array *array, size_t first, size_t count, double *buffer)
{
    if (array->element == FLOAT64 && strided_is_contiguous(array))
        return (const double *)(const void *)array->data + first;
    for (size_t done = 0; done < count;) {
        const struct run run = run_from(array, first + done, count - done);
        read_run(run, array->element, buffer + done);
        done += run.count;
    }
    return buffer;
}

void strided_write(const struct array *array, size_t first, size_t count, const double *values)
{
    for (size_t done = 0; done < count;) {
        const struct run run = run_from(array, first + done, count - done);
        write_run(run, array->element, values + done);
        done += run.count;
    }
}

void widen(void *from, enum element element, size_t count, double *to)
{
    read_run((struct run){from, (Py_ssize_t)element_size(element), count}, element, to);
}
