/* The one test of two circles, which pairs and contacts share. */
#ifndef HM_PAIR_H
#define HM_PAIR_H

#include "kernel.h"

INLINE vmask circles_overlap(vf dx, vf dy, vf radii)
{
    return less(dx * dx + dy * dy, radii * radii);
}

#endif
