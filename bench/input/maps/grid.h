/* Text grids, which grow a cell at a time. Private to this folder. */
#pragma once

#include "input/maps/reader.h"
#include "input/text/number.h"

#define GRID_MAX_FREE_VALUES 256

struct grid {
    struct reader *reader;
    double free_values[GRID_MAX_FREE_VALUES];
    size_t free_count;
    uint8_t symbols[256]; /* what a cell of one character is: 0, 1 or GRID_NO_SYMBOL */
    struct number_style style;
    uint8_t row[HM_MAX_SIDE];
    size_t row_length;
    size_t indent;   /* of rows with no separator */
    size_t capacity; /* of the map's pixels */
};

#define GRID_NO_SYMBOL 2

/* Runs `read_rows` on an empty grid, and makes a map of the rows that it adds. */
bool grid_read(struct reader *reader, bool (*read_rows)(struct grid *grid));

bool grid_add_cell(struct grid *grid, struct span cell);

/* Adds one cell for each character. */
bool grid_add_symbols(struct grid *grid, struct span symbols);

bool grid_end_row(struct grid *grid);

/* A digit, '.' or '#'. */
static inline bool is_grid_symbol(int c)
{
    return is_digit(c) || c == '.' || c == '#';
}

/* A number, a symbol, "true" or "false". */
bool is_grid_cell(struct span cell);

/* Whether a line is a row of a grid, with any separator or none. */
bool is_grid_row(struct span line);

/* The opening bracket, if the text is a nested array, alone or assigned to a name; else NULL. */
const char *grid_array_start(struct span text);
