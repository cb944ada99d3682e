#include "units.h"

#include "input/maps/frame.h"
#include "vectors.h"
#include "walk.h"

#define FRAME_HANDLE "hitmask.frame"

static PyObject *new_frame(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    struct map map = {0};
    struct map_frame *frame = &map.frame;
    if (!PyArg_ParseTuple(arguments, "idddddii", &map.height, &frame->resolution,
                          &frame->cell_metres, &frame->x, &frame->y, &frame->yaw, &frame->left,
                          &frame->top))
        return NULL;
    struct map *kept = PyMem_Malloc(sizeof map);
    if (!kept)
        return PyErr_NoMemory();
    *kept = map;
    return handle_new(kept, FRAME_HANDLE, PyMem_Free);
}

PyMethodDef units_functions[] = {{"new_frame", new_frame, METH_VARARGS, NULL}, {0}};

int to_frame(PyObject *handle, void *frame)
{
    const struct map *found = handle == Py_None ? NULL : PyCapsule_GetPointer(handle, FRAME_HANDLE);
    *(const struct map **)frame = found;
    return found || handle == Py_None;
}

static bool is_in_metres(const struct map *frame)
{
    return frame && map_has_frame(frame);
}

bool frame_converts(const struct map *frame, enum role role)
{
    if (is_in_metres(frame))
        return role < PLAIN;
    return frame && (role == POINT_X || role == POINT_Y || role == LENGTH || role == PIXEL_X ||
                     role == PIXEL_Y);
}

int frame_group(const struct map *frame, enum role role)
{
    const bool is_x = role == POINT_X || role == DIRECTION_X || role == MOVE_X;
    return is_x && frame_converts(frame, role) ? 2 : 1;
}

static int32_t shift_of(const struct map *frame, enum role role)
{
    return !frame            ? 0
           : role == PIXEL_X ? frame->frame.left
           : role == PIXEL_Y ? frame->frame.top
                             : 0;
}

/* ---- Inputs --------------------------------------------------------------------------------- */

/* An int, so that many can be joined without a branch. */
static inline int is_whole(float value)
{
    const float rounded = fabsf(value) + 0x1p23f;
    return rounded - 0x1p23f == fabsf(value);
}

/* point_to_pixels has branches, but they matter only where a float lands on a pixel's edge. So the
 * first loop, which becomes vectors, does without them, and the second mends those few. */
FOR_EACH_WIDTH static void points_to_pixels(const struct map *restrict frame, size_t count,
                                            const double *restrict x, const double *restrict y,
                                            float *restrict to_x, float *restrict to_y)
{
    enum { STRETCH = 256 };
    const bool in_metres = map_has_frame(frame);
    for (size_t first = 0; first < count; first += STRETCH) {
        const size_t end = Py_MIN(count, first + STRETCH);
        int on_edge = !in_metres;
        for (size_t i = first; in_metres && i < end; i++) {
            const struct vector place = point_from_corner(frame, (struct vector){x[i], y[i]});
            to_x[i] = (float)place.x;
            to_y[i] = (float)(frame->height - place.y);
            on_edge |= is_whole(to_x[i]) | is_whole(to_y[i]);
        }
        for (size_t i = first; on_edge && i < end; i++) {
            if (in_metres && !is_whole(to_x[i]) && !is_whole(to_y[i]))
                continue;
            const struct vector place = point_to_pixels(frame, (struct vector){x[i], y[i]});
            to_x[i] = (float)place.x;
            to_y[i] = (float)place.y;
        }
    }
}

FOR_EACH_WIDTH static void bodies_to_pixels(const struct map *restrict frame, size_t count,
                                            const double *restrict x, const double *restrict y,
                                            float *restrict to_x, float *restrict to_y)
{
    const double quantum = frame_quantum(frame);
    for (size_t i = 0; i < count; i++) {
        const struct vector place = body_to_pixels(frame, (struct vector){x[i], y[i]}, quantum);
        to_x[i] = (float)place.x;
        to_y[i] = (float)place.y;
    }
}

FOR_EACH_WIDTH static void vectors_to_pixels(const struct map *restrict frame, bool has_length,
                                             size_t count, const double *restrict x,
                                             const double *restrict y, float *restrict to_x,
                                             float *restrict to_y)
{
    for (size_t i = 0; i < count; i++) {
        struct vector way = {x[i], y[i]};
        if (has_length)
            way = (struct vector){length_to_pixels(frame, way.x), length_to_pixels(frame, way.y)};
        way = direction_to_pixels(frame, way);
        to_x[i] = (float)way.x;
        to_y[i] = (float)way.y;
    }
}

