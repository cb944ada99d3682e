/* The broad phase: one look-up in the distance field settles most circles, and the bounding circles
 * of other shapes. */
#ifndef HM_CIRCLE_H
#define HM_CIRCLE_H

#include "rows.h"
#include "terrain.h"

/* A batch of circles, and what the mask or the index knows about the gap at each. */
struct circles {
    LIST(float, x);
    LIST(float, y);
    LIST(float, r); /* NaN for an invalid row, or past the last */
    LIST(int32_t, offset);
    LIST(int32_t, known);
};

INLINE struct pixels nearest_corner(const struct terrain *terrain, vf x, vf y)
{
    return pixels_at(terrain, x + 0.5f, y + 0.5f);
}

/* Where clearance_table has what is known about the gap at each point. */
INLINE vi circle_offset(const struct terrain *terrain, vf x, vf y)
{
    return terrain->corners ? corner_offset(terrain, nearest_corner(terrain, x, y))
                            : block_offset(terrain, pixels_at(terrain, x, y));
}

INLINE void put_circles(const struct terrain *terrain, struct circles *circles, size_t i,
                        vmask live, vf x, vf y, vf r)
{
    store(circles->x + i, x);
    store(circles->y + i, y);
    store(circles->r + i, pick(live, r, splat(NAN)));
    put_look_ups(terrain, circles->offset + i, circle_offset(terrain, x, y));
}

INLINE void fetch_circles(const struct terrain *terrain, struct circles *circles, size_t count)
{
    fetch(circles->known, clearance_table(terrain), circles->offset, count);
}

INLINE void look_up_circles(const struct query *query, const struct terrain *terrain, size_t first,
                            size_t count, struct circles *circles)
{
    for (size_t i = 0; i < count; i += LANES) {
        const struct rows rows = load_rows(query, first + i);
        put_circles(terrain, circles, i, rows.live, rows.x, rows.y, rows.r);
    }
    fetch_circles(terrain, circles, count);
}

INLINE vmask live_circles(const struct circles *circles, size_t i)
{
    return equal(load(circles->r + i), load(circles->r + i));
}

/* What one look-up says about whether something solid is within r. Both are false for an invalid
 * row. */
struct touch {
    vmask certain;
    vmask possible;
};

/* For a radius `r` in place of the circles' own. */
INLINE struct touch estimate_touch_at(const struct terrain *terrain, const struct circles *circles,
                                      size_t i, vf r)
{
    const vf x = load(circles->x + i), y = load(circles->y + i);
    const vi known = load_i(circles->known + i);
    const vf slack = rounding_slack(x, y, r);
    if (!terrain->corners)
        return (struct touch){.possible = at_most(clearance_of(known), r + slack)};
    /* The gap differs from the nearest corner's by at most the distance to that corner. The longer
     * side plus 0.42 of the shorter is never less than that distance, and needs no square root. */
    struct pixels corner = nearest_corner(terrain, x, y);
    vf dx = abs_f(x - to_float(corner.x)), dy = abs_f(y - to_float(corner.y));
    vf to_corner = max_f(dx, dy) + 0.42f * min_f(dx, dy), squared = squared_gap_of(known & 0xffff);
    vf outer = r + slack + min_f(to_corner, splat(1)), inner = r - slack - to_corner;
    vmask in_range = less(squared, splat(INDEX_FAR));
    return (struct touch){both(in_range, less(squared, inner * abs_f(inner))),
                          at_most(squared, outer * outer)};
}

INLINE struct touch estimate_touch(const struct terrain *terrain, const struct circles *circles,
                                   size_t i)
{
    return estimate_touch_at(terrain, circles, i, load(circles->r + i));
}

#endif
