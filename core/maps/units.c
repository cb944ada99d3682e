#include "maps/units.h"

#include <math.h>

struct pair {
    double x, y;
};

void frame_prepare(struct map_frame *frame)
{
    const double x = frame->x / frame_pixel(frame) + frame->left;
    const double y = frame->y / frame_pixel(frame) + frame->top;
    frame->quantum = ldexp(0x1p-50, ilogb(fmax(fabs(x), fabs(y)) + 0x1p20));
    frame->cosine = cos(frame->yaw);
    frame->sine = sin(frame->yaw);
    frame->scale = round(frame->cell_metres / frame_pixel(frame));
}

/* Rounds to a multiple of the quantum. */
static inline double quantise(double pixels, double quantum)
{
    const double big = 0x1.8p52 * quantum;
    return pixels + big - big;
}

/* A turn and a flip of y make a reflection, which is its own inverse. */
static inline struct pair reflect(const struct map_frame *frame, double x, double y)
{
    return (struct pair){x * frame->cosine + y * frame->sine, x * frame->sine - y * frame->cosine};
}

/* How many pixels a position lies to the right of a ROS map's lower-left corner, and above it. It
 * is divided by a cell's side first, as in ROS, so that an edge falls in the same cell. */
static inline struct pair from_corner(const struct map_frame *frame, double x, double y)
{
    const struct pair offset = reflect(frame, x - frame->x, y - frame->y);
    return (struct pair){offset.x / frame->cell_metres * frame->scale,
                         -offset.y / frame->cell_metres * frame->scale};
}

static inline struct pair position_to_pixels(const struct map_frame *frame, double x, double y)
{
    /* Both are worked out, since a branch would keep the callers' loops from being vectorised. */
    const struct pair corner = from_corner(frame, x, y);
    const struct pair on_map = {corner.x, frame->height - corner.y};
    const struct pair on_level = {x - frame->left, y - frame->top};
    return frame->resolution > 0 ? on_map : on_level;
}

static inline struct pair position_to_world(const struct map_frame *frame, double x, double y)
{
    if (frame->resolution == 0)
        return (struct pair){x + frame->left, y + frame->top};
    const struct pair offset =
        reflect(frame, x * frame->resolution, (y - frame->height) * frame->resolution);
    return (struct pair){frame->x + offset.x, frame->y + offset.y};
}

/* `place`, or if rounding it to float would leave `pixel`, the nearest float inside. */
static double within_pixel(double place, double pixel)
{
    if (!(fabs(pixel) < 0x1p23) || (float)place < (float)(pixel + 1))
        return place;
    return pixel == -1 ? -0x1p-40 : (double)nextafterf((float)(pixel + 1), -INFINITY);
}

static struct pair point_to_pixels(const struct map_frame *frame, double x, double y)
{
    struct pair pixel = {floor(x) - frame->left, floor(y) - frame->top};
    if (frame->resolution > 0) {
        const struct pair corner = from_corner(frame, x, y);
        pixel = (struct pair){floor(corner.x), frame->height - 1 - floor(corner.y)};
    }
    const struct pair place = position_to_pixels(frame, x, y);
    return (struct pair){within_pixel(place.x, pixel.x), within_pixel(place.y, pixel.y)};
}

/* Moves a coordinate off its pixel's edges, so that it is in the same pixel after a round trip. A
 * shifted level has whole numbers exactly, so there it may stay on the lower edge. */
static double off_edges(const struct map_frame *frame, double place)
{
    const double low = floor(place) + (frame->resolution > 0 ? frame->quantum : 0);
    const double high = floor(place) + 1 - frame->quantum;
    return place < low ? low : place > high ? high : place;
}

/* An int, so that many can be joined without a branch. */
static inline int rounds_to_an_edge(double place)
{
    const float size = fabsf((float)place);
    return size + 0x1p23f - 0x1p23f == size;
}

/* A vectorised loop does all rows, and the few points that need care are then done again: bodies of
 * size 0, and points that lie on an edge, and so may be in the wrong cell. */
TARGET_CLONES static void convert_positions(const struct map_frame *restrict frame, bool to_world,
                                            size_t count, const double *sizes, size_t size_count,
                                            const double *restrict x, const double *restrict y,
                                            double *restrict to_x, double *restrict to_y)
{
    int needs_care = 0;
    for (size_t i = 0; i < size_count; i++)
        needs_care |= sizes[i] == 0;
    if (to_world) {
        for (size_t i = 0; i < count; i++) {
            const struct pair place = position_to_world(frame, x[i], y[i]);
            to_x[i] = place.x;
            to_y[i] = place.y;
        }
    } else if (size_count) {
        /* Rounding to the quantum undoes the error of the trip to the world. */
        for (size_t i = 0; i < count; i++) {
            const struct pair place = position_to_pixels(frame, x[i], y[i]);
            to_x[i] = quantise(place.x, frame->quantum);
            to_y[i] = quantise(place.y, frame->quantum);
        }
    } else {
        for (size_t i = 0; i < count; i++) {
            const struct pair place = position_to_pixels(frame, x[i], y[i]);
            to_x[i] = place.x;
            to_y[i] = place.y;
            needs_care |= rounds_to_an_edge(place.x) | rounds_to_an_edge(place.y);
        }
    }
    for (size_t i = 0; needs_care && i < count; i++) {
        if (size_count ? sizes[size_count == 1 ? 0 : i] != 0
                       : !rounds_to_an_edge(to_x[i]) && !rounds_to_an_edge(to_y[i]))
            continue;
        const struct pair place =
            to_world ? position_to_world(frame, off_edges(frame, x[i]), off_edges(frame, y[i]))
                     : point_to_pixels(frame, x[i], y[i]);
        to_x[i] = place.x;
        to_y[i] = place.y;
    }
}

