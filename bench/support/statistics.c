#include "support/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/memory.h"

static int compare_figures(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void sort_figures(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_figures);
}

double percentile_of_sorted(const double *sorted, size_t count, double share)
{
    size_t rank = (size_t)ceil(share * (double)count);
    return sorted[rank ? rank - 1 : 0];
}

/* The median of the values, or of their distances from `*centre`. */
static double median_about(const double *values, size_t count, const double *centre)
{
    if (!count)
        return NAN;
    double *sorted = allocate(count, sizeof *sorted);
    for (size_t k = 0; k < count; k++)
        sorted[k] = centre ? fabs(values[k] - *centre) : values[k];
    sort_figures(sorted, count);
    double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    free(sorted);
    return median;
}

double median_of(const double *values, size_t count)
{
    return median_about(values, count, NULL);
}

double spread_of(const double *values, size_t count)
{
    double median = median_of(values, count);
    return median_about(values, count, &median) / median;
}

/* The largest k such that `count` fair coins give fewer than k heads with a chance within `risk`.
 */
static size_t rank_of_end(size_t count, double risk)
{
    double exactly = ldexp(1, -(int)count), at_most = exactly;
    size_t heads = 0;
    for (; at_most <= risk; heads++) {
        exactly *= (double)(count - heads) / (double)(heads + 1);
        at_most += exactly;
    }
    return heads;
}

struct interval median_interval(const double *values, size_t count, double confidence)
{
    struct interval interval = {NAN, median_of(values, count), NAN};
    size_t rank = rank_of_end(count, (1 - confidence) / 2);
    if (!rank)
        return interval;
    double *sorted = memcpy(allocate(count, sizeof *sorted), values, count * sizeof *sorted);
    sort_figures(sorted, count);
    interval.low = sorted[rank - 1];
    interval.high = sorted[count - rank];
    free(sorted);
    return interval;
}

double rate_upper_bound(double events, double trials)
{
    const double z = 1.959964;
    if (!(trials > 0))
        return 1;
    double margin = z * sqrt(events * (trials - events) / trials + z * z / 4);
    return fmin(1, (events + z * z / 2 + margin) / (trials + z * z));
}
