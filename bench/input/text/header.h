/* Finds which cells of a CSV line hold the wanted columns. */
#pragma once

#include "input/text/rows.h"
#include "input/text/span.h"

struct header {
    char separator;
    size_t cell_count;             /* in a full row */
    size_t cell[ROWS_MAX_COLUMNS]; /* where each column is, from 0 */
    size_t column_count;           /* how many were found, from the first up to one that was not */
    size_t names_found;            /* the same, but counting on past that one */
    const char *repeated;          /* a wanted name that stands twice, or NULL */
    bool spells_radius;            /* it has a column "radius", which is not "r" */
};

/* Reads a line as names, with the separator that finds the most. Letter case and a unit in
 * brackets, as in "X (px)", are ignored. */
struct header header_from_names(struct span line, struct rows_columns columns);

/* Reads a line as a first row, with the columns in order. False unless it is all numbers. */
bool header_from_numbers(struct span line, struct rows_columns columns, struct header *header);
