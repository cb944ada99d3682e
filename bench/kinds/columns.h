/* The columns of a query and its answers. A column's role says how it is checked, moved and turned
 * into metres, so that no command needs to know the shape of a kind's rows. */
#pragma once

#include "input/maps/map.h"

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
    COLUMN_HIT,
    COLUMN_COUNT,
    COLUMN_HEADING
};

enum column_type { TYPE_FLOAT, TYPE_UINT8, TYPE_UINT32, TYPE_INT32 };

struct column {
    const char *name;
    enum column_role role;
    enum column_type type; /* inputs are always TYPE_FLOAT */
};

/* clang-format off */
#define POSITION(x, y) {x, COLUMN_X, TYPE_FLOAT}, {y, COLUMN_Y, TYPE_FLOAT}
#define RADIUS(r) {r, COLUMN_RADIUS, TYPE_FLOAT}
#define SIZE(w, h) {w, COLUMN_SIZE, TYPE_FLOAT}, {h, COLUMN_SIZE, TYPE_FLOAT}
#define DIRECTION {"dx", COLUMN_DX, TYPE_FLOAT}, {"dy", COLUMN_DY, TYPE_FLOAT}
#define DISPLACEMENT {"dx", COLUMN_MOVE_X, TYPE_FLOAT}, {"dy", COLUMN_MOVE_Y, TYPE_FLOAT}
#define NORMAL(x, y) {x, COLUMN_NORMAL_X, TYPE_FLOAT}, {y, COLUMN_NORMAL_Y, TYPE_FLOAT}
#define ANGLE {"angle", COLUMN_ANGLE, TYPE_FLOAT}
#define HIT {"hit", COLUMN_HIT, TYPE_UINT8}
#define DISTANCE {"distance", COLUMN_DISTANCE, TYPE_FLOAT}
#define COUNT(name) {name, COLUMN_COUNT, TYPE_UINT32}
/* clang-format on */

static inline size_t column_bytes(const struct column *column)
{
    return column->type == TYPE_UINT8 ? 1 : 4;
}

/* Whether it is a radius, a size, a distance or a part of a displacement. */
bool column_is_length(const struct column *column);

/* Why no query could have this answer, as a static phrase; or NULL. */
const char *column_answer_fault(const struct column *column, double answer, double reach);

/* The least radius, width or height in a row; NaN if it has none. */
double columns_least_size(const struct column *columns, size_t count, const double *values);

/* The first two keep a body's distance from the walls. The others keep a point's cell. */
enum conversion { TO_PIXELS, TO_WORLD, POINT_TO_PIXELS, POINT_TO_WORLD };

/* Converts one value for each of `count` columns, in place. See input/maps/frame.h. */
void columns_convert(const struct column *columns, size_t count, const struct map *map,
                     enum conversion conversion, double *values);

/* Moves every position in a row. */
void columns_shift(const struct column *columns, size_t count, float dx, float dy, float *values);
