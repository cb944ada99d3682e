/* Settles most circles with one look-up, for both of their methods. */
#ifndef HM_CIRCLE_H
#define HM_CIRCLE_H

#include "rows.h"
#include "terrain.h"

struct verdict {
    vmask clear;    /* surely nothing solid is within r */
    vmask touching; /* surely something is */
};

INLINE struct verdict judge_circles(const struct terrain *terrain, const struct rows *rows)
{
    vf slack = rounding_slack(rows->x, rows->y, rows->r);
    if (!terrain->corners) {
        vf clearance = block_clearance(terrain, pixels_at(terrain, rows->x, rows->y));
        return (struct verdict){.clear = less(rows->r + slack, clearance)};
    }
    /* The gap differs from that of the nearest corner by no more than the way there, which an
     * octagon bounds with no root. */
    struct pixels corner = pixels_at(terrain, rows->x + 0.5f, rows->y + 0.5f);
    vf dx = abs_f(rows->x - to_float(corner.x)), dy = abs_f(rows->y - to_float(corner.y));
    vf way = max_f(dx, dy) + 0.42f * min_f(dx, dy) + slack;
    vf squared = squared_gap_of(corner_entry(terrain, corner));
    vf outer = rows->r + min_f(way, slack + 1.0f), inner = min_f(rows->r - way, splat(INDEX_SIGHT));
    return (struct verdict){less(outer * outer, squared), less(squared, inner * abs_f(inner))};
}

#endif
