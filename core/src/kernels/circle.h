/* Settles most circles with one look-up, for both of their methods. */
#ifndef HM_CIRCLE_H
#define HM_CIRCLE_H

#include "rows.h"
#include "terrain.h"

/* A batch of circles, and what the mask or the index knows about the gap at each. */
struct circles {
    LIST(float, x);
    LIST(float, y);
    LIST(float, r); /* NaN for an invalid row, or past the last */
    LIST(int32_t, known);
};

INLINE struct pixels nearest_corner(const struct terrain *terrain, vf x, vf y)
{
    return pixels_at(terrain, x + 0.5f, y + 0.5f);
}

INLINE void look_up_circles(const struct query *query, const struct terrain *terrain, size_t first,
                            size_t count, struct circles *circles, bool *all_valid)
{
    LIST(int32_t, offsets);
    for (size_t i = 0; i < count; i += LANES) {
        struct rows rows = load_rows(query, first + i, all_valid);
        store(circles->x + i, rows.x);
        store(circles->y + i, rows.y);
        store(circles->r + i, pick(rows.live, rows.r, splat(NAN)));
        store_i(offsets + i, terrain->corners
                                 ? corner_offset(terrain, nearest_corner(terrain, rows.x, rows.y))
                                 : block_offset(terrain, pixels_at(terrain, rows.x, rows.y)));
    }
    fetch(circles->known, clearance_table(terrain), offsets, count);
}

/* Both are false for an invalid row. */
struct verdict {
    vmask touches;   /* surely something solid is within r */
    vmask may_touch; /* or perhaps */
};

INLINE struct verdict judge_circles(const struct terrain *terrain, const struct circles *circles,
                                    size_t i)
{
    const vf x = load(circles->x + i), y = load(circles->y + i), r = load(circles->r + i);
    const vi known = load_i(circles->known + i);
    const vf slack = rounding_slack(x, y, r);
    if (!terrain->corners)
        return (struct verdict){.may_touch = at_most(clearance_of(known), r + slack)};
    /* The gap differs from that of the nearest corner by no more than the way there, which an
     * octagon bounds with no root. */
    struct pixels corner = nearest_corner(terrain, x, y);
    vf dx = abs_f(x - to_float(corner.x)), dy = abs_f(y - to_float(corner.y));
    vf way = max_f(dx, dy) + 0.42f * min_f(dx, dy), squared = squared_gap_of(known & 0xffff);
    vf outer = r + slack + min_f(way, splat(1)), inner = r - slack - way;
    vmask seen = less(squared, splat(INDEX_FAR));
    return (struct verdict){both(seen, less(squared, inner * abs_f(inner))),
                            at_most(squared, outer * outer)};
}

#endif
