#include "kinds/kind.h"

#include <math.h>
#include <string.h>

/* clang-format off */
#define POSITION(x, y) {x, COLUMN_X, TYPE_FLOAT}, {y, COLUMN_Y, TYPE_FLOAT}
#define RADIUS(r) {r, COLUMN_RADIUS, TYPE_FLOAT}
#define SIZE(w, h) {w, COLUMN_SIZE, TYPE_FLOAT}, {h, COLUMN_SIZE, TYPE_FLOAT}
#define DIRECTION {"dx", COLUMN_DX, TYPE_FLOAT}, {"dy", COLUMN_DY, TYPE_FLOAT}
#define HIT {"hit", COLUMN_HIT, TYPE_UINT8}
#define DISTANCE {"distance", COLUMN_DISTANCE, TYPE_FLOAT}
#define COUNT(name) {name, COLUMN_COUNT, TYPE_UINT32}

#define LENGTH(...) (sizeof((struct column[]){__VA_ARGS__}) / sizeof(struct column))
#define INPUTS(...) .input_count = LENGTH(__VA_ARGS__), .inputs = {__VA_ARGS__}
#define ANSWERS(...) .answer_count = LENGTH(__VA_ARGS__), .answers = {__VA_ARGS__}

const struct kind kinds[] = {
    {.name = "point", .shape = "point",
     .summary = "whether a point is in a solid pixel",
     INPUTS(POSITION("x", "y")), ANSWERS(HIT), .other_method = HM_METHOD_BOUNDS,
     .uses_map = true, .world_units = true},
    {.name = "circle-pair", .shape = "circle",
     .summary = "whether two circles overlap",
     INPUTS(POSITION("x1", "y1"), RADIUS("r1"), POSITION("x2", "y2"), RADIUS("r2")), ANSWERS(HIT),
     .world_units = true},
    {.name = "box-pair", .shape = "point",
     .summary = "whether two boxes touch",
     INPUTS(POSITION("x1", "y1"), SIZE("w1", "h1"), POSITION("x2", "y2"), SIZE("w2", "h2")),
     ANSWERS(HIT)},
    {.name = "circle", .shape = "circle",
     .summary = "whether a circle hits a wall",
     INPUTS(POSITION("x", "y"), RADIUS("r")), ANSWERS(HIT), .other_method = HM_METHOD_RING,
     .uses_map = true, .uses_index = true, .has_directions = true, .world_units = true},
    {.name = "distance", .shape = "point",
     .summary = "how far the nearest wall is from a point",
     INPUTS(POSITION("x", "y")), ANSWERS(DISTANCE), .other_method = HM_METHOD_MARCH,
     .uses_map = true, .uses_index = true, .uses_reach = true, .has_directions = true,
     .world_units = true},
    {.name = "distance", .shape = "circle",
     .summary = "how far the nearest wall is from a circle's rim",
     INPUTS(POSITION("x", "y"), RADIUS("r")), ANSWERS(DISTANCE), .other_method = HM_METHOD_MARCH,
     .uses_map = true, .uses_index = true, .uses_reach = true, .has_directions = true,
     .world_units = true},
    {.name = "ray", .shape = "point",
     .summary = "how far a ray goes before it meets a wall",
     INPUTS(POSITION("x", "y"), DIRECTION), ANSWERS(DISTANCE), .other_method = HM_METHOD_MARCH,
     .uses_map = true, .uses_index = true, .uses_reach = true, .world_units = true},
    {.name = "cast", .shape = "circle",
     .summary = "how far a circle can move before it meets a wall",
     INPUTS(POSITION("x", "y"), RADIUS("r"), DIRECTION), ANSWERS(DISTANCE),
     .uses_map = true, .uses_index = true, .uses_reach = true, .world_units = true},
    {.name = "nearest", .shape = "point",
     .summary = "the closest solid point, and how far it is",
     INPUTS(POSITION("x", "y")), ANSWERS(DISTANCE, POSITION("nx", "ny")),
     .uses_map = true, .uses_index = true, .uses_reach = true, .world_units = true},
    {.name = "overlap", .shape = "point",
     .summary = "how many pixels of a sprite lie on solid pixels",
     INPUTS(POSITION("x", "y")), ANSWERS(COUNT("pixels")), .other_method = HM_METHOD_BOUNDS,
     .uses_map = true, .uses_sprite = true, .whole_positions = true},
    {.name = "contacts", .shape = "circle",
     .summary = "every pair of circles that overlap", .result = RESULT_LIST,
     INPUTS(POSITION("x", "y"), RADIUS("r")), ANSWERS(COUNT("i"), COUNT("j")),
     .world_units = true},
    {.name = "agents", .shape = "point",
     .summary = "a crowd that walks the map's free cells", .result = RESULT_STATE,
     ANSWERS({"x", COLUMN_X, TYPE_INT32}, {"y", COLUMN_Y, TYPE_INT32},
             {"heading", COLUMN_HEADING, TYPE_UINT8}),
     .uses_map = true},
};
/* clang-format on */

const size_t kind_count = sizeof kinds / sizeof *kinds;

const struct kind *kind_find(const char *name, const char *shape)
{
    const struct kind *found = NULL;
    for (size_t k = 0; k < kind_count; k++)
        if (!strcmp(kinds[k].name, name) && (!found || (shape && !strcmp(kinds[k].shape, shape))))
            found = &kinds[k];
    return found;
}

size_t column_bytes(const struct column *column)
{
    return column->type == TYPE_UINT8 ? 1 : 4;
}

/* What is wrong with one number of a row, or NULL. */
static const char *value_fault(const struct kind *kind, enum column_role role, const float *value)
{
    if (!isfinite(*value))
        return "a number is NaN or infinite";
    if (fabsf(*value) > HM_MAX_COORDINATE)
        return "a number is beyond the limit of 16777216 either way";
    if (role == COLUMN_RADIUS && *value < 0)
        return "a radius is negative";
    if (role == COLUMN_SIZE && *value < 0)
        return "a size is negative";
    if (role == COLUMN_DY && value[-1] == 0 && *value == 0)
        return "the direction is (0, 0)";
    if (kind->whole_positions && *value != floorf(*value))
        return "the position is not a whole number";
    return NULL;
}

bool kind_row_valid(const struct kind *kind, const float *row, const char **why)
{
    for (size_t c = 0; c < kind->input_count; c++) {
        const char *fault = value_fault(kind, kind->inputs[c].role, &row[c]);
        if (fault) {
            if (why)
                *why = fault;
            return false;
        }
    }
    return true;
}

const char *method_name(hm_method method)
{
    static const char *const names[] = {"exact", "bounds", "ring", "march"};
    return (size_t)method < sizeof names / sizeof *names ? names[method] : NULL;
}

const char *policy_name(hm_policy policy)
{
    static const char *const names[] = {"first-free", "random", "persistent", "uniform", "chase"};
    return (size_t)policy < sizeof names / sizeof *names ? names[policy] : NULL;
}
