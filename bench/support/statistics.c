#include "support/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/memory.h"

static int compare_figures(const void *left, const void *right)
{
    return ORDER(*(const double *)left, *(const double *)right);
}

void sort_figures(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_figures);
}

static void swap_figures(double *a, double *b)
{
    double held = *a;
    *a = *b;
    *b = held;
}

/* Hoare's selection: partitions the values, and goes on in the part that holds the rank. */
double percentile_of(double *values, size_t count, double share)
{
    ptrdiff_t rank = (ptrdiff_t)fmax(1, ceil(share * (double)count)) - 1;
    for (ptrdiff_t first = 0, last = (ptrdiff_t)count - 1; first < last;) {
        double pivot = values[first + (last - first) / 2];
        ptrdiff_t low = first, high = last;
        while (low <= high) {
            while (values[low] < pivot)
                low++;
            while (values[high] > pivot)
                high--;
            if (low <= high)
                swap_figures(&values[low++], &values[high--]);
        }
        first = high < rank ? low : first;
        last = rank < low ? high : last;
    }
    return values[rank];
}

/* The median of the values, or of their distances from `*centre`. */
static double median_about(const double *values, size_t count, const double *centre)
{
    if (!count)
        return NAN;
    SCOPED_BLOCK double *sorted = allocate(count, sizeof *sorted);
    for (size_t k = 0; k < count; k++)
        sorted[k] = centre ? fabs(values[k] - *centre) : values[k];
    sort_figures(sorted, count);
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
}

double median_of(const double *values, size_t count)
{
    return median_about(values, count, NULL);
}

double trimmed_mean_of(double *values, size_t count)
{
    size_t dropped = count > 2 ? (count + 7) / 8 : 0;
    double sum = 0;
    sort_figures(values, count);
    for (size_t k = dropped; k < count - dropped; k++)
        sum += values[k];
    return sum / (double)(count - 2 * dropped);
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
    SCOPED_BLOCK double *sorted = allocate(count, sizeof *sorted);
    sort_figures(memcpy(sorted, values, count * sizeof *sorted), count);
    size_t rank = rank_of_end(count, (1 - confidence) / 2);
    return rank
               ? (struct interval){sorted[rank - 1], median_of(values, count), sorted[count - rank]}
               : (struct interval){NAN, median_of(values, count), NAN};
}

double rate_upper_bound(double events, double trials)
{
    const double z = 1.959964;
    if (!(trials > 0))
        return 1;
    double margin = z * sqrt(events * (trials - events) / trials + z * z / 4);
    return fmin(1, (events + z * z / 2 + margin) / (trials + z * z));
}

double rate_lower_bound(double events, double trials)
{
    return 1 - rate_upper_bound(trials - events, trials);
}
