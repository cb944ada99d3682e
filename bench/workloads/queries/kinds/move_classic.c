/* A sliding circle: against the open faces and convex corners of each solid pixel near its way. */
#include "workloads/queries/classic_bodies.h"

#define SHORTEST_LEG 8.0 /* pixels */
#define BACK_OFF 0.002   /* pixels along its way, so that the next slide starts clear */
#define LINE_UP 0.008    /* pixels sideways, onto the middle of a gap */

struct sweep {
    struct vector from, way; /* a unit vector */
    double r;
    struct contact first;
};

static void offer(struct sweep *sweep, double distance, struct vector normal)
{
    if (distance < sweep->first.distance)
        sweep->first = (struct contact){distance, normal};
}

/* A face is `size` long each way from its middle. A circle that has sunk into it stops at once. */
static void meet_face(struct sweep *sweep, struct vector middle, struct vector normal, double size)
{
    double approach = -dot(sweep->way, normal),
           height = dot(difference(sweep->from, middle), normal);
    if (approach <= 0 || height < 0)
        return;
    double distance = greater(0, height - sweep->r) / approach;
    struct vector offset = difference(along(sweep->from, sweep->way, distance), middle);
    if (fabs(offset.x * normal.y - offset.y * normal.x) <= size)
        offer(sweep, distance, normal);
}

static void meet_corner(struct sweep *sweep, struct vector corner)
{
    struct vector offset = difference(corner, sweep->from);
    double ahead = dot(offset, sweep->way),
           aside = fabs(offset.x * sweep->way.y - offset.y * sweep->way.x);
    /* A slide along the tangent is no approach, whichever way it is rounded. */
    if (ahead <= 1e-9 * sweep->r || aside >= sweep->r)
        return;
    double distance = greater(0, ahead - sqrt((sweep->r - aside) * (sweep->r + aside)));
    offer(sweep, distance,
          unit_vector(distance * sweep->way.x - offset.x, distance * sweep->way.y - offset.y));
}

