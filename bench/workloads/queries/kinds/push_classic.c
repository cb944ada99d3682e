/* Frees a circle: straight out of its nearest wall, or else at the nearest free pixel corner. */
#include "workloads/queries/classic_bodies.h"

/* How many corners, from (i, j) rightward, one solid pixel rules out; 0 if the circle is free. The
 * search starts on the right, where a pixel rules out the most. */
static double blocked_corners(const struct terrain *terrain, double i, double j, double r)
{
    struct pixel_box area =
        terrain_clip(terrain, (struct vector){i - r, j - r}, (struct vector){i + r, j + r});
    for (int column = area.right; column >= area.left; column--) {
        double dx = greater(column - i, i - (column + 1));
        for (int row = area.top; row <= area.bottom; row++) {
            if (!SELDOM(terrain->pixels[row * terrain->width + column]))
                continue;
            double dy = greater(row - j, j - (row + 1));
            if (dx * dx + dy * dy < r * r)
                return greater(1, column + 1 + ceil(sqrt(r * r - dy * dy)) - i);
        }
    }
    return 0;
}

static struct vector search_corners(const struct terrain *terrain, struct vector from, double r,
                                    double limit)
{
    struct vector best = {NAN, NAN}, low = {from.x - limit, from.y - limit},
                  high = {from.x + limit, from.y + limit};
    if (terrain->outside) {
        low = (struct vector){greater(low.x, r), greater(low.y, r)};
        high = (struct vector){lesser(high.x, terrain->width - r),
                               lesser(high.y, terrain->height - r)};
    }
    for (int j = (int)ceil(low.y); j <= high.y; j++) {
        for (int i = (int)ceil(low.x); i <= high.x;) {
            struct vector corner = {i, j};
            double distance = distance_between(corner, from);
            if (distance >= limit && i >= from.x)
                break;
            double skip =
                distance >= limit ? floor(distance - limit) : blocked_corners(terrain, i, j, r);
            if (skip == 0 && distance < limit) {
                best = corner;
                limit = distance;
            }
            i += (int)greater(skip, 1);
        }
    }
    return best;
}

struct vector classic_free_corner(const struct terrain *terrain, struct vector from, double r,
                                  double limit)
{
    /* A gap grows no faster than the circle moves, so nothing nearer than r - gap is free. */
    struct vector closest, corner = {NAN, NAN};
    double least = r - classic_nearest(terrain, from.x, from.y, r, &closest), searched = least;
    for (int doublings = 1; isnan(corner.x) && searched < limit; doublings++) {
        searched = lesser(limit, least + ldexp(1, doublings));
        corner = search_corners(terrain, from, r, searched);
    }
    return corner;
}

bool classic_settle(const struct terrain *terrain, struct vector *at, double r)
{
    static const struct vector nudges[] = {{0, 0}, {1, 0},   {-1, 0}, {0, 1}, {0, -1},
                                           {1, 1}, {-1, -1}, {-1, 1}, {1, -1}};
    double size = 0x1p-22 * (greater(fabs(at->x), fabs(at->y)) + r + 0x1p-40);
    for (size_t k = 0; k < sizeof nudges / sizeof *nudges; k++) {
        struct vector nudged = rounded_to_floats(along(*at, nudges[k], size));
        if (!classic_circle(terrain, nudged.x, nudged.y, r)) {
            *at = nudged;
            return true;
        }
    }
    return false;
}

struct vector classic_push(const struct terrain *terrain, struct vector from, double r,
                           double reach)
{
    if (!classic_circle(terrain, from.x, from.y, r))
        return from;
    reach = lesser(reach, HM_MAX_REACH);
    struct vector wall;
    double gap = classic_nearest(terrain, from.x, from.y, r, &wall);
    if (gap > 0 && r - gap <= reach) {
        struct vector straight = along(wall, difference(from, wall), r / gap);
        if (classic_settle(terrain, &straight, r))
            return straight;
    }
    return classic_free_corner(terrain, from, r + BODY_CLEARANCE / 2, reach);
}
