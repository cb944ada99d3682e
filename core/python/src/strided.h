/* Reads and writes any range of a strided array, of any dtype, as though it were flat. Only
 * strided_detach needs the GIL. */
#pragma once

#include "array.h"

/* Prepares an open array for the other functions. Its shape must broadcast to this one. */
void strided_prepare(struct array *array, int dimensions, const Py_ssize_t *shape);

/* Whether its elements are adjacent in memory, and whether they are one element broadcast. */
bool strided_is_contiguous(const struct array *array);
bool strided_is_constant(const struct array *array);

/* Whether the spans of memory that two arrays lie in overlap. */
bool strided_may_overlap(const struct array *a, const struct array *b);

/* Makes the array read from a copy of its memory. */
bool strided_detach(struct array *array);

/* Gives `count` elements from `first` on: in `buffer`, unless the array has them as doubles. */
const double *strided_read(const struct array *array, size_t first, size_t count, double *buffer);

/* Each value must fit the array's element. */
void strided_write(const struct array *array, size_t first, size_t count, const double *values);

/* As strided_read, from plain memory. */
void widen(void *from, enum element element, size_t count, double *to);