static void meet_pixel(const struct terrain *terrain, struct sweep *sweep, int i, int j)
{
    static const int sides[5][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    struct vector middle = {i + 0.5, j + 0.5};
    for (int k = 0; k < 4; k++) {
        const int *side = sides[k], *next = sides[k + 1];
        if (terrain_pixel(terrain, i + side[0], j + side[1]))
            continue;
        struct vector normal = {side[0], side[1]}, face = along(middle, normal, 0.5);
        meet_face(sweep, face, normal, 0.5);
        if (!terrain_pixel(terrain, i + next[0], j + next[1]))
            meet_corner(sweep, along(face, (struct vector){next[0], next[1]}, 0.5));
    }
}

static void meet_outside(const struct terrain *terrain, struct sweep *sweep)
{
    struct vector near = {0, 0}, far = {terrain->width, terrain->height};
    meet_face(sweep, near, (struct vector){1, 0}, INFINITY);
    meet_face(sweep, near, (struct vector){0, 1}, INFINITY);
    meet_face(sweep, far, (struct vector){-1, 0}, INFINITY);
    meet_face(sweep, far, (struct vector){0, -1}, INFINITY);
}

struct contact classic_first_contact(const struct terrain *terrain, struct vector from, double r,
                                     struct vector move)
{
    double length = vector_length(move), enter = 0, leave = length, leg = greater(SHORTEST_LEG, r);
    struct contact none = {INFINITY, {0, 0}};
    if (length == 0)
        return none;
    struct sweep sweep = {from, unit_vector(move.x, move.y), r, none};
    if (terrain->outside)
        meet_outside(terrain, &sweep);
    clip_to_slab(from.x, sweep.way.x, -r - 1, terrain->width + r + 1, &enter, &leave);
    clip_to_slab(from.y, sweep.way.y, -r - 1, terrain->height + r + 1, &enter, &leave);
    for (int k = 0; enter + k * leg < lesser(leave, sweep.first.distance); k++) {
        struct vector a = along(from, sweep.way, enter + k * leg),
                      b = along(from, sweep.way, lesser(enter + (k + 1) * leg, leave));
        struct pixel_box area = terrain_clip(
            terrain, (struct vector){lesser(a.x, b.x) - r - 1, lesser(a.y, b.y) - r - 1},
            (struct vector){greater(a.x, b.x) + r, greater(a.y, b.y) + r});
        for (int j = area.top; j <= area.bottom; j++)
            for (int i = area.left; i <= area.right; i++)
                if (terrain->pixels[j * terrain->width + i])
                    meet_pixel(terrain, &sweep, i, j);
    }
    return sweep.first.distance < length ? sweep.first : none;
}

/* Where a push leaves the circle, or NaN if that is beyond its diameter or a wall. */
static struct vector push_on_this_side(const struct terrain *terrain, struct vector from, double r,
                                       double reach)
{
    struct vector at = classic_push(terrain, from, r, lesser(2 * r, reach));
    struct vector way = difference(at, from);
    double gone = vector_length(way);
    return gone > 0 && classic_ray(terrain, from.x, from.y, way.x, way.y, gone) < gone
               ? (struct vector){NAN, NAN}
               : at;
}

static double off_pixel_edges(double place, double margin)
{
    return greater(floor(place) + margin, lesser(place, floor(place) + 1 - margin));
}

/* Tangents alone never lead a circle into a gap of just its own width. So one that has all but
 * rolled past a corner is put on the gap's middle, and the axis stands in for the tangent. */
static void line_up_with_gap(const struct terrain *terrain, double r, struct vector left,
                             struct vector *at, struct vector *tangent)
{
    bool level = fabs(tangent->x) > fabs(tangent->y);
    struct vector axis = {level, !level}, normal = {tangent->y, -tangent->x};
    struct vector middle = {level ? at->x : round(2 * at->x) / 2,
                            level ? round(2 * at->y) / 2 : at->y};
    double slant = dot(normal, axis);
    if (fits_snugly(r) && slant * dot(left, axis) < 0 && r * slant * slant / 4 < LINE_UP &&
        distance_between(*at, middle) < LINE_UP &&
        !classic_circle(terrain, middle.x, middle.y, r)) {
        *at = middle;
        *tangent = axis;
    }
}

struct moved classic_move(const struct terrain *terrain, struct vector from, double r,
                          struct vector move, int slides, double reach)
{
    if (terrain_point(terrain, from.x, from.y))
        return (struct moved){.end = from};
    /* A point could slip between two pixels that share a corner, so it is given a little room. */
    double least = 0x1p-22 * (1 + greater(fabs(from.x), fabs(from.y))), body = greater(r, least);
    struct vector at = push_on_this_side(terrain, from, body, reach), left = move, wall;
    if (isnan(at.x)) {
        r = lesser(r, classic_nearest(terrain, from.x, from.y, body, &wall));
        body = greater(r, least);
        at = r >= least ? from
                        : (struct vector){off_pixel_edges(from.x, lesser(least, 0.5)),
                                          off_pixel_edges(from.y, lesser(least, 0.5))};
    }
    struct moved moved = {.end = rounded_to_floats(at)};
    for (int slide = 0; slide <= slides && dot(left, move) > 0; slide++) {
        struct contact contact = classic_first_contact(terrain, at, body, left);
        double gone = lesser(1, greater(0, contact.distance - BACK_OFF) / vector_length(left));
        struct vector rounded = at = along(at, left, gone);
        if (classic_settle(terrain, &rounded, r))
            moved.end = rounded;
        if (isinf(contact.distance))
            break;
        struct vector tangent = {-contact.normal.y, contact.normal.x};
        line_up_with_gap(terrain, body, left, &at, &tangent);
        left = along((struct vector){0, 0}, tangent, (1 - gone) * dot(left, tangent));
        moved.normal = contact.normal;
    }
    return moved;
}
