/* Percentiles of any number of durations, in fixed memory. */
#pragma once

#include <stdint.h>

#include "results/stress.h"

/* From a nanosecond to over an hour. */
enum { HISTOGRAM_OCTAVES = 42, HISTOGRAM_BINS_AN_OCTAVE = 128 };

/* Starts as zeros. */
struct histogram {
    uint64_t count, bins[HISTOGRAM_OCTAVES * HISTOGRAM_BINS_AN_OCTAVE];
    double worst;
};

void histogram_add(struct histogram *histogram, double seconds);

/* The worst is exact, and the percentiles err upward by under 0.6%. NaNs if it is empty. */
struct frame_times histogram_times(const struct histogram *histogram);
