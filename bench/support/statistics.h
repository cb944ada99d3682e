/* Summaries of a sample. */
#pragma once

#include <stddef.h>

void sort_figures(double *values, size_t count);

/* The least value that `share` of the sample does not exceed. It rearranges the values, and is
 * quicker than sorting them. `count` is at least 1. */
double percentile_of(double *values, size_t count, double share);

/* NaN if `count` is 0. */
double median_of(const double *values, size_t count);

/* The mean without the lowest and the highest eighth, rounded up where that leaves any. It sorts
 * the values. `count` is at least 1. */
double trimmed_mean_of(double *values, size_t count);

/* The median distance from the median, as a share of the median. One slow run does not move it. */
double spread_of(const double *values, size_t count);

struct interval {
    double low, middle, high;
};

/* The median, with a confidence interval that assumes nothing about the shape of the noise.
 * The ends are two of the values, chosen by the sign test, so one wild value cannot move them far.
 * They are NaN if there are too few values: under 6 at a confidence of 0.95, under 8 at 0.99.
 * `count` is at most 1,000. */
struct interval median_interval(const double *values, size_t count, double confidence);

/* The ends of the 95% Wilson interval for a rate of `events` in `trials`; 0 and 1 with no trials.
 */
double rate_lower_bound(double events, double trials);
double rate_upper_bound(double events, double trials);
