/* What circles meet first on short, straight legs, in floats: a pixel's face, with the circle's
 * leading point on that axis, or a convex corner. A leg is solved from its own start, so it is
 * precise however far the body has come. */
#ifndef HM_LEG_H
#define HM_LEG_H

#include "terrain.h"

/* Added to rounding_slack, this is more than the distance by which a contact can be found early. */
#define CONTACT_SLACK 0x1p-10f

struct legs {
    /* Whole vectors of these must be filled in. A leg of length 0 meets nothing. */
    LIST(float, x);
    LIST(float, y);
    LIST(float, ux); /* a unit vector */
    LIST(float, uy);
    LIST(float, length);
    LIST(float, r);
    LIST(float, slack); /* a leading point that starts this far past a face is stopped by it */

    /* How far along the leg it meets an upright face, a level one and a corner, or infinity. */
    LIST(float, to_side);
    LIST(float, to_floor);
    LIST(float, to_corner);
    LIST(float, aside); /* how far that corner is from the leg's line */
    /* It meets no other corner before this, which is a little past a face at most. */
    LIST(float, clear_of_others);
};

/* The corners are sought only as far as the faces, which must be found first. */
void KERNEL(meet_leg_faces)(const hm_mask *mask, struct legs *legs, size_t count);
void KERNEL(meet_leg_corners)(const hm_mask *mask, struct legs *legs, size_t count);

/* The corners of one leg, which every lane of the first vector holds. The lanes share out its rows.
 * It seeks along the whole leg without waiting for the faces, and leaves out `clear_of_others`. */
void KERNEL(meet_lone_leg_corners)(const hm_mask *mask, struct legs *legs);

/* The radius with which a leg meets corners. Rounding must not let a slanted leg slip between a
 * corner and the face beside it. A leg along an axis is exact, and unpadded it fits a gap of just
 * its own width. */
INLINE vf corner_radius(const struct legs *legs, size_t i)
{
    const vf r = load(legs->r + i);
    const vf slant = min_f(abs_f(load(legs->ux + i)), abs_f(load(legs->uy + i)));
    return pick(equal(slant, splat(0)), r, r + (r + load(legs->length + i) + 1.0f) * 0x1p-22f);
}

/* The square of how far ahead of its centre a circle touches a point that is `aside` of its way. */
INLINE vf squared_half_chord(vf radius, vf aside)
{
    return (radius - aside) * (radius + aside);
}

/* The way from a circle's centre to the corner that it meets, when it meets it. */
INLINE void toward_corner(const struct legs *legs, size_t i, vf *dx, vf *dy)
{
    const vf ux = load(legs->ux + i), uy = load(legs->uy + i), aside = load(legs->aside + i);
    const vf ahead = sqrt_f(abs_f(squared_half_chord(corner_radius(legs, i), aside)));
    *dx = ahead * ux + aside * uy;
    *dy = ahead * uy - aside * ux;
}

#endif
