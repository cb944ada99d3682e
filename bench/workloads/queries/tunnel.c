/* Whether an answer lies beyond the far side of the first wall on its line. */
#include "workloads/common/rounding.h"

/* Pixels. A gap between two walls that is narrower than this may go unseen. */
#define LEAST_ADVANCE 0.01

/* How much further a coordinate goes before it leaves its pixel. */
static double within_pixel_for(double at, double speed)
{
    return speed == 0 ? (double)INFINITY : (floor(at) + (speed > 0) - at) / speed;
}

/* How much further the circle surely overlaps a wall; negative if it is free. */
static double overlaps_for(const struct terrain *terrain, struct vector at, struct vector direction,
                           double r)
{
    struct vector wall;
    if (terrain_point(terrain, at.x, at.y))
        return lesser(within_pixel_for(at.x, direction.x), within_pixel_for(at.y, direction.y));
    double gap = classic_nearest(terrain, at.x, at.y, r, &wall);
    if (gap >= r)
        return -1;
    double ahead = dot(difference(wall, at), direction);
    return ahead + sqrt(r * r - gap * gap + ahead * ahead);
}

bool passes_first_wall(const struct claim *claim)
{
    struct vector direction = claim_direction(claim);
    double answer = claim->answer[0], gone = claim->classic[0], r = claim_radius(claim);
    if (isnan(answer))
        return true;
    /* An exact cast stops just short of its wall, so the circle is grown by that much. */
    double grown = r + 4 * claim_epsilon(claim, r, gone);
    while (gone < lesser(answer, claim->job->reach)) {
        double further = overlaps_for(claim->terrain, along(claim_origin(claim), direction, gone),
                                      direction, grown);
        if (further < 0)
            return true;
        gone += greater(further, LEAST_ADVANCE);
    }
    return false;
}
