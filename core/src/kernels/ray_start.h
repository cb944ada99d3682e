/* Starts exact rays: works out each one's paces, and clips it to the box of solid pixels by the
 * slab test. The first step is a long chain of divisions, which a CPU overlaps only if it has a
 * short loop to itself. */
#ifndef HM_RAY_START_H
#define HM_RAY_START_H

#include "ray_jump.h"
#include "ray_rows.h"

/* A vector of the caller's rows, as rays. */
struct aimed_rays {
    struct aimed_axis x, y;
    vf reach;
    vi quads;
    vmask live, blocked;
    struct ray_place place;
};

/* How far a ray goes to get from `origin` to `end` on one axis; infinite if it hardly moves on that
 * axis. It rounds as `crossing` does, so a line that ends on a wall's face does not enter it. */
INLINE vf distance_along(struct ray_axis axis, vf origin, vf end)
{
    return pick(less(axis.pace, splat(SLOWEST_PACE)), abs_f(end - origin) * axis.pace,
                splat(INFINITY));
}

INLINE void aim_rays(enum ray_source source, const struct query *query,
                     const struct terrain *terrain, size_t first, struct aimed_rays *aimed)
{
    const struct ray_rows rays = load_ray_rows(source, query, terrain, first);
    aimed->x = aim_axis(rays.rows.x, rays.rows.dx, rays.length);
    aimed->y = aim_axis(rays.rows.y, rays.rows.dy, rays.length);
    aimed->reach = rays.reach;
    if (source == FROM_SCANS)
        aimed->quads = rays.quads;
    aimed->place = place_of_rays(source, query, first);
    aimed->live = rays.rows.live;
    aimed->blocked = rays.blocked;
    if (source != FROM_SIGHT_LINES)
        return;
    if (any(rays.centred)) {
        const struct direction pace =
            exact_paces(pick(rays.centred, rays.far_x - rays.rows.x, splat(1)),
                        pick(rays.centred, rays.far_y - rays.rows.y, splat(1)));
        aimed->x.axis.pace = pick(rays.centred, pace.x, aimed->x.axis.pace);
        aimed->y.axis.pace = pick(rays.centred, pace.y, aimed->y.axis.pace);
    }
    aimed->reach = min_f(distance_along(aimed->x.axis, rays.rows.x, rays.far_x),
                         distance_along(aimed->y.axis, rays.rows.y, rays.far_y));
}

/* Where a ray enters and leaves a range of one axis; -1 if it has done so already. */
struct axis_passage {
    vf enter, leave;
};

INLINE struct axis_passage passage_between(const struct aimed_axis *aimed, int32_t low,
                                           int32_t high)
{
    const vi first_line = pick_i(aimed->mirrored, splat_i(-high), splat_i(low));
    const vi last_line = pick_i(aimed->mirrored, splat_i(-low), splat_i(high));
    return (struct axis_passage){
        pick(less_i(aimed->pixel, first_line), crossing(aimed->axis, first_line), splat(-1)),
        pick(less_i(aimed->pixel, last_line), crossing(aimed->axis, last_line), splat(-1))};
}

INLINE vmask starts_on_line(struct ray_axis axis)
{
    return equal(to_float(floor_i(axis.origin)), axis.origin);
}

/* Stores the answer that each ray has if it meets no solid pixel within the box. Returns the rays
 * that might meet one, and so must be traced. */
INLINE vmask start_rays(enum ray_source source, const struct query *query,
                        const struct ray_tables *tables, const struct aimed_rays *aimed,
                        struct ray *ray)
{
    const struct axis_passage x = passage_between(&aimed->x, tables->box.x, box_right(tables->box));
    const struct axis_passage y =
        passage_between(&aimed->y, tables->box.y, box_bottom(tables->box));
    const vf enter = max_f(x.enter, y.enter), end = min_f(min_f(x.leave, y.leave), aimed->reach);
    const vmask inside = both(less(enter, splat(0)), at_most(splat(0), end));

    *ray = (struct ray){aimed->x.axis, aimed->y.axis, pick(inside, splat(0), enter), end,
                        row_numbers(aimed->place.first)};
    vmask buried = first_lanes(0);
    /* The origin's pixel is usually left to the first jump, whose look-ups overlap. It is looked up
     * here for a ray that starts on a grid line, where the jump would skip it, and for a scan,
     * whose beams all share it. */
    if (source == FROM_SCANS || any(either(starts_on_line(ray->x), starts_on_line(ray->y)))) {
        const struct terrain *terrain = &tables->terrain;
        const vi column = pick_i(inside, aimed->x.pixel, splat_i(0));
        const vi row = pick_i(inside, aimed->y.pixel, splat_i(0));
        const vi word = terrain->corners
                            ? splat_i(0)
                            : gather(terrain->words, mirrored_word_offset(terrain, column, row));
        const vi looked_up = source == FROM_SCANS && tables->squares
                                 ? aimed->quads >> ((column >> 31 & 8) | (row >> 31 & 16))
                                 : gather(tables->table, table_offset(tables, column, row));
        const struct square square =
            free_square(tables, column, row, tables->squares ? looked_up & 0xff : looked_up, word);
        ray->distance = pick(inside, leave_square(ray, square), enter);
        buried = both(inside, square.solid);
    }
    if (tables->walled)
        buried = either(buried, without(aimed->live, inside));
    const vf distance = pick(buried, splat(0), tables->walled ? end + 0.0f : aimed->reach);
    store_ray_answers(source, query, aimed->place, aimed->live,
                      either(aimed->blocked, less(distance, aimed->reach)), distance);
    if (source == FROM_SIGHT_LINES)
        buried = either(buried, aimed->blocked);
    /* Rays from further away are left to retrace_rays. */
    const vf latest = source == FROM_SIGHT_LINES ? end : min_f(end, splat(LONGEST_TRACE));
    return both(without(aimed->live, buried), less(ray->distance, latest));
}

#endif