FOR_EACH_WIDTH static void floats_to_pixels(const struct map *restrict frame, enum role role,
                                            size_t count, const double *restrict from,
                                            float *restrict to)
{
    if (!frame_converts(frame, role))
        for (size_t i = 0; i < count; i++)
            to[i] = (float)from[i];
    else if (role == ANGLE) /* y is flipped, so angles turn the other way */
        for (size_t i = 0; i < count; i++)
            to[i] = (float)(frame->frame.yaw - from[i]);
    else {
        const double quantum = frame_quantum(frame),
                     pixel = is_in_metres(frame) ? length_to_world(frame, 1) : 1;
        for (size_t i = 0; i < count; i++)
            to[i] = (float)quantise_size(from[i] / pixel, quantum);
    }
}

/* What does not fit becomes the furthest number that does, which is outside every mask. */
FOR_EACH_WIDTH static void integers_to_pixels(int32_t shift, size_t count,
                                              const double *restrict from, int32_t *restrict to)
{
    for (size_t i = 0; i < count; i++) {
        const double value = from[i] - shift, low = value > -INT32_MAX ? value : -INT32_MAX;
        to[i] = (int32_t)(low < INT32_MAX ? low : INT32_MAX);
    }
}

void group_to_pixels(const struct map *frame, enum role role, bool are_points, size_t count,
                     const double *const *from, void *const *to)
{
    if (role_element(role) != FLOAT32)
        integers_to_pixels(shift_of(frame, role), count, from[0], to[0]);
    else if (frame_group(frame, role) == 1)
        floats_to_pixels(frame, role, count, from[0], to[0]);
    else if (role == POINT_X)
        (are_points ? points_to_pixels : bodies_to_pixels)(frame, count, from[0], from[1], to[0],
                                                           to[1]);
    else
        vectors_to_pixels(frame, role == MOVE_X, count, from[0], from[1], to[0], to[1]);
}

/* ---- Answers -------------------------------------------------------------------------------- */

FOR_EACH_WIDTH static void pairs_from_pixels(const struct map *restrict frame, bool are_points,
                                             size_t count, const float *restrict x,
                                             const float *restrict y, double *restrict to_x,
                                             double *restrict to_y)
{
    for (size_t i = 0; are_points && i < count; i++) {
        const struct vector place = point_to_world(frame, (struct vector){x[i], y[i]});
        to_x[i] = place.x;
        to_y[i] = place.y;
    }
    for (size_t i = 0; !are_points && i < count; i++) {
        const struct vector way = direction_to_world(frame, (struct vector){x[i], y[i]});
        to_x[i] = (float)way.x + 0.0f; /* zero is always +0 */
        to_y[i] = (float)way.y + 0.0f;
    }
}

/* "None" comes back as the very reach that was given, however it rounded on its way to pixels. */
FOR_EACH_WIDTH static void distances_from_pixels(double scale, float cap, double reach,
                                                 size_t count, const float *restrict from,
                                                 double *restrict to)
{
    for (size_t i = 0; i < count; i++) {
        const double distance = (float)(from[i] * scale);
        to[i] = from[i] == cap ? reach : from[i] == -cap ? -reach : distance;
    }
}

void group_from_pixels(const struct map *frame, const struct plan *plan, enum role role,
                       bool are_points, size_t count, void *const *from, double *const *to)
{
    if (are_points) {
        const float *x = from[0], *y = from[1];
        const double quantum = frame_quantum(frame);
        for (size_t i = 0; i < count; i++) {
            const struct vector place =
                point_to_world(frame, (struct vector){off_edges(frame, x[i], quantum),
                                                      off_edges(frame, y[i], quantum)});
            to[0][i] = place.x;
            to[1][i] = place.y;
        }
    } else if (frame_group(frame, role) == 2) {
        pairs_from_pixels(frame, role == POINT_X, count, from[0], from[1], to[0], to[1]);
    } else if (role == DISTANCE) {
        distances_from_pixels(is_in_metres(frame) ? length_to_world(frame, 1) : 1, plan->cap,
                              plan->reach, count, from[0], to[0]);
    } else {
        widen(from[0], role_element(role), count, to[0]);
        const int32_t shift = shift_of(frame, role);
        for (size_t i = 0; shift && i < count; i++)
            to[0][i] += to[0][i] == HM_NO_PIXEL ? 0 : shift;
    }
}

FOR_EACH_WIDTH static void scale_lengths(const struct map *restrict frame, size_t count,
                                         float *restrict lengths)
{
    for (size_t i = 0; i < count; i++)
        lengths[i] = (float)length_to_world(frame, lengths[i]);
}

void lengths_from_pixels(const struct map *frame, size_t count, float *lengths)
{
    if (is_in_metres(frame))
        scale_lengths(frame, count, lengths);
}
