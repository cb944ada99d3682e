/* Streams rows of numbers from a CSV file, as a program, a spreadsheet or a person wrote it. */
#pragma once

#include "input/text/header.h"
#include "maps/text/number.h"

/* One of the places in a row. */
struct rows_cell {
    struct span heading; /* if the columns have answers */
    const char *name;    /* for messages; NULL if the cell is not read */
    double value;        /* in the last row */
    double *answer;      /* where that goes, if it is one */
    bool has_whole;      /* some row has a number such as 800 here */
    size_t padded_line;  /* the line of one such as 1.500, or 0 */
};

struct rows {
    struct input input; /* for messages, it has the file's name and the line of the last row read */
    struct header header;
    double
        *answers; /* of the last row read, in the order of the names that rows_find_answers got */
    size_t answer_count;

    /* The reader's own. */
    struct rows_cell *cells; /* as many as the header has */
    double given_radius;
    size_t count;      /* of the rows so far */
    double sums[2];    /* of their first two columns */
    size_t total_line; /* of a row of sums that was skipped; else 0 */
    bool has_pose;     /* of a log, once its first is read */
    double pose[3];    /* the latest */
    struct number_style style;
    bool has_decimals;     /* as 123.456 shows, since no map is 123,456 wide */
    struct span first_row; /* of a file with no header, until it is asked for */
};

enum rows_result { ROWS_ROW, ROWS_END, ROWS_FAILED };

/* Opens `path` ("-" is standard input) and reads as far as the first row. Messages call the file
 * `name`, which must outlive the rows, unless that is NULL. NULL on failure. */
struct rows *rows_open(const char *path, const char *name, struct rows_columns columns,
                       struct error *error);
void rows_close(struct rows *rows);

#define SCOPED_ROWS SCOPED(close_rows_at)
static inline void close_rows_at(struct rows **rows)
{
    rows_close(*rows);
}

/* Whether the columns' names say that they are not pixels of this --map argument. */
bool rows_are_in_world(const struct rows *rows, const char *map);

/* Sets the r of every row, if the file has none. False if the rows do not need it. */
bool rows_give_radius(struct rows *rows, double radius);

/* How many names are `stem` and a number, as "d0" and "d1" are. */
size_t rows_count_numbered(const struct rows *rows, const char *stem);

/* Whether a column beside those of the query has this name. */
bool rows_have_answer(const struct rows *rows, const char *name);

/* Has each later row's answers read too, from the named columns that are not the row's own. An
 * empty cell is NaN, and true and false are 1 and 0. Fails unless each name stands once. */
bool rows_find_answers(struct rows *rows, const char *const *names, size_t count,
                       struct error *error);

/* Reads the next row's values in the order of the columns. "nan" and "inf" are numbers here. Of a
 * log, a row is the last pose and then the next. */
enum rows_result rows_next(struct rows *rows, double *values, struct error *error);
