/* Reads and writes any stretch of an array, whatever its strides and element, as though it were
 * flat. Only walk_detach needs the GIL. */
#pragma once

#include "array.h"

/* Prepares an open array for the other functions. Its shape must broadcast to `shape`. */
void walk_prepare(struct array *array, const struct shape *shape);

/* Whether its elements lie one after another, or are all the same one. */
bool walk_is_packed(const struct array *array);
bool walk_is_repeated(const struct array *array);

/* Whether the spans of memory that two arrays lie in overlap. */
bool walks_may_overlap(const struct array *a, const struct array *b);

/* Makes the array read from a copy of its memory. */
bool walk_detach(struct array *array);

/* Gives `count` elements from `first` on: in `room`, unless the array has them as doubles. */
const double *walk_read(const struct array *array, size_t first, size_t count, double *room);

/* Each value must fit the array's element. */
void walk_write(const struct array *array, size_t first, size_t count, const double *values);

/* As walk_read, from plain memory. */
void widen(void *from, enum element element, size_t count, double *to);
