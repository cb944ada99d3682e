#include "views/page/axis.h"

#include <math.h>

#include "support/memory.h"
#include "support/words.h"

/* Figures from a file may be anything. Beyond these they are drawn at the edge. */
#define SMALLEST 1e-12
#define LARGEST 1e15

static double bounded(double value)
{
    return fmin(fmax(value, SMALLEST), LARGEST);
}

void axis_include(struct chart_axis *axis, double value)
{
    axis->has_zero |= value == 0;
    if (!(value > 0))
        return;
    axis->least = axis->least > 0 ? fmin(axis->least, bounded(value)) : bounded(value);
    axis->most = fmax(axis->most, bounded(value));
}

/* The logarithms of the ends: a margin round the figures, and enough range for two ticks. */
static void find_ends(const struct chart_axis *axis, double *low, double *high)
{
    *low = axis->most > 0 ? log10(axis->least) : 0;
    *high = axis->most > 0 ? log10(axis->most) : 0;
    double span = *high - *low, margin = fmax(0.07 * span, (0.8 - span) / 2);
    *low -= margin;
    *high += margin;
}

double axis_place(const struct chart_axis *axis, double value)
{
    double low, high, start = axis->has_zero ? AXIS_ZERO_STRIP : 0;
    if (!(value > 0))
        return start / 2;
    find_ends(axis, &low, &high);
    return start + (1 - start) * fmin(fmax((log10(value) - low) / (high - low), 0.001), 0.999);
}

double round_down(double value)
{
    double power = pow(10, floor(log10(value))), leading = value / power;
    return power * (leading >= 5 ? 5 : leading >= 2 ? 2 : 1);
}

size_t axis_ticks(const struct chart_axis *axis, double ticks[AXIS_MAX_TICKS])
{
    static const double leads[][3] = {{1, 2, 5}, {1, 3}, {1}};
    double low, high;
    find_ends(axis, &low, &high);
    size_t coarseness = high - low < 1.8 ? 0 : high - low < 3 ? 1 : 2;
    int stride = (int)ceil((high - low) / (AXIS_MAX_TICKS - 1));
    size_t count = 0;
    for (int power = (int)floor(low); power <= high; power++) {
        for (size_t k = 0; k < 3 - coarseness && power % stride == 0; k++) {
            double lead = leads[coarseness][k], at = power + log10(lead);
            if (at >= low && at <= high && count < AXIS_MAX_TICKS)
                ticks[count++] = lead * pow(10, power);
        }
    }
    return count;
}

const char *tick_words(double value)
{
    if (value >= 1e6 && value < 1e9)
        return textf("%gM", value / 1e6);
    if (value >= 1e4 && value < 1e6)
        return textf("%gk", value / 1e3);
    return value >= 1e3 ? spell_count(value) : textf("%g", value);
}
