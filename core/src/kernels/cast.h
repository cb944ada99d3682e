/* One circle's cast, in double. The radius is taken to grow by CAST_MARGIN x (position + radius +
 * distance gone), which leaves the room that the caller's rounding of the move may need. */
#ifndef HM_CAST_H
#define HM_CAST_H

#include "terrain.h"

/* Counted in float roundings of 2^-24, the caller's move and a test after it can be off by 10, and
 * the header's epsilon allows 16. The margin lies between the two. */
#define CAST_MARGIN (11 * 0x1p-24)
/* Below this, squares of floats underflow, so the margin shrinks no further. */
#define SMALLEST_SCALE 0x1p-40

struct cast_axis {
    double origin, direction; /* the direction's two parts make a unit vector */
};

struct cast {
    const hm_mask *mask;
    struct cast_axis x, y;
    double r;
    double padded; /* the radius with its margin at the start */
    double distance;
    /* A move of less than this may round into a corner that the circle is leaving. */
    double shortest;
    /* Where it first comes within the margin of a corner that it is let past. */
    double first_graze;
};

INLINE double position(struct cast_axis axis, double distance)
{
    return axis.origin + distance * axis.direction;
}

INLINE int32_t whole_below(double v)
{
    int32_t whole = (int32_t)v;
    return whole - (v < whole);
}

INLINE double lesser(double a, double b)
{
    return a < b ? a : b;
}

INLINE double greater(double a, double b)
{
    return a > b ? a : b;
}

/* Each of these lowers `distance` to the answer. For the circle it starts as the reach, and the
 * first `clear` pixels are known to be free. For the point it starts as the ray's answer. */
void KERNEL(cast_circle)(struct cast *cast, const struct terrain *terrain, double clear);
void KERNEL(cast_point)(struct cast *cast);

#endif
