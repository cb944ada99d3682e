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

/* The header's epsilon, for a place and the lengths that go with it. */
static inline double epsilon_at(double x, double y, double lengths)
{
    return 0x1p-20 * (fmax(fabs(x), fabs(y)) + lengths + 0x1p-40);
}

static inline double distance_to_pixel(double x, double y, int i, int j)
{
    const double dx = fmax(fmax(i - x, x - i - 1), 0), dy = fmax(fmax(j - y, y - j - 1), 0);
    return sqrt(dx * dx + dy * dy);
}

/* The distance to the nearest pixel that is `sought`, up to `limit`. */
static inline double distance_to_fill(const hm_mask *mask, double x, double y, double limit,
                                      hm_fill sought)
{
    for (int j = (int)floor(y - limit); j <= y + limit; j++)
        for (int i = (int)floor(x - limit); i <= x + limit; i++)
            if (hm_mask_pixel(mask, i, j) == sought && distance_to_pixel(x, y, i, j) < limit)
                limit = distance_to_pixel(x, y, i, j);
    return limit;
}

static inline double gap_at(const hm_mask *mask, double x, double y, double limit)
{
    return distance_to_fill(mask, x, y, limit, HM_SOLID);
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

static inline double distance_to_segment(double x, double y, double x1, double y1, double x2,
                                         double y2)
{
    const double dx = x2 - x1, dy = y2 - y1, along = (x - x1) * dx + (y - y1) * dy;
    const double share = along > 0 ? fmin(along / (dx * dx + dy * dy), 1) : 0;
    return hypot(x1 + share * dx - x, y1 + share * dy - y);
}

/* The least gap along a segment, up to `limit`. */
static inline double least_gap_along(const hm_mask *mask, double x1, double y1, double x2,
                                     double y2, double limit)
{
    limit = gap_at(mask, x2, y2, gap_at(mask, x1, y1, limit));
    for (int j = (int)floor(fmin(y1, y2) - limit); j <= fmax(y1, y2) + limit; j++) {
        for (int i = (int)floor(fmin(x1, x2) - limit); i <= fmax(x1, x2) + limit; i++) {
            if (!hm_mask_pixel(mask, i, j))
                continue;
            if (segment_meets_pixel(x1, y1, x2, y2, i, j, 0))
                return 0;
            for (int k = 0; k < 4; k++)
                limit = fmin(limit, distance_to_segment(i + (k & 1), j + (k >> 1), x1, y1, x2, y2));
        }
    }
    return limit;
}

/* Whether free pixels that share edges lead from one point to another, within `range` of the first
 * on each axis. The range is at most 64. */
static inline bool free_path_joins(const hm_mask *mask, double x1, double y1, double x2, double y2,
                                   int range)
{
    enum { SIDE = 129 };
    static int queue[SIDE * SIDE];
    bool seen[SIDE * SIDE] = {0};
    const int left = (int)floor(x1) - range, top = (int)floor(y1) - range;
    int count = 0;
    queue[count++] = range * SIDE + range;
    for (int next = 0; next < count; next++) {
        const int x = queue[next] % SIDE, y = queue[next] / SIDE;
        if (left + x == floor(x2) && top + y == floor(y2))
            return true;
        for (int k = 0; k < 4; k++) {
            const int i = x + (k == 0) - (k == 1), j = y + (k == 2) - (k == 3);
            if (i < 0 || j < 0 || i > 2 * range || j > 2 * range || seen[j * SIDE + i] ||
                hm_mask_pixel(mask, left + i, top + j))
                continue;
            seen[j * SIDE + i] = true;
            queue[count++] = j * SIDE + i;
        }
    }
    return false;
}

/* By the even-odd rule. A point on a left or top edge is inside. */
static inline bool polygon_holds(size_t corners, const double *xs, const double *ys, double x,
                                 double y)
{
    bool inside = false;
    for (size_t a = corners - 1, b = 0; b < corners; a = b++)
        if ((ys[a] <= y) != (ys[b] <= y))
            inside ^=
                ((x - xs[a]) * (ys[b] - ys[a]) - (y - ys[a]) * (xs[b] - xs[a])) * (ys[b] - ys[a]) >=
                0;
    return inside;
}

#endif
