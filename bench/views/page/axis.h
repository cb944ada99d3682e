/* A logarithmic scale: from figures to places, and which figures to mark. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define AXIS_MAX_TICKS 7

/* Starts as zeros, with its title. A logarithmic scale has no place for 0, so an axis that includes
 * a 0 sets a strip aside for it. */
struct chart_axis {
    const char *title; /* with the unit */
    bool has_zero;
    double least, most; /* of the positive figures seen */
};

/* Makes room for a figure. */
void axis_include(struct chart_axis *axis, double value);

/* From 0 at the axis's start to 1 at its end. */
double axis_place(const struct chart_axis *axis, double value);

/* Where the strip for zero ends. */
#define AXIS_ZERO_STRIP 0.14

/* Round figures within the axis, rising. Returns how many. */
size_t axis_ticks(const struct chart_axis *axis, double ticks[AXIS_MAX_TICKS]);

/* "0.05", "200", "10k", "2M". */
const char *tick_words(double value);

/* The greatest of 1, 2 and 5 times a power of ten that is no more than `value`. */
double round_down(double value);
