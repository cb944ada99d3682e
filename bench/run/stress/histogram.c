#include "run/stress/histogram.h"

#include <math.h>

void histogram_add(struct histogram *histogram, double seconds)
{
    size_t bin = (size_t)ceil(log2(fmax(seconds * 1e9, 1)) * (double)HISTOGRAM_BINS_AN_OCTAVE);
    histogram->bins[bin < COUNT_OF(histogram->bins) ? bin : COUNT_OF(histogram->bins) - 1]++;
    histogram->count++;
    histogram->worst = fmax(histogram->worst, seconds);
}

/* The least duration that `percent` of them do not exceed. */
static double percentile(const struct histogram *histogram, unsigned percent)
{
    uint64_t rank = (histogram->count * percent + 99) / 100, seen = 0;
    size_t bin = 0;
    while ((seen += histogram->bins[bin]) < rank)
        bin++;
    return fmin(exp2((double)bin / (double)HISTOGRAM_BINS_AN_OCTAVE) * 1e-9, histogram->worst);
}

struct frame_times histogram_times(const struct histogram *histogram)
{
    if (!histogram->count)
        return (struct frame_times){NAN, NAN, NAN};
    return (struct frame_times){1e3 * percentile(histogram, 50), 1e3 * percentile(histogram, 99),
                                1e3 * histogram->worst};
}
