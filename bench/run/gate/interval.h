/* A median with a confidence interval that assumes nothing about the shape of the noise. */
#ifndef RUN_GATE_INTERVAL_H
#define RUN_GATE_INTERVAL_H

#include <stddef.h>

struct interval {
    double low, middle, high;
};

/* The ends are two of the values, chosen by the sign test, so one wild value cannot move them far.
 * They are NaN if there are too few values: under 6 at a confidence of 0.95, under 8 at 0.99.
 * `count` is at most 1,000. */
struct interval median_interval(const double *values, size_t count, double confidence);

#endif
