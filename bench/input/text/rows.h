/* Streams rows of numbers from a CSV file, as a program, a spreadsheet or a person wrote it. */
#pragma once

#include <stddef.h>

#include "maps/text/input.h"

#define ROWS_MAX_COLUMNS 8

struct rows;

/* The columns to find, by header name or else in this order. Those past `required` may be absent.
 * Some have other names too, as "yaw" is "angle". A quaternion qx, qy, qz, qw stands for a missing
 * angle, and an angle for a missing dx and dy. */
struct rows_columns {
    const char *const *names;
    size_t count, required;
    bool offers_radius; /* a required "r" may be absent, and then rows_give_radius gives it */
    bool has_answers;   /* so a name may stand a second time, as an answer's */
};

enum rows_result { ROWS_ROW, ROWS_END, ROWS_FAILED };

/* Opens `path` ("-" is standard input) and reads as far as the first row. NULL on failure. */
struct rows *rows_open(const char *path, struct rows_columns columns, struct error *error);
void rows_close(struct rows *rows);

/* The same for a copy of the file that messages should name. `name` must outlive the rows. */
struct rows *rows_open_as(const char *path, const char *name, struct rows_columns columns,
                          struct error *error);

/* Lets whoever answers the rows catch up, before rows_next waits for more. */
void rows_before_wait(struct rows *rows, struct before_wait hook);

/* How many of the columns the file has, counted from the first. */
size_t rows_column_count(const struct rows *rows);

/* The unit of length that the columns' names give: "px", "m", "mm" and so on; or NULL. */
const char *rows_unit(const struct rows *rows);

/* Sets the r of every row, if the file has none. False if the rows do not need it. */
bool rows_give_radius(struct rows *rows, double radius);

/* How many columns of a file that has answers are named `stem` and a number, as "d0" and "d1" are.
 */
size_t rows_count_numbered(const struct rows *rows, const char *stem);

/* Has each later row's answers read too, from the named columns that are not the row's own. An
 * empty cell is NaN, and true and false are 1 and 0. The file must have a header. */
bool rows_find_answers(struct rows *rows, const char *const *names, size_t count,
                       struct error *error);

/* Those of the last row read, in the order of the names. */
const double *rows_answers(const struct rows *rows);

/* Reads the next row's values in the order of the columns. "nan" and "inf" are numbers here. */
enum rows_result rows_next(struct rows *rows, double *values, struct error *error);

/* For messages: the file's name, and the line, from 1, of the last row read. */
const char *rows_name(const struct rows *rows);
size_t rows_line(const struct rows *rows);
