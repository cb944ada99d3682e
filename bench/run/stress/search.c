#include "run/stress/series.h"

#include <math.h>

#define FIRST_CROWD 1000.0
#define ALWAYS_UP_TO 1000000.0
#define LONGEST_FRAME_MS 1000.0 /* of a crowd that is measured though it cannot fit */
#define CLOSE_ENOUGH 1.1

static double two_digits(double agents)
{
    double unit = pow(10, fmax(0, floor(log10(agents)) - 1));
    return round(agents / unit) * unit;
}

/* On one map, ten times the crowd has a hundred times the contacts. */
static double tenfold_ms(const struct stress_series *series, const struct stress_size *size)
{
    double contacts = size->stages[STAGE_CONTACTS].p50;
    double frame = fmax(size->frame.p50, size->stages[STAGE_FLOW].p50); /* not in every frame */
    return 10 * frame + (series->map_grows || isnan(contacts) ? 0 : 90 * contacts);
}

/* Where a power law through two sizes meets the budget. The medians give its slope, since a tail
 * is noisy; and it keeps clear of both ends, so that each try narrows the gap. */
static double between(const struct stress_size *fit, const struct stress_size *over, double budget)
{
    double gap = over->agents / fit->agents;
    double share = log(budget / fit->frame.p99) / log(over->frame.p50 / fit->frame.p50);
    double margin = fmin(0.5, fmax(0.1, log(CLOSE_ENOUGH - 0.02) / log(gap)));
    share = share >= 0 && share < 1 ? fmin(fmax(share, margin), 1 - margin) : 0.5;
    return two_digits(fit->agents * pow(gap, share));
}

double search_next(const struct stress_series *series, double most)
{
    if (!series->sizes.count)
        return fmin(FIRST_CROWD, most);
    const struct stress_size *first = series->sizes.items, *last = first + series->sizes.count - 1;
    const struct stress_size *fit = stress_largest_fit(series);
    if (fit == last)
        return last->agents < most ? fmin(10 * last->agents, most) : 0;
    /* With a goal each, just to set a crowd up takes a search of the map for every agent. */
    bool roams = last->figures[FRAME_ARRIVALS] > 0;
    if (!roams && 10 * last->agents <= fmin(ALWAYS_UP_TO, most) &&
        tenfold_ms(series, last) <= LONGEST_FRAME_MS)
        return 10 * last->agents;
    if (!fit)
        return floor(first->agents / 10);
    if (fit[1].agents <= CLOSE_ENOUGH * fit->agents)
        return 0;
    double next = between(fit, fit + 1, series->budget_ms);
    return next > fit->agents && next < fit[1].agents && next <= most ? next : 0;
}
