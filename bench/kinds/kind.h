/* The table of query kinds. Every command reads it, so none has a switch over kinds. */
#ifndef KINDS_KIND_H
#define KINDS_KIND_H

#include <stdbool.h>
#include <stddef.h>

#include "hitmask.h"

#define KIND_MAX_INPUTS 8
#define KIND_MAX_ANSWERS 3

/* What a column means, which decides how it is generated, checked and turned into metres. */
enum column_role {
    COLUMN_X,
    COLUMN_Y, /* follows its COLUMN_X */
    COLUMN_RADIUS,
    COLUMN_SIZE,
    COLUMN_DX,
    COLUMN_DY, /* follows its COLUMN_DX */
    COLUMN_DISTANCE,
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

enum kind_result {
    RESULT_PER_ROW, /* one answer a row */
    RESULT_LIST,    /* any number of answers for the whole batch */
    RESULT_STATE    /* the answer columns are read and changed in place */
};

/* "distance" has two entries, one for each shape. */
struct kind {
    const char *name;
    const char *shape; /* "circle" if the rows have a radius, else "point" */
    const char *summary;
    size_t input_count, answer_count;
    struct column inputs[KIND_MAX_INPUTS], answers[KIND_MAX_ANSWERS];
    enum kind_result result;
    hm_method other_method; /* the one that it has beside exact; HM_METHOD_EXACT if none */
    bool uses_map, uses_index, uses_reach, uses_sprite;
    bool has_directions; /* its sampled method follows --samples */
    bool whole_positions;
    bool world_units; /* whether --units world applies */
};

extern const struct kind kinds[];
extern const size_t kind_count;

/* The entry with this name; `shape`, which may be NULL, chooses between two. NULL if none has. */
const struct kind *kind_find(const char *name, const char *shape);

size_t column_bytes(const struct column *column);

/* Whether one row's inputs are valid as hitmask.h defines it. If not, *why is a static phrase. */
bool kind_row_valid(const struct kind *kind, const float *row, const char **why);

/* "exact", "bounds", "ring" or "march"; NULL past the last. */
const char *method_name(hm_method method);

/* "first-free", "random", "persistent", "uniform" or "chase"; NULL past the last. */
const char *policy_name(hm_policy policy);

#endif
