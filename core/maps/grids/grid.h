/* Text grids, which grow a cell at a time. */
#pragma once

#include "maps/grids/cell_values.h"
#include "maps/text/number.h"

#define WALLS_HINT "; if each character is a cell, name the solid ones with {walls}"

struct grid_labels {
    bool has_empty_corner; /* the title has a name above each column but the first */
    bool has_row_labels;   /* so each row's first cell is skipped */
    bool is_certain;       /* the corner shows that the title and those cells are labels */
    size_t columns, rows;  /* how many seem to be numbered, where it does not */
    size_t columns_line, first_line;
};

struct grid {
    struct reader *reader;
    struct cell_values values;
    uint8_t symbols[256]; /* what a cell of one character is: 0, 1 or GRID_NO_SYMBOL */
    size_t symbol_counts[256];
    struct number_style style;
    struct grid_labels labels;
    uint8_t row[HM_MAX_SIDE];
    size_t row_length;
    size_t indent;   /* of rows with no separator */
    size_t capacity; /* of the map's pixels */
};

#define GRID_NO_SYMBOL 2

/* Runs `read_rows` on an empty grid, and makes a map of the rows that it adds. */
void grid_read(struct reader *reader, void (*read_rows)(struct grid *grid));

void grid_add_cell(struct grid *grid, struct span cell);

/* Adds one cell for each character. */
void grid_add_symbols(struct grid *grid, struct span symbols);

void grid_end_row(struct grid *grid);

/* How many columns a line numbers, as "0,1,2" and ",0,1" do; or 0. */
size_t count_column_numbers(struct span line, char separator);

/* Decides whether the rows have labels, from the title and the first column. */
void grid_find_labels(struct grid *grid, struct span *first_row);

/* After the last row: fails if what was skipped as labels may be part of the map. */
void grid_check_labels(const struct grid *grid);

/* A digit, '.' or '#'. */
static inline bool is_grid_symbol(int c)
{
    return is_digit(c) || c == '.' || c == '#';
}

/* A number, a symbol, "true" or "false". */
bool is_grid_cell(struct span cell);

/* Whether a line is a row of a grid, with any separator or none. */
bool is_grid_row(struct span line);

/* Whether the text is only '#', '.' and spaces, and the spaces cannot be separators. */
bool is_drawing(struct span text);

/* Whether a line has two different letters side by side, the second a small one. */
bool has_word(struct span line);

/* A line that starts with "//", or with '#' or ';' and has a word. These may stand above and below
 * the rows, but not among them, where they would more likely part two levels. */
bool is_grid_comment(struct span line);
void skip_grid_comment(struct reader *reader, struct span line, bool is_below_rows);
void check_no_comment_between(struct reader *reader); /* call it for each row */

/* The opening bracket, if the text is a nested array, alone or assigned to a name; else NULL. */
const char *grid_array_start(struct span text);
