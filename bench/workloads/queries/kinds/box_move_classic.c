/* A moving box: its corner against each solid pixel near its way, grown by its size. */
#include "workloads/queries/classic_bodies.h"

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

double box_shift_to_line(struct body_box box, enum box_shift way)
{
    double faces[] = {box.at.y + box.size.y, -box.at.y, box.at.x + box.size.x, -box.at.x};
    return faces[way] - (ceil(faces[way]) - 1);
}

struct body_box box_shifted(struct body_box box, enum box_shift way, double distance)
{
    static const struct vector ways[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    return (struct body_box){along(box.at, ways[way], distance), box.size};
}

double classic_free_box(const struct terrain *terrain, struct body_box box, double extra,
                        struct body_box *freed)
{
    *freed = box;
    double least = classic_box_hits(terrain, box) ? INFINITY : 0;
    for (enum box_shift way = SHIFT_UP; way < BOX_SHIFTS; way++) {
        double most = (way < SHIFT_LEFT ? box.size.y : box.size.x) / 2 + extra;
        double first = box_shift_to_line(box, way);
        /* A shift that frees the box ends with a face on the map. */
        double faces[] = {box.at.y + box.size.y - terrain->height, -box.at.y,
                          box.at.x + box.size.x - terrain->width, -box.at.x};
        int lines = way < SHIFT_LEFT ? terrain->height : terrain->width;
        first += greater(0, floor(faces[way] - first));
        for (int k = 0; k <= lines + 1 && first + k <= most && first + k < least; k++) {
            struct body_box shifted = box_shifted(box, way, first + k);
            if (!classic_box_hits(terrain, shifted)) {
                least = first + k;
                *freed = shifted;
            }
        }
    }
    return least;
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

/* Only a fall onto its upper face counts. */
static void meet_platform(struct box_sweep *sweep, int i, int j)
{
    struct box_sweep met = *sweep;
    meet_block(&met, (struct vector){i, j}, (struct vector){i + 1, j + 1});
    if (met.first.normal.y < 0 && j >= sweep->box.at.y + sweep->box.size.y)
        *sweep = met;
}

struct contact classic_box_contact(const struct terrain *terrain, hm_picture platforms,
                                   struct body_box box, struct vector move)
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
    for (int j = (int)greater(low.y, 0); platforms.pixels && j <= lesser(high.y, platforms.height);
         j++)
        for (int i = (int)greater(low.x, 0); i <= lesser(high.x, platforms.width); i++)
            if (is_upper_face(platforms, i, j))
                meet_platform(&sweep, i, j);
    return sweep.first;
}

/* Puts the face that a wall stopped exactly on its grid line, and keeps another from being rounded
 * over one. */
static double stop_at(double place, double size, double speed, bool stopped)
{
    double lead = speed > 0 ? size : 0, line = round(place + lead);
    return stopped || fabs(place + lead - line) < LEAST_SIZE / 4 ? line - lead : place;
}

static double round_inward(double place, double size)
{
    float rounded = (float)place;
    return ceil(rounded + size) > ceil(place + size) && rounded > place
               ? nextafterf(rounded, -INFINITY)
               : rounded;
}

struct moved rounded_inward(struct moved moved, struct vector size)
{
    return (struct moved){{round_inward(moved.end.x, size.x), round_inward(moved.end.y, size.y)},
                          moved.normal};
}

double face_rounding(double place, double size)
{
    return 0x1p-21 * (fabs(place) + size);
}

/* Takes a face that is only that far past a grid line back onto it. */
static double back_onto_line(double place, double size)
{
    double rounding = face_rounding(place, size), first = ceil(place), last = floor(place + size);
    if (place < first && first - place <= rounding && first < place + size)
        return first;
    return place + size - last <= rounding && place < last ? last - size : place;
}

bool classic_box_start(const struct terrain *terrain, struct body_box *box)
{
    box->size = (struct vector){greater(box->size.x, LEAST_SIZE), greater(box->size.y, LEAST_SIZE)};
    if (!classic_box_hits(terrain, *box))
        return true;
    box->at = (struct vector){back_onto_line(box->at.x, box->size.x),
                              back_onto_line(box->at.y, box->size.y)};
    return !isinf(classic_free_box(terrain, *box, LEAST_SIZE, box));
}

struct moved classic_box_slide(const struct terrain *terrain, hm_picture platforms,
                               struct body_box box, struct vector move, bool until_it_lands)
{
    struct vector normal = {0, 0}, goal = along(box.at, move, 1);
    while ((move.x != 0 || move.y != 0) && !(until_it_lands && normal.y < 0)) {
        struct contact contact = classic_box_contact(terrain, platforms, box, move);
        double share = greater(0, lesser(contact.distance, 1));
        bool stops_x = contact.normal.x != 0, stops_y = contact.normal.y != 0;
        box.at.x = stop_at(box.at.x + share * move.x, box.size.x, move.x, stops_x);
        box.at.y = stop_at(box.at.y + share * move.y, box.size.y, move.y, stops_y);
        normal = along(normal, contact.normal, 1);
        goal = (struct vector){stops_x ? box.at.x : goal.x, stops_y ? box.at.y : goal.y};
        move = isinf(contact.distance) ? (struct vector){0, 0} : difference(goal, box.at);
    }
    return (struct moved){box.at, normal};
}

struct moved classic_box_move(const struct terrain *terrain, struct body_box box,
                              struct vector move)
{
    struct vector start = box.at;
    if (!classic_box_start(terrain, &box))
        return (struct moved){.end = start};
    return rounded_inward(classic_box_slide(terrain, NO_PLATFORMS, box, move, false), box.size);
}
