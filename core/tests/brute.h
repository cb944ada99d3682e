/* Geometry in double, pixel by pixel, for tests to hold the library's answers against. */
#ifndef BRUTE_H
#define BRUTE_H

#include <math.h>

#include "hitmask.h"

/* More than the header's epsilon on the small maps of the tests. */
#define TOLERANCE 1e-3

static inline bool solid_at(const hm_mask *mask, double x, double y)
{
    return hm_mask_pixel(mask, (int32_t)floor(x), (int32_t)floor(y)) == HM_SOLID;
}

/* Narrows `range` to the part of a segment that lies between `low` and `high` on one axis. */
static inline void clip_axis(double from, double to, double low, double high, double range[2])
{
    if (from == to) {
        range[1] = from >= low && from <= high ? range[1] : -1;
        return;
    }
    const double a = (low - from) / (to - from), b = (high - from) / (to - from);
    range[0] = fmax(range[0], fmin(a, b));
    range[1] = fmin(range[1], fmax(a, b));
}

/* Whether a segment meets a pixel that is enlarged by `grow` on every side. */
static inline bool segment_meets_pixel(double x1, double y1, double x2, double y2, int i, int j,
                                       double grow)
{
    double range[2] = {0, 1};
    clip_axis(x1, x2, i - grow, i + 1 + grow, range);
    clip_axis(y1, y2, j - grow, j + 1 + grow, range);
    return range[0] <= range[1];
}

static inline bool segment_meets_solid(const hm_mask *mask, double x1, double y1, double x2,
                                       double y2, double grow)
{
    for (int j = (int)floor(fmin(y1, y2)) - 1; j <= fmax(y1, y2) + 1; j++)
        for (int i = (int)floor(fmin(x1, x2)) - 1; i <= fmax(x1, x2) + 1; i++)
            if (hm_mask_pixel(mask, i, j) && segment_meets_pixel(x1, y1, x2, y2, i, j, grow))
                return true;
    return false;
}

#endif
