/* A moving box: its corner against each solid pixel near its way, grown by its size. */
#include "engines/classic/bodies.h"

/* A box with no width or height lies in one column or row, as one of this size does. */
#define LEAST_SIZE 0x1p-27

bool classic_box_hits(const struct terrain *terrain, struct body_box box)
{
    struct vector low = box.at, high = along(box.at, box.size, 1);
    if (terrain->outside &&
        (low.x < 0 || low.y < 0 || high.x > terrain->width || high.y > terrain->height))
        return true;
    struct pixel_box area =
        terrain_clip(terrain, low, (struct vector){ceil(high.x) - 1, ceil(high.y) - 1});
    for (int j = area.top; j <= area.bottom; j++)
        for (int i = area.left; i <= area.right; i++)
            if (terrain->pixels[j * terrain->width + i])
                return true;
    return false;
}

/* The first contact so far. One with a face comes ahead of one with only a corner, since a flat
 * wall has corners at each seam. */
struct box_sweep {
    struct body_box box;
    struct vector move;
    struct contact first;
    bool at_corner;
};

static void meet_block(struct box_sweep *sweep, struct vector low, struct vector high)
{
    struct vector at = sweep->box.at, size = sweep->box.size, move = sweep->move;
    double enter_x = -INFINITY, enter_y = -INFINITY, leave = 1;
    clip_to_slab(at.x, move.x, low.x - size.x, high.x, &enter_x, &leave);
    clip_to_slab(at.y, move.y, low.y - size.y, high.y, &enter_y, &leave);
    double enter = greater(enter_x, enter_y);
    if (enter >= leave || leave <= 0 || enter > sweep->first.distance ||
        (enter == sweep->first.distance && !sweep->at_corner))
        return;
    sweep->first =
        (struct contact){enter, enter_x > enter_y ? (struct vector){-copysign(1, move.x), 0}
                                                  : (struct vector){0, -copysign(1, move.y)}};
    sweep->at_corner = enter_x == enter_y;
}

struct contact classic_box_contact(const struct terrain *terrain, struct body_box box,
                                   struct vector move)
{
    struct box_sweep sweep = {box, move, {INFINITY, {0, 0}}, false};
    if (terrain->outside) {
        struct vector low = {-INFINITY, -INFINITY}, high = {INFINITY, INFINITY};
        meet_block(&sweep, low, (struct vector){0, INFINITY});
        meet_block(&sweep, low, (struct vector){INFINITY, 0});
        meet_block(&sweep, (struct vector){terrain->width, -INFINITY}, high);
        meet_block(&sweep, (struct vector){-INFINITY, terrain->height}, high);
    }
    struct vector low = {box.at.x + lesser(move.x, 0), box.at.y + lesser(move.y, 0)};
    struct vector high = {box.at.x + box.size.x + greater(move.x, 0),
                          box.at.y + box.size.y + greater(move.y, 0)};
    struct pixel_box area = terrain_clip(terrain, low, high);
    for (int j = area.top; j <= area.bottom; j++)
        for (int i = area.left; i <= area.right; i++)
            if (terrain->pixels[j * terrain->width + i])
                meet_block(&sweep, (struct vector){i, j}, (struct vector){i + 1, j + 1});
    return sweep.first;
}

/* Puts the face that a wall stopped exactly on its grid line, and keeps another from being rounded
 * over one. */
static double stop_at(double place, double size, double speed, bool stopped)
{
    double lead = speed > 0 ? size : 0, line = round(place + lead);
    return stopped || fabs(place + lead - line) < LEAST_SIZE / 4 ? line - lead : place;
}

/* The nearest float at which the box covers no further pixel. */
static double round_inward(double place, double size)
{
    float rounded = (float)place;
    return ceil(rounded + size) > ceil(place + size) && rounded > place
               ? nextafterf(rounded, -INFINITY)
               : rounded;
}

struct moved classic_box_move(const struct terrain *terrain, struct body_box box,
                              struct vector move)
{
    box.size = (struct vector){greater(box.size.x, LEAST_SIZE), greater(box.size.y, LEAST_SIZE)};
    struct vector normal = {0, 0}, goal = along(box.at, move, 1);
    if (classic_box_hits(terrain, box))
        return (struct moved){.end = box.at};
    while (move.x != 0 || move.y != 0) {
        struct contact contact = classic_box_contact(terrain, box, move);
        double share = greater(0, lesser(contact.distance, 1));
        bool stops_x = contact.normal.x != 0, stops_y = contact.normal.y != 0;
        box.at.x = stop_at(box.at.x + share * move.x, box.size.x, move.x, stops_x);
        box.at.y = stop_at(box.at.y + share * move.y, box.size.y, move.y, stops_y);
        normal = along(normal, contact.normal, 1);
        goal = (struct vector){stops_x ? box.at.x : goal.x, stops_y ? box.at.y : goal.y};
        move = isinf(contact.distance) ? (struct vector){0, 0} : difference(goal, box.at);
    }
    return (struct moved){{round_inward(box.at.x, box.size.x), round_inward(box.at.y, box.size.y)},
                          normal};
}
