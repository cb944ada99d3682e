/* A moving circle: its centre against each solid square grown by the radius. */
#include <float.h>

#include "engines/terrain.h"

#define SHORTEST_LEG 8.0 /* pixels */
#define BISECTIONS 12

struct motion {
    struct vector from, direction;
    double r;
};

static double enter_box(const struct motion *motion, struct vector low, struct vector high)
{
    double enter = 0, leave = INFINITY;
    clip_to_slab(motion->from.x, motion->direction.x, low.x, high.x, &enter, &leave);
    clip_to_slab(motion->from.y, motion->direction.y, low.y, high.y, &enter, &leave);
    return enter < leave ? enter : INFINITY;
}

static double enter_disc(const struct motion *motion, double x, double y)
{
    double dx = x - motion->from.x, dy = y - motion->from.y;
    double ahead = dx * motion->direction.x + dy * motion->direction.y;
    double aside = fabs(dx * motion->direction.y - dy * motion->direction.x);
    if (ahead <= 0 || aside >= motion->r)
        return INFINITY;
    return greater(0, ahead - sqrt((motion->r - aside) * (motion->r + aside)));
}

static double enter_pixel(const struct motion *motion, double i, double j)
{
    double r = motion->r;
    double wide = enter_box(motion, (struct vector){i - r, j}, (struct vector){i + 1 + r, j + 1});
    double tall = enter_box(motion, (struct vector){i, j - r}, (struct vector){i + 1, j + 1 + r});
    double top = lesser(enter_disc(motion, i, j), enter_disc(motion, i + 1, j));
    double bottom = lesser(enter_disc(motion, i, j + 1), enter_disc(motion, i + 1, j + 1));
    return lesser(lesser(wide, tall), lesser(top, bottom));
}

static double reach_edge(double from, double speed, double r, int side)
{
    return speed == 0 ? INFINITY : greater(0, ((speed > 0 ? side - r : r) - from) / speed);
}

/* The first contact with any pixel near the part of the path from `start` to `end`. */
static double sweep_leg(const struct terrain *terrain, const struct motion *motion, double start,
                        double end)
{
    struct vector a = along(motion->from, motion->direction, start);
    struct vector b = along(motion->from, motion->direction, end);
    double r = motion->r, first = INFINITY;
    struct pixel_box area =
        terrain_clip(terrain, (struct vector){lesser(a.x, b.x) - r, lesser(a.y, b.y) - r},
                     (struct vector){greater(a.x, b.x) + r, greater(a.y, b.y) + r});
    for (int j = area.top; j <= area.bottom; j++)
        for (int i = area.left; i <= area.right; i++)
            if (terrain->pixels[j * terrain->width + i])
                first = lesser(first, enter_pixel(motion, i, j));
    return first;
}

double classic_contact(const struct terrain *terrain, double x, double y, double r, double dx,
                       double dy, double reach)
{
    if (classic_circle(terrain, x, y, r))
        return 0;
    /* The centre's own ray keeps even the smallest circle from slipping through a corner. */
    double first = classic_ray(terrain, x, y, dx, dy, reach);
    if (r == 0)
        return first;
    struct motion motion = {{x, y}, unit_vector(dx, dy), r};
    if (terrain->outside)
        first = lesser(first, lesser(reach_edge(x, motion.direction.x, r, terrain->width),
                                     reach_edge(y, motion.direction.y, r, terrain->height)));
    double leg = greater(SHORTEST_LEG, r);
    double enter = 0, leave = INFINITY;
    clip_to_slab(x, motion.direction.x, -r - 1, terrain->width + r + 1, &enter, &leave);
    clip_to_slab(y, motion.direction.y, -r - 1, terrain->height + r + 1, &enter, &leave);
    if (!(enter < leave))
        return first;
    for (int k = (int)(enter / leg); k * leg < lesser(first, leave); k++)
        first = lesser(first, sweep_leg(terrain, &motion, k * leg, lesser((k + 1) * leg, first)));
    return first;
}

/* Whether the circle is free wherever rounding may put it after moving by `distance`. Rounding a
 * sum never errs by more than the term that was added, which is what lets a circle slide. */
static bool lands_free(const struct terrain *terrain, const struct motion *motion, double distance,
                       double error)
{
    struct vector from = motion->from;
    struct vector move = {distance * motion->direction.x, distance * motion->direction.y};
    struct vector off = {lesser(error, fabs(move.x)), lesser(error, fabs(move.y))};
    return !classic_circle_within(
        terrain, (struct vector){from.x + (move.x - off.x), from.y + (move.y - off.y)},
        (struct vector){from.x + (move.x + off.x), from.y + (move.y + off.y)}, motion->r);
}

double classic_cast(const struct terrain *terrain, double x, double y, double r, double dx,
                    double dy, double reach)
{
    double blocked = classic_contact(terrain, x, y, r, dx, dy, reach);
    if (blocked == 0 || isinf(blocked))
        return blocked;
    struct motion motion = {{x, y}, unit_vector(dx, dy), r};
    double error = 0.375 * 0x1p-20 * (greater(fabs(x), fabs(y)) + r + blocked + FLT_MIN);
    if (blocked == reach && lands_free(terrain, &motion, reach, error))
        return reach;

    /* Back off in growing steps, then close in on the last free place. */
    double back = 1.5 * error, clear = greater(0, blocked - back);
    while (clear > 0 && !lands_free(terrain, &motion, clear, error)) {
        blocked = clear;
        back *= 2;
        clear = greater(0, blocked - back);
    }
    for (int k = 0; k < BISECTIONS && blocked - clear > 1.6 * error; k++) {
        double middle = (clear + blocked) / 2;
        *(lands_free(terrain, &motion, middle, error) ? &clear : &blocked) = middle;
    }
    return clear;
}
