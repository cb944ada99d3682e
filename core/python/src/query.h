/* A query or an edit, as one row of a table: its columns, and its call into the library.
 * function.c makes a Python function of each. */
#pragma once

#include "array.h"
#include "bindings/queries.h"
#include "maps/units.h"

#define MAX_INPUTS 8
#define MAX_ANSWERS 5

/* clang-format off */
#define XY POSITION("x", "y")
#define PIXEL(x, y) {x, COLUMN_X, TYPE_INT32}, {y, COLUMN_Y, TYPE_INT32}
#define PLAIN(name) {name, COLUMN_PLAIN, TYPE_FLOAT}
#define INTEGER(name) {name, COLUMN_PLAIN, TYPE_INT32}
/* clang-format on */

static inline bool is_float_position(const struct column *column)
{
    return column->type == TYPE_FLOAT && (column->role == COLUMN_X || column->role == COLUMN_Y);
}

static inline int count_columns(const struct column *columns)
{
    int count = 0;
    while (columns[count].name)
        count++;
    return count;
}

/* An integer that does not fit becomes the furthest that does, which is outside every mask. */
static inline int32_t to_int32(double number)
{
    const double low = number > -INT32_MAX ? number : -INT32_MAX;
    return (int32_t)(low < INT32_MAX ? low : INT32_MAX);
}

/* The dtype in which the library has a column. */
static inline enum element column_element(const struct column *column)
{
    static const enum element elements[] = {
        [TYPE_FLOAT] = FLOAT32, [TYPE_UINT8] = UINT8, [TYPE_UINT32] = UINT32, [TYPE_INT32] = INT32};
    return column->role == COLUMN_HIT ? BOOL : elements[column->type];
}

/* What a call takes beside its columns. */
enum extra { NO_EXTRA, WITH_MASK, WITH_POLYGON, WITH_BEAMS };

struct query {
    const char *name; /* NULL after a table's last */
    /* Runs without the GIL, on one array for each column. */
    hm_status (*kernel)(const struct job *job, size_t count, void *const *in, void *const *out);
    struct column inputs[MAX_INPUTS + 1], answers[MAX_ANSWERS + 1]; /* each ends with a NULL name */
    const char *result; /* the named tuple of _results.py that holds several answers */
    const char *method; /* the one that it has beside "exact", or NULL */
    bool needs_pixels;  /* it is refused in metres */
    bool edits;         /* it changes the mask */
    enum extra extra;

    float saving;   /* about how many nanoseconds the index saves on an answer */
    bool uses_rays; /* the saving comes from the index's ray tables */

    float max_radius;  /* the greatest radius in pixels, if it has a limit of its own */
    const char *limit; /* what HM_OVER_LIMIT means */
};

extern const struct query mask_queries[], mask_edits[], grid_queries[];

/* Adds a function to the module for each row of a table. */
bool functions_add(PyObject *module, const struct query *table);
