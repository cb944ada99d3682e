/* What a point or a ray may meet when it is known only to within some slack. */
#include <string.h>

#include "workloads/common/rounding.h"

/* The slack is at most 2 x 2^-20 x (2^24 + 2^25), and a slanted band is 4 slacks tall. */
#define BAND 400

bool point_may_be(bool solid, const struct terrain *terrain, struct vector at, double slack)
{
    int right = (int)floor(at.x + slack), bottom = (int)floor(at.y + slack);
    for (int j = (int)ceil(at.y - slack) - 1; j <= bottom; j++)
        for (int i = (int)ceil(at.x - slack) - 1; i <= right; i++)
            if (terrain_pixel(terrain, i, j) == solid)
                return true;
    return false;
}

bool circle_may_be(bool hit, const struct terrain *terrain, struct vector at, double r,
                   double slack)
{
    if (hit)
        return wall_within(terrain, at, r + 2 * slack);
    return r > 2 * slack ? !wall_within(terrain, at, r - 2 * slack)
                         : point_may_be(false, terrain, at, slack);
}

/* The map, mirrored and turned so that the path runs right and down, at 45 degrees at most. */
struct orientation {
    const struct terrain *terrain;
    bool mirror_x, mirror_y, turn;
};

static bool is_free(const struct orientation *orientation, int u, int v)
{
    int i = orientation->turn ? v : u, j = orientation->turn ? u : v;
    return !terrain_pixel(orientation->terrain, orientation->mirror_x ? -1 - i : i,
                          orientation->mirror_y ? -1 - j : j);
}

static struct vector oriented(const struct orientation *orientation, struct vector vector)
{
    double x = orientation->mirror_x ? -vector.x : vector.x,
           y = orientation->mirror_y ? -vector.y : vector.y;
    return orientation->turn ? (struct vector){y, x} : (struct vector){x, y};
}

/* The pixels of one column that lie in the band, and which of them can be reached. */
struct slice {
    int top, bottom;
    bool reached[BAND];
};

static bool slice_has(const struct slice *slice, int v)
{
    return v >= slice->top && v <= slice->bottom && slice->reached[v - slice->top];
}

bool path_is_open(const struct terrain *terrain, struct vector from, struct vector direction,
                  double distance, double slack)
{
    if (!terrain->outside) {
        /* Only the part that passes the map can be blocked. */
        double enter = 0, margin = 4 * slack + 2;
        clip_to_slab(from.x, direction.x, -margin, terrain->width + margin, &enter, &distance);
        clip_to_slab(from.y, direction.y, -margin, terrain->height + margin, &enter, &distance);
        if (enter > distance)
            return true;
        from = along(from, direction, enter);
        distance -= enter;
    }
    bool is_steep = fabs(direction.y) > fabs(direction.x);
    struct orientation orientation = {terrain, direction.x < 0, direction.y < 0, is_steep};
    struct vector start = oriented(&orientation, from), way = oriented(&orientation, direction);
    struct vector end = along(start, way, distance);
    double slope = way.y / way.x;

    struct slice slices[2] = {{.top = 1}, {.top = 1}};
    for (int u = (int)ceil(start.x - slack) - 1; u <= end.x + slack; u++) {
        struct slice *slice = &slices[u & 1];
        const struct slice *before = &slices[~u & 1];
        double enter = greater(0, u - slack - start.x);
        double leave = lesser(end.x, u + 1 + slack) - start.x;
        slice->top = (int)ceil(start.y + slope * enter - slack) - 1;
        slice->bottom = (int)floor(start.y + slope * leave + slack);
        memset(slice->reached, 0, sizeof slice->reached);
        for (int v = slice->top; v <= slice->bottom && v - slice->top < BAND; v++) {
            bool at_start = u <= start.x + slack && v <= start.y + slack;
            if (!is_free(&orientation, u, v) ||
                !(at_start || slice_has(before, v) || slice_has(slice, v - 1)))
                continue;
            if (u + 1 >= end.x - slack && v + 1 >= end.y - slack)
                return true;
            slice->reached[v - slice->top] = true;
        }
    }
    return false;
}
