#include "kinds/columns.h"

#include "input/maps/frame.h"

bool column_is_length(const struct column *column)
{
    return column->role == COLUMN_RADIUS || column->role == COLUMN_SIZE ||
           column->role == COLUMN_DISTANCE || column->role == COLUMN_SIGNED_DISTANCE ||
           column->role == COLUMN_MOVE_X || column->role == COLUMN_MOVE_Y;
}

const char *column_answer_fault(const struct column *column, double answer, double reach)
{
    if (answer == 0 && signbit(answer))
        return "zero must be +0";
    if (column->role == COLUMN_HIT && answer > 1)
        return "a hit must be 0 or 1";
    if (column->role == COLUMN_DISTANCE && !(answer >= 0 && answer <= reach))
        return "a distance must be from 0 to the reach";
    if (column->role == COLUMN_SIGNED_DISTANCE && !(fabs(answer) <= reach))
        return "a signed distance must be within the reach";
    if ((column->role == COLUMN_NORMAL_X || column->role == COLUMN_NORMAL_Y) && isnan(answer))
        return "a valid row's direction must be a number";
    return NULL;
}

static bool is_size(const struct column *column)
{
    return column->role == COLUMN_RADIUS || column->role == COLUMN_SIZE;
}

double columns_least_size(const struct column *columns, size_t count, const double *values)
{
    double least = NAN;
    for (size_t c = 0; c < count; c++)
        if (is_size(&columns[c]))
            least = fmin(least, values[c]);
    return least;
}

static struct vector convert_position(const struct map *map, enum conversion conversion,
                                      struct vector place, double quantum)
{
    if (conversion == TO_PIXELS)
        return body_to_pixels(map, place, quantum);
    if (conversion == POINT_TO_PIXELS)
        return point_to_pixels(map, place);
    if (conversion == POINT_TO_WORLD)
        place = (struct vector){off_edges(map, place.x, quantum), off_edges(map, place.y, quantum)};
    return point_to_world(map, place);
}

void columns_convert(const struct column *columns, size_t count, const struct map *map,
                     enum conversion conversion, double *values)
{
    bool to_world = conversion == TO_WORLD || conversion == POINT_TO_WORLD;
    double quantum = frame_quantum(map);
    for (size_t c = 0; map_has_frame(map) && c < count; c++) {
        if (column_is_length(&columns[c]))
            values[c] = (to_world ? length_to_world : length_to_pixels)(map, values[c]);
        if (columns[c].role == COLUMN_ANGLE) /* y is flipped, so angles turn the other way */
            values[c] = map->frame.yaw - values[c];
    }
    for (size_t c = 0; c < count; c++) {
        enum column_role role = columns[c].role;
        if (!to_world && is_size(&columns[c]))
            values[c] = quantise_size(values[c], quantum);
        bool turns = role == COLUMN_DX || role == COLUMN_MOVE_X || role == COLUMN_NORMAL_X;
        if (role != COLUMN_X && !(turns && map_has_frame(map)))
            continue;
        struct vector pair = {values[c], values[c + 1]};
        if (role == COLUMN_X)
            pair = convert_position(map, conversion, pair, quantum);
        else
            pair = (to_world ? direction_to_world : direction_to_pixels)(map, pair);
        values[c] = pair.x;
        values[c + 1] = pair.y;
    }
}

void columns_shift(const struct column *columns, size_t count, float dx, float dy, float *values)
{
    for (size_t c = 0; c < count; c++)
        if (columns[c].role == COLUMN_X || columns[c].role == COLUMN_Y)
            values[c] += columns[c].role == COLUMN_X ? dx : dy;
}
