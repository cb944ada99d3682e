/* A walking box: it goes from each place where one of its sides is on a grid line to the next, and
 * tries the whole box at each height. */
#include "workloads/queries/classic_bodies.h"

static bool has_platform(hm_picture platforms, double left, double right, double line)
{
    for (int i = (int)greater(left, 0); i < lesser(right, platforms.width); i++)
        if (is_upper_face(platforms, i, (int)line))
            return true;
    return false;
}

bool classic_has_ground(const struct terrain *terrain, hm_picture platforms, struct body_box box)
{
    double line = round(box.at.y + box.size.y);
    return classic_box_hits(terrain, (struct body_box){{box.at.x, line}, {box.size.x, 1}}) ||
           has_platform(platforms, box.at.x, box.at.x + box.size.x, line);
}

/* How far a side can go before it is on another of the map's grid lines. */
static double room_to_line(double side, double way, int width)
{
    double line = way > 0 ? greater(floor(side) + 1, 0) : lesser(ceil(side) - 1, width);
    return line < 0 || line > width ? INFINITY : fabs(line - side);
}

/* How far the box rises to go `ahead` in x, which takes it into one more column. NaN if it cannot.
 */
static double find_rise(const struct terrain *terrain, hm_picture platforms, int climb,
                        struct body_box box, double ahead)
{
    double rise = NAN, top = NAN, lead = box.at.x + (ahead > 0 ? box.size.x : ahead);
    for (int k = 0; k <= climb && !classic_box_hits(terrain, box); k++, box.at.y--) {
        if (classic_box_hits(terrain,
                             (struct body_box){{lead, box.at.y}, {fabs(ahead), box.size.y}}))
            continue;
        double line = box.at.y + box.size.y;
        if (isnan(rise))
            top = floor(box.at.y);
        if (isnan(rise) || (line >= top && has_platform(platforms, lead, lead + fabs(ahead), line)))
            rise = k;
        if (!platforms.pixels)
            break;
    }
    return rise;
}

static bool step_down(const struct terrain *terrain, const hm_job *job, struct body_box *box)
{
    for (int k = 0; k <= job->climb; k++) {
        struct body_box lower = box_shifted(*box, SHIFT_DOWN, k);
        if (classic_has_ground(terrain, job->platforms, lower)) {
            *box = lower;
            return true;
        }
    }
    return false;
}

/* Sums of these multiples are exact, so a side that should be on a line is. */
static double on_fine_grid(double length)
{
    return round(length / LEAST_SIZE) * LEAST_SIZE;
}

/* Walks a box from moved->end to `goal` in x, if it is free on a grid line and either stands there
 * or `keeps_level`. */
static bool follow_ground(const struct terrain *terrain, const hm_job *job, struct vector size,
                          double goal, bool keeps_level, struct moved *moved)
{
    double line = round(moved->end.y + size.y);
    struct body_box box = {{on_fine_grid(moved->end.x), line - size.y}, size};
    if (fabs(box.at.y - moved->end.y) > face_rounding(moved->end.y, size.y) + LEAST_SIZE ||
        classic_box_hits(terrain, box))
        return false;
    bool stands = classic_has_ground(terrain, job->platforms, box), stopped = false;
    if (!stands && !keeps_level)
        return false;
    double way = goal > box.at.x ? 1 : -1;
    while (box.at.x != goal) {
        double lead = box.at.x + (way > 0 ? size.x : 0), trail = box.at.x + (way > 0 ? 0 : size.x);
        double ahead =
            way * lesser(fabs(goal - box.at.x), lesser(room_to_line(lead, way, terrain->width),
                                                       room_to_line(trail, way, terrain->width)));
        if (lead == floor(lead)) {
            double rise = find_rise(terrain, job->platforms, stands ? job->climb : 0, box, ahead);
            if ((stopped = isnan(rise)))
                break;
            box.at.y -= rise;
        }
        box.at.x += ahead / 2;
        stands = classic_has_ground(terrain, job->platforms, box);
        box.at.x += ahead / 2;
        stands = stands && step_down(terrain, job, &box);
    }
    *moved = (struct moved){box.at, {stopped ? -way : 0, stands ? -1 : 0}};
    return true;
}

struct moved classic_walk(const struct terrain *terrain, const hm_job *job, struct body_box box,
                          struct vector move)
{
    struct moved moved = {.end = box.at};
    box.size = (struct vector){on_fine_grid(box.size.x), on_fine_grid(box.size.y)};
    if (!classic_box_start(terrain, &box))
        return moved;
    moved.end = box.at;
    double goal = on_fine_grid(box.at.x + move.x);
    if (move.y < 0 || !follow_ground(terrain, job, box.size, goal,
                                     move.y <= face_rounding(box.at.y, box.size.y), &moved)) {
        moved = classic_box_slide(terrain, job->platforms, box, move, true);
        if (move.y >= 0)
            follow_ground(terrain, job, box.size, goal, moved.normal.y < 0, &moved);
    }
    return rounded_inward(moved, box.size);
}
