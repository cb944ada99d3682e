/* Where an exact ray is along one axis.
 *
 * Each axis is mirrored so that the ray runs forward along it; pixel p then becomes ~p. The ray
 * crosses grid line k at distance (k - origin) / direction, always worked out from the origin in
 * the same way, and at any distance it is in the pixel behind all lines crossed so far. That does
 * not depend on how it got there, so jumping over free squares gives the same bits as walking.
 */
#ifndef HM_RAY_AXIS_H
#define HM_RAY_AXIS_H

#include "kernel.h"

#define SLOWEST_PACE 1e30f

struct ray_axis {
    vf origin;
    vf pace; /* the distance along the ray from one grid line to the next */
};

/* An axis of a ray that has yet to start. */
struct aimed_axis {
    struct ray_axis axis;
    vi pixel; /* the mirrored one that holds the origin */
    vmask mirrored;
};

INLINE struct aimed_axis aim_axis(vf origin, vf direction, vf length)
{
    const vmask mirrored = less(direction, splat(0));
    /* A mirrored pace is kept finite. A ray that starts on a line and barely moves back then
     * crosses it at 0, where an infinite pace would give NaN. */
    const vf slowest = pick(mirrored, splat(SLOWEST_PACE), splat(INFINITY));
    const struct ray_axis axis = {pick(mirrored, -origin, origin),
                                  min_f(length / abs_f(direction), slowest)};
    return (struct aimed_axis){axis, pick_i(mirrored, ~floor_i(origin), floor_i(origin)), mirrored};
}

INLINE vf crossing(struct ray_axis axis, vi line)
{
    return (to_float(line) - axis.origin) * axis.pace;
}

/* The mirrored pixel that the ray is in at `distance`, and whether it enters it just there. */
INLINE vi pixel_at(struct ray_axis axis, vf distance, vmask *entering)
{
    vi line = floor_i(axis.origin + distance / axis.pace + 0.5f);
    vf at_line = crossing(axis, line);
    *entering = equal(at_line, distance);
    return pick_i(less(distance, at_line), line - 1, line);
}

#endif
