/* Turns columns from a mask's own units into the library's pixels and back, by the program's rules.
 * A frame is a map with nothing but its place and height, or NULL for a mask in plain pixels. Only
 * to_frame needs the GIL. */
#pragma once

#include "plan.h"
#include "query.h"

struct map;

/* A converter for PyArg_ParseTuple, from a handle or None to a const struct map *. */
int to_frame(PyObject *handle, void *frame);

/* Whether the frame changes a column of this role. */
bool frame_converts(const struct map *frame, enum role role);

/* How many columns, from one of this role on, must be converted together: 1 or 2. */
int frame_group(const struct map *frame, enum role role);

/* Converts a group of inputs to the library's elements. Points keep their cell, and the positions
 * of bodies their distance from the walls. */
void group_to_pixels(const struct map *frame, enum role role, bool are_points, size_t count,
                     const double *const *from, void *const *to);

/* Converts a group of answers from the library's elements. */
void group_from_pixels(const struct map *frame, const struct plan *plan, enum role role,
                       bool are_points, size_t count, void *const *from, double *const *to);

void lengths_from_pixels(const struct map *frame, size_t count, float *lengths);
