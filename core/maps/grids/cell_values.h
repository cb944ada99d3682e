/* Which numbers in a grid are free, as `free_values` says. */
#pragma once

#include "maps/reader.h"

#define MAX_FREE_RANGES 256

struct cell_values {
    struct reader *reader;
    struct {
        double least, most;
    } free[MAX_FREE_RANGES];
    size_t free_count;
    char words[96]; /* for a rule: "every number but 0" */
    size_t last;    /* the place in the map's list of the number that was counted last */
};

/* Reads `free_values`, and gives the reader its advice. */
void cell_values_begin(struct cell_values *values, struct reader *reader);

/* False, with a message, for NaN, and for a negative number unless `free_values` was given. */
bool cell_values_judge(const struct cell_values *values, double value, uint8_t *solid);

/* Adds cells of one value to the map's list of numbers. */
void cell_values_count(struct cell_values *values, double value, bool solid, size_t cells);
