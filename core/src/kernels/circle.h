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

/* What one look-up says about whether something solid is within r. Both are false for an invalid
 * row. */
struct touch {
    vmask certain;
    vmask possible;
};

INLINE struct touch estimate_touch(const struct terrain *terrain, const struct circles *circles,
                                   size_t i)
{
    const vf x = load(circles->x + i), y = load(circles->y + i), r = load(circles->r + i);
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

#endif
