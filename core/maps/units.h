/* Converts queries and answers between a mask's pixels (y down) and the world, in double. For a ROS
 * map the world is in metres, with y up. For a level whose mask does not start at (0, 0), it is in
 * the level's own pixels. The program and the Python package each compile this, and it needs only
 * libm. */
#pragma once

#include <limits.h> /* for __GLIBC__ */

#include "hitmask.h"

/* Where a mask lies in the world. */
struct map_frame {
    /* A ROS map's lower-left corner is at (x, y) metres, and it is turned by yaw radians. */
    double resolution; /* metres a pixel, after scaling; 0 for any other map */
    double x, y, yaw;
    double cell_metres; /* the resolution before scaling */
    int32_t height;     /* in pixels */

    /* A level that is drawn from its shapes has its first pixel here. */
    int32_t left, top;

    /* frame_prepare works out the rest. */
    double cosine, sine; /* of the yaw */
    double scale;        /* pixels a cell */
    /* A power of two, in pixels, that is over twice the rounding error of a position's trip to the
     * world and back. It is about a billionth, but nearer a ten-millionth for an origin in UTM. */
    double quantum;
};

void frame_prepare(struct map_frame *frame);

/* What a column holds, which says how it is checked, moved and converted. */
enum column_role {
    COLUMN_X,
    COLUMN_Y, /* follows its COLUMN_X */
    COLUMN_RADIUS,
    COLUMN_SIZE,
    COLUMN_DX,
    COLUMN_DY,              /* follows its COLUMN_DX */
    COLUMN_MOVE_X,          /* a whole displacement: it has a length, which may be 0 */
    COLUMN_MOVE_Y,          /* follows its COLUMN_MOVE_X */
    COLUMN_NORMAL_X,        /* an answer that is a direction, or (0, 0) for none */
    COLUMN_NORMAL_Y,        /* follows its COLUMN_NORMAL_X */
    COLUMN_ANGLE,           /* radians, from +x toward +y; in the world, ROS's yaw */
    COLUMN_DISTANCE,        /* from 0 to the reach */
    COLUMN_SIGNED_DISTANCE, /* within the reach either way */

    /* The rest have no unit. */
    COLUMN_HIT,
    COLUMN_COUNT,
    COLUMN_HEADING,
    COLUMN_PLAIN
};

/* A position or size that is an integer counts whole pixels, even on a ROS map. */
enum column_type { TYPE_FLOAT, TYPE_UINT8, TYPE_UINT32, TYPE_INT32 };

struct column {
    const char *name;
    enum column_role role;
    enum column_type type;
};

/* clang-format off */
#define POSITION(x, y) {x, COLUMN_X, TYPE_FLOAT}, {y, COLUMN_Y, TYPE_FLOAT}
#define RADIUS(r) {r, COLUMN_RADIUS, TYPE_FLOAT}
#define SIZE(w, h) {w, COLUMN_SIZE, TYPE_FLOAT}, {h, COLUMN_SIZE, TYPE_FLOAT}
#define DIRECTION {"dx", COLUMN_DX, TYPE_FLOAT}, {"dy", COLUMN_DY, TYPE_FLOAT}
#define DISPLACEMENT {"dx", COLUMN_MOVE_X, TYPE_FLOAT}, {"dy", COLUMN_MOVE_Y, TYPE_FLOAT}
#define NORMAL(x, y) {x, COLUMN_NORMAL_X, TYPE_FLOAT}, {y, COLUMN_NORMAL_Y, TYPE_FLOAT}
#define ANGLE {"angle", COLUMN_ANGLE, TYPE_FLOAT}
#define POSE(n) POSITION("x" n, "y" n), {"angle" n, COLUMN_ANGLE, TYPE_FLOAT}
#define HIT {"hit", COLUMN_HIT, TYPE_UINT8}
#define DISTANCE {"distance", COLUMN_DISTANCE, TYPE_FLOAT}
/* clang-format on */

static inline bool column_is_size(const struct column *column)
{
    return column->role == COLUMN_RADIUS || column->role == COLUMN_SIZE;
}

static inline bool column_is_distance(const struct column *column)
{
    return column->role == COLUMN_DISTANCE || column->role == COLUMN_SIGNED_DISTANCE;
}

/* Whether a frame changes a column. A NULL frame, which is plain pixels, changes none. */
static inline bool frame_converts(const struct map_frame *frame, const struct column *column)
{
    const bool is_position = column->role == COLUMN_X || column->role == COLUMN_Y;
    if (frame && frame->resolution > 0)
        return column->type == TYPE_FLOAT && column->role < COLUMN_HIT;
    return frame && (is_position || (column_is_size(column) && column->type == TYPE_FLOAT));
}

/* How many columns, from this one on, are converted together: 2 for an x and its y, or else 1. */
static inline int frame_group(const struct map_frame *frame, const struct column *column)
{
    const enum column_role role = column->role;
    const bool is_x =
        role == COLUMN_X || role == COLUMN_DX || role == COLUMN_MOVE_X || role == COLUMN_NORMAL_X;
    return frame_converts(frame, column) && is_x && column->type == TYPE_FLOAT ? 2 : 1;
}

/* A pixel's side in the world's units. */
static inline double frame_pixel(const struct map_frame *frame)
{
    return frame && frame->resolution > 0 ? frame->resolution : 1;
}

enum conversion { TO_PIXELS, TO_WORLD };

/* Converts `count` rows of the group that starts at `column`, which the frame must change. `from`
 * and `to` have an array for each column of the group, and must not overlap.
 *
 * If the rows are bodies, `sizes` has the least radius, width or height of each, or one for all;
 * otherwise `size_count` is 0. A body keeps its distance from the walls, so that one that touches a
 * wall still only touches it after a round trip. A point, or a body of size 0, keeps its cell
 * instead: on a ROS map a cell holds its left and lower edges, though a pixel holds its upper one.
 */
void frame_convert(const struct map_frame *frame, enum conversion conversion,
                   const struct column *column, size_t count, const double *sizes,
                   size_t size_count, const double *const *from, double *const *to);

/* Converts one row of `count` columns, in place. `size` is its body's, as above, or NaN. */
void frame_convert_row(const struct map_frame *frame, enum conversion conversion,
                       const struct column *columns, size_t count, double size, double *values);

/* Takes a cast's row (x, y, r, dx, dy) and answer in pixels, and returns the answer to convert. A
 * point stops short of a wall by a float's rounding, which near the mask's top and left is less
 * than the world's. There it is stopped a quantum sooner. A circle needs nothing, since bodies are
 * rounded to the quantum. */
float frame_shorten_cast(const struct map_frame *frame, const float *row, float distance);

/* Compiles a function's loops for each width of vector, and has the loader choose. A query takes a
 * few nanoseconds a row, so converting its numbers at SSE2's width would double that. */
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define TARGET_CLONES __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define TARGET_CLONES
#endif
