/* Which numbers in a grid are free, as --free says. Private to this folder. */
#pragma once

#include "input/maps/reader.h"

#define MAX_FREE_RANGES 256

struct cell_values {
    struct reader *reader;
    struct {
        double least, most;
    } free[MAX_FREE_RANGES];
    size_t free_count;
    size_t last; /* the place in the map's list of the number that was counted last */
};

/* Reads --free, and gives the reader its advice. */
bool cell_values_begin(struct cell_values *values, struct reader *reader);

/* Fails for NaN, and for a negative number unless --free was given. */
bool cell_values_judge(const struct cell_values *values, double value, uint8_t *solid);

/* Adds cells of one value to the map's list of numbers. */
void cell_values_count(struct cell_values *values, double value, bool solid, size_t cells);

/* For a rule: "every number but 0". It lasts as long as the program. */
const char *cell_values_words(const struct cell_values *values);