/* A part that is only the turn's rounding error becomes 0, so that what slides along a wall does
 * not head into it. */
TARGET_CLONES static void convert_directions(const struct map_frame *restrict frame, bool to_world,
                                             bool has_length, size_t count,
                                             const double *restrict x, const double *restrict y,
                                             double *restrict to_x, double *restrict to_y)
{
    const double pixel = frame->resolution;
    for (size_t i = 0; i < count; i++) {
        struct pair way = {x[i], y[i]};
        if (has_length)
            way = to_world ? (struct pair){way.x * pixel, way.y * pixel}
                           : (struct pair){way.x / pixel, way.y / pixel};
        way = reflect(frame, way.x, way.y);
        to_x[i] = fabs(way.x) < 0x1p-50 * fabs(way.y) ? 0 : way.x;
        to_y[i] = fabs(way.y) < 0x1p-50 * fabs(way.x) ? 0 : way.y;
    }
}

TARGET_CLONES static void convert_numbers(const struct map_frame *frame, bool to_world,
                                          const struct column *column, size_t count,
                                          const double *restrict from, double *restrict to)
{
    const double pixel = frame_pixel(frame), yaw = frame->yaw;
    if (column->type != TYPE_FLOAT) {
        const double shift = column->role == COLUMN_X ? frame->left : frame->top;
        for (size_t i = 0; i < count; i++)
            to[i] = from[i] == HM_NO_PIXEL ? from[i] : from[i] + (to_world ? shift : -shift);
    } else if (column->role == COLUMN_ANGLE) { /* y is flipped, so angles turn the other way */
        for (size_t i = 0; i < count; i++)
            to[i] = yaw - from[i];
    } else if (to_world) {
        for (size_t i = 0; i < count; i++)
            to[i] = from[i] * pixel;
    } else {
        /* A size is rounded as its body's position is, so that their sum is exact. */
        const double quantum = column_is_size(column) ? frame->quantum : INFINITY;
        for (size_t i = 0; i < count; i++) {
            const double length = from[i] / pixel;
            to[i] = length > quantum ? quantise(length, quantum) : length;
        }
    }
}

void frame_convert(const struct map_frame *frame, enum conversion conversion,
                   const struct column *column, size_t count, const double *sizes,
                   size_t size_count, const double *const *from, double *const *to)
{
    const bool to_world = conversion == TO_WORLD;
    if (frame_group(frame, column) == 1)
        convert_numbers(frame, to_world, column, count, from[0], to[0]);
    else if (column->role == COLUMN_X)
        convert_positions(frame, to_world, count, sizes, size_count, from[0], from[1], to[0],
                          to[1]);
    else
        convert_directions(frame, to_world, column->role == COLUMN_MOVE_X, count, from[0], from[1],
                           to[0], to[1]);
}

void frame_convert_row(const struct map_frame *frame, enum conversion conversion,
                       const struct column *columns, size_t count, double size, double *values)
{
    for (size_t c = 0, group; c < count; c += group) {
        group = (size_t)frame_group(frame, &columns[c]);
        const double given[] = {values[c], values[c + group - 1]};
        if (frame_converts(frame, &columns[c]))
            frame_convert(frame, conversion, &columns[c], 1, &size, isnan(size) ? 0U : 1U,
                          (const double *[]){&given[0], &given[1]},
                          (double *[]){&values[c], &values[c + 1]});
    }
}

float frame_shorten_cast(const struct map_frame *frame, const float *row, float distance)
{
    if (row[2] != 0)
        return distance;
    const double length = sqrt((double)row[3] * row[3] + (double)row[4] * row[4]);
    double back = 0;
    for (int axis = 0; axis < 2; axis++) {
        const double speed = fabs(row[3 + axis] / length), move = distance * speed;
        const double end = (row[3 + axis] < 0 ? -row[axis] : row[axis]) + move;
        const double to_edge = ceil(end) - end, rounding = 0x1p-24 * (fabsf(row[axis]) + move);
        /* The edge that stopped it is a few roundings ahead. */
        if (to_edge < 4 * frame->quantum && to_edge > 2 * rounding &&
            to_edge < 16 * rounding + 0x1p-60)
            back = fmax(back, frame->quantum / speed);
    }
    return back > distance ? 0 : (float)(distance - back);
}
