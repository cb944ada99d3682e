/* Finds which cells of a CSV line hold the wanted columns. */
#pragma once

#include "maps/text/input.h"

#define ROWS_MAX_COLUMNS 8

/* The columns to find, by header name or else in this order. Those past `required` may be absent.
 * Some have other names too, as "yaw" is "angle". A quaternion qx, qy, qz, qw stands for a missing
 * angle, and an angle for a missing dx and dy. */
struct rows_columns {
    const char *const *names;
    size_t count, required;
    bool offers_radius; /* a required "r" may be absent, and then rows_give_radius gives it */
    bool has_answers;   /* so a name may stand a second time, as an answer's */
    bool takes_log;     /* they are two poses, and a log of x, y and angle will do as well */
    bool is_log;        /* they are log_columns */
};

extern const struct rows_columns log_columns;
extern const char *const quaternion_names[4];

/* How a column's value comes from its cell. */
enum column_source {
    SOURCE_NONE, /* the column was not found */
    SOURCE_NUMBER,
    SOURCE_COSINE,
    SOURCE_SINE,
    SOURCE_GIVEN_RADIUS /* it has no cell */
};

struct header_column {
    enum column_source source;
    size_t cell; /* from 0 */
    bool in_degrees;
    bool from_quaternion; /* its angle is the quaternion's yaw, so it has no cell of its own */
};

struct header {
    char separator;
    char name_separator; /* names in a comment may be split otherwise than the rows */
    bool has_names;
    bool is_log;        /* it has log_columns, in place of those that were asked for */
    const char *line;   /* interned, if the columns have answers; else NULL */
    size_t line_number; /* for messages; 0 if there is no such header */
    size_t cell_count;  /* in a full row */
    struct header_column columns[ROWS_MAX_COLUMNS];
    size_t quaternion[4];   /* the cells of qx, qy, qz and qw, if a column comes from them */
    const char *unit;       /* of length, if the columns' names give one: "px", "m", "mm", ... */
    bool is_tum;            /* x is named tx, as in a TUM pose log, whose unit is the metre */
    const char *other_unit; /* a second one, which is an error */
    size_t column_count;    /* how many were found, from the first up to one that was not */
    size_t names_found;     /* how many of the line's cells name a column */
    const char *repeated;   /* a wanted name that stands twice, or NULL */
};

static inline bool column_has_cell(const struct header_column *column)
{
    return column->source != SOURCE_NONE && column->source != SOURCE_GIVEN_RADIUS &&
           !column->from_quaternion;
}

/* Reads a line as names, with the separator that finds the most. Letter case is ignored, and a
 * unit may follow in brackets, as in "X (px)". */
struct header header_from_names(struct span line, struct rows_columns columns);

/* Reads a line as a first row, with the columns in order. False unless it is all numbers. */
bool header_from_numbers(struct span line, struct rows_columns columns, struct header *header);

/* The name in each cell of a line that header_from_names has read. It is a scratch array. */
struct span *header_names(struct span line, const struct header *header);

/* A name without its quotes and its unit. */
struct span bare_name(struct span cell);

/* Whether a column of this name is known to hold something other than `wanted`, such as a time. */
bool names_other_quantity(struct span cell, const char *wanted);

/* Reads past titles and comments to the header. If it had to read the first row to know, that is
 * left in `first_row`. The message gives the cause, and input->line the place. */
bool header_search(struct input *input, struct rows_columns asked, struct header *header,
                   struct span *first_row, struct error *error);
