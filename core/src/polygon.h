#ifndef HM_POLYGON_H
#define HM_POLYGON_H

#include "compiler.h"
#include "hitmask.h"

struct hm_polygon {
    int32_t corners;
    float x[HM_MAX_CORNERS + 1], y[HM_MAX_CORNERS + 1]; /* the first repeats after the last */
    float lengths[HM_MAX_CORNERS];                      /* of the edge that starts at each corner */
    float perimeter;
    float furthest; /* how far its furthest corner is from the origin */
    float winding;  /* 1 if its corners go round from +x toward +y, and otherwise -1 */
    /* 1 if it turns only from +x toward +y, -1 if only the other way, and 0 if it is not convex. */
    float convex_turn;
    /* Half its corners if each edge has an opposite one that is just as long, as in a box, and
     * otherwise all of them. */
    int32_t slopes;
    /* Two circles about one centre. The outer holds the polygon, and the polygon holds the inner,
     * whose radius is 0 if the centre is outside. */
    float centre_x, centre_y, outer, inner;
};

/* Copies points, which need not make a polygon, as its corners, and finds only the outer circle.
 * Errors: HM_OVER_LIMIT. */
hm_status hm_polygon_of_points(size_t corners, const float *x, const float *y, hm_polygon *polygon);

#endif
