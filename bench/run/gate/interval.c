#include "run/gate/interval.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/memory.h"
#include "support/statistics.h"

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
