/* The loop of collide and slide: sweeps each body over its next leg, and projects the rest of its
 * move onto the wall that stops it. */
#include "move.h"

/* A body stops this far along its way before a contact, so that rounding seldom takes it in. */
#define BACK_OFF 0.004f
/* A slide from a corner aims this far off the tangent, or rounding could meet that corner again. */
#define LIFT 0.002f
/* A body may be shifted this far sideways, onto the middle of a gap that it only just fits. */
#define LINE_UP 0.008f

/* The columns of a list of bodies that are still moving. */
enum slide_column {
    FROM_X,
    FROM_Y, /* where this slide began */
    TO_X,
    TO_Y, /* and where it aims */
    LEGS_DONE,
    SLIDES_LEFT,
    RADIUS,
    MOVE_X,
    MOVE_Y, /* the caller's displacement */
    NORMAL_X,
    NORMAL_Y, /* of the last contact */
    SLIDE_COLUMNS
};

struct slides {
    _Alignas(64) float column[SLIDE_COLUMNS][BATCH + LANES];
    LIST(int32_t, body);
};

struct slide {
    vf column[SLIDE_COLUMNS];
    vi body;
};

INLINE size_t put_slides(struct slides *list, size_t count, vmask lanes, const struct slide *slide)
{
    for (int k = 0; k < SLIDE_COLUMNS; k++)
        append(list->column[k] + count, lanes, slide->column[k]);
    append_i(list->body + count, lanes, slide->body);
    return count + count_lanes(lanes);
}

INLINE struct slide get_slides(const struct slides *list, size_t i)
{
    struct slide slide;
    for (int k = 0; k < SLIDE_COLUMNS; k++)
        slide.column[k] = load(list->column[k] + i);
    slide.body = load_i(list->body + i);
    return slide;
}

INLINE struct slide start_slide(const hm_plan *plan, vf x, vf y, vf r, vf dx, vf dy)
{
    return (struct slide){.column = {[FROM_X] = x,
                                     [FROM_Y] = y,
                                     [TO_X] = x + dx,
                                     [TO_Y] = y + dy,
                                     [SLIDES_LEFT] = splat((float)plan->slides),
                                     [RADIUS] = r,
                                     [MOVE_X] = dx,
                                     [MOVE_Y] = dy}};
}

INLINE vf count_legs(const vf *slide)
{
    const vf longer = max_f(abs_f(slide[TO_X] - slide[FROM_X]), abs_f(slide[TO_Y] - slide[FROM_Y]));
    const vf longest = LEG_LENGTH + 0.5f * slide[RADIUS];
    return any(at_most(longest, longer)) ? to_float(floor_i(longer / longest) + 1) : splat(1);
}

/* Where a slide is on one axis after `done` of its `legs`. */
INLINE vf after_legs(vf from, vf to, vf done, vf legs)
{
    return pick(less(done, legs), from + (to - from) * (done / legs), to);
}

/* How many legs from (x, y) on are clear by the gap there alone. */
INLINE vf count_clear_legs(const struct terrain *terrain, const vf *slide, vf x, vf y, vf legs)
{
    const struct pixels at = pixels_at(terrain, x, y);
    const vi known = gather(clearance_table(terrain), clearance_offset(terrain, at));
    const vf length = length_of(slide[TO_X] - slide[FROM_X], slide[TO_Y] - slide[FROM_Y]);
    const vf slack =
        CONTACT_SLACK + 2.0f * rounding_slack(slide[FROM_X], slide[FROM_Y],
                                              slide[RADIUS] + length * (slide[LEGS_DONE] / legs));
    const vf room =
        max_f(clearance_from(terrain, known), beyond_mask(x, y, at)) - slide[RADIUS] - slack;
    return to_float(floor_i(max_f(0.99f * room, splat(0)) / max_f(length / legs, splat(1))));
}

/* Lays out each body's next leg, and counts it as done. */
INLINE void lay_out_legs(const struct terrain *terrain, vf *slide, struct legs *legs, size_t i)
{
    const vf total = count_legs(slide), done = slide[LEGS_DONE];
    vf x = slide[FROM_X], y = slide[FROM_Y], dx = slide[TO_X] - x, dy = slide[TO_Y] - y;
    vf clear = splat(0);
    /* Most slides are one leg, and the branch spares them a wait for the divisions. */
    if (any(less(splat(1), total))) {
        x = after_legs(slide[FROM_X], slide[TO_X], done, total);
        y = after_legs(slide[FROM_Y], slide[TO_Y], done, total);
        dx = after_legs(slide[FROM_X], slide[TO_X], done + 1.0f, total) - x;
        dy = after_legs(slide[FROM_Y], slide[TO_Y], done + 1.0f, total) - y;
        clear = count_clear_legs(terrain, slide, x, y, total);
    }
    const struct direction way = direction_of(dx, dy);
    store(legs->x + i, x);
    store(legs->y + i, y);
    store(legs->ux + i, way.x);
    store(legs->uy + i, way.y);
    store(legs->length + i, pick(less(splat(0), clear), splat(0), dx * way.x + dy * way.y));
    store(legs->r + i, slide[RADIUS]);
    store(legs->slack + i, 2.0f * rounding_slack(x, y, slide[RADIUS]));
    slide[LEGS_DONE] += max_f(clear, splat(1));
}

/* A body that rests on a face, or has been pushed from one, stays where it is if it moves into
 * that. No corner could stop it sooner, so its leg is cut to nothing before those are sought. */
INLINE void stop_at_touching_faces(struct legs *legs, size_t i)
{
    const vf to_side = load(legs->to_side + i), to_floor = load(legs->to_floor + i);
    const vmask touches = less(min_f(to_side, to_floor), splat(1.25f * BACK_OFF));
    store(legs->length + i, pick(touches, splat(0), load(legs->length + i)));
    store(legs->to_side + i, pick(touches, 0.5f * to_side, to_side));
    store(legs->to_floor + i, pick(touches, 0.5f * to_floor, to_floor));
}

/* How far each leg goes to its first contact, or infinity, and the normal there. */
INLINE vf first_contact(const struct legs *legs, size_t i, vf *nx, vf *ny)
{
    const vf to_side = load(legs->to_side + i), to_floor = load(legs->to_floor + i);
    const vf to_face = min_f(to_side, to_floor), to_corner = load(legs->to_corner + i);
    /* A corner's padding alone must not put it ahead of the face beside it. */
    const vf padding = corner_radius(legs, i) - load(legs->r + i);
    const vmask side_first = less(to_side, to_floor),
                corner_first = less(to_corner + 4.0f * padding, to_face);
    const vf heading = pick(side_first, load(legs->ux + i), load(legs->uy + i));
    const vf normal = pick(less(heading, splat(0)), splat(1), splat(-1));
    const vf radius = max_f(corner_radius(legs, i), splat(0x1p-100f));
    toward_corner(legs, i, nx, ny);
    *nx = pick(corner_first, -*nx / radius, pick(side_first, normal, splat(0)));
    *ny = pick(corner_first, -*ny / radius, pick(side_first, splat(0), normal));
    return min_f(to_face, to_corner);
}

/* As a body rolls round a corner, the tangent turns toward its move, so it gets further than the
 * first tangent says. This adds a few hundredths of a pixel for that, up to the next face, so that
 * it does not slow down at each pixel step. */
INLINE vf roll(vf along, vf into, vf r, vf to_face)
{
    const vf turn = min_f(into / max_f(r, splat(0x1p-100f)), splat(1));
    const vf most =
        min_f(min_f(0.015f + 0.035f * turn, to_face), length_of(along, into) - abs_f(along));
    return max_f(min_f(along * turn, most), -most);
}

/* The `wanted` lanes whose circles are free. */
static NOINLINE vmask KERNEL(free_lanes)(const hm_mask *mask, const hm_index *index, vmask wanted,
                                         vf x, vf y, vf r)
{
    int32_t is_free[LANES] = {0};
    for (unsigned lanes = lane_bits(wanted); lanes; lanes &= lanes - 1) {
        const int lane = zeros_below(lanes);
        is_free[lane] =
            !KERNEL(circle_one)(mask, index, LANE(x, lane), LANE(y, lane), LANE(r, lane));
    }
    return is_odd(load_i(is_free));
}

/* Centres a body in a gap of exactly its own width. Slides along tangents never reach the exact
 * middle, so it would hang between the two corners at the mouth. Such a body is a whole number of
 * pixels wide, and the middle is a multiple of a half. One that has nearly rolled past a corner is
 * put on that line if it is free there, and its slide is aimed along the line. `left` is the rest
 * of its move. */
INLINE void line_up_with_gaps(const hm_mask *mask, const hm_index *index, vf *slide, vmask sliding,
                              vf left_x, vf left_y)
{
    const vf x = slide[FROM_X], y = slide[FROM_Y], r = slide[RADIUS];
    const vf half_width = -0.5f * to_float(floor_i(-2.0f * r));
    vmask lanes = both(sliding, less(half_width - r, splat(0.5f * LINE_UP)));
    if (!any(lanes))
        return;
    const vf nx = slide[NORMAL_X], ny = slide[NORMAL_Y];
    const vmask level = less(abs_f(nx), abs_f(ny));
    const vf across = pick(level, y, x), middle = 0.5f * to_float(floor_i(2.0f * across + 0.5f));
    const vf most = LINE_UP + rounding_slack(x, y, r), slant = pick(level, nx, ny);
    const vmask corner_is_ahead = less(slant * pick(level, left_x, left_y), splat(0));
    const vmask nearly_past = less(0.25f * r * slant * slant, most);
    lanes =
        both(both(lanes, less(abs_f(middle - across), most)), both(corner_is_ahead, nearly_past));
    if (!any(lanes))
        return;
    const vf line_x = pick(level, x, middle), line_y = pick(level, middle, y);
    lanes = KERNEL(free_lanes)(mask, index, lanes, line_x, line_y, r);
    slide[FROM_X] = pick(lanes, line_x, x);
    slide[FROM_Y] = pick(lanes, line_y, y);
    slide[TO_X] = pick(lanes, pick(level, x + left_x, middle), slide[TO_X]);
    slide[TO_Y] = pick(lanes, pick(level, middle, y + left_y), slide[TO_Y]);
}

/* Starts a new slide for the bodies that met a wall. Returns those that have further to go. */
INLINE vmask turn_at_contacts(const hm_mask *mask, const hm_index *index, vf *slide,
                              const struct legs *legs, size_t i)
{
    vf nx, ny;
    const vf distance = first_contact(legs, i, &nx, &ny);
    const vmask met = less(distance, splat(INFINITY));
    const vmask has_legs_left = less(slide[LEGS_DONE], count_legs(slide));
    if (!any(met))
        return has_legs_left;
    const vf gone = pick(met, max_f(distance - BACK_OFF, splat(0)), splat(0));
    const vf x = load(legs->x + i) + gone * load(legs->ux + i),
             y = load(legs->y + i) + gone * load(legs->uy + i);
    const vf left_x = slide[TO_X] - x, left_y = slide[TO_Y] - y;
    const vf slant = min_f(abs_f(nx), abs_f(ny)), r = slide[RADIUS];
    vf along = left_y * nx - left_x * ny;
    along += roll(along, abs_f(left_x * nx + left_y * ny), r, slant * r);
    const vf dx = -ny * along, dy = nx * along;
    const vmask onward = less(splat(0), dx * slide[MOVE_X] + dy * slide[MOVE_Y]);
    const vmask slides_on = both(met, both(onward, less(splat(0), slide[SLIDES_LEFT])));
    const vf lift =
        pick(equal(slant, splat(0)), splat(0), LIFT + 0.125f * rounding_slack(x, y, slide[RADIUS]));

    slide[FROM_X] = pick(met, x, slide[FROM_X]);
    slide[FROM_Y] = pick(met, y, slide[FROM_Y]);
    slide[TO_X] = pick(met, pick(slides_on, x + (dx + lift * nx), x), slide[TO_X]);
    slide[TO_Y] = pick(met, pick(slides_on, y + (dy + lift * ny), y), slide[TO_Y]);
    slide[LEGS_DONE] = pick(met, splat(0), slide[LEGS_DONE]);
    slide[SLIDES_LEFT] -= pick(met, splat(1), splat(0));
    slide[NORMAL_X] = pick(met, nx, slide[NORMAL_X]);
    slide[NORMAL_Y] = pick(met, ny, slide[NORMAL_Y]);
    line_up_with_gaps(mask, index, slide, slides_on, left_x, left_y);
    return either(slides_on, without(has_legs_left, met));
}

/* Takes every listed body one leg further. Returns how many have further to go. */
INLINE size_t take_legs(const struct query *query, size_t first, struct pushes *bodies,
                        const int32_t *rows, struct slides *list, size_t count)
{
    const hm_mask *mask = query->mask;
    const struct terrain terrain = terrain_of(mask, query->index);
    struct legs legs;
    put_slides(list, count, first_lanes(LANES), &(struct slide){0});
    for (size_t i = 0; i < count; i += LANES) {
        struct slide slide = get_slides(list, i);
        lay_out_legs(&terrain, slide.column, &legs, i);
        store(list->column[LEGS_DONE] + i, slide.column[LEGS_DONE]);
    }
    KERNEL(meet_leg_faces)(mask, &legs, count);
    for (size_t i = 0; i < count; i += LANES)
        stop_at_touching_faces(&legs, i);
    KERNEL(meet_leg_corners)(mask, &legs, count);

    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        struct slide slide = get_slides(list, i);
        const vmask goes_on = both(first_lanes(count - i),
                                   turn_at_contacts(mask, query->index, slide.column, &legs, i));
        for (size_t lane = 0; lane < LANES && i + lane < count; lane++) {
            const int32_t body = LANE(slide.body, lane);
            bodies->x[body] = LANE(slide.column[TO_X], lane);
            bodies->y[body] = LANE(slide.column[TO_Y], lane);
            query->nx[first + (size_t)rows[body]] = LANE(slide.column[NORMAL_X], lane) + 0.0f;
            query->ny[first + (size_t)rows[body]] = LANE(slide.column[NORMAL_Y], lane) + 0.0f;
        }
        kept = put_slides(list, kept, goes_on, &slide);
    }
    return kept;
}

void KERNEL(slide_bodies)(const struct query *query, size_t first, struct pushes *bodies,
                          const struct near_bodies *near_wall)
{
    struct slides list;
    for (size_t i = 0; i < bodies->count; i += LANES) {
        struct slide slide =
            start_slide(query->plan, load(bodies->x + i), load(bodies->y + i), load(bodies->r + i),
                        load(near_wall->dx + i), load(near_wall->dy + i));
        slide.body = lane_numbers() + (int32_t)i;
        put_slides(&list, i, first_lanes(LANES), &slide);
    }
    for (size_t count = bodies->count; count > 0;)
        count = take_legs(query, first, bodies, near_wall->row, &list, count);
}

hm_move_end KERNEL(slide_lone_body)(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                    float x, float y, float r, float dx, float dy)
{
    const struct terrain terrain = terrain_of(mask, index);
    struct slide body = start_slide(plan, splat(x), splat(y), splat(r), splat(dx), splat(dy));
    vf *slide = body.column;
    struct legs legs;
    do {
        lay_out_legs(&terrain, slide, &legs, 0);
        KERNEL(meet_lone_leg_faces)(mask, &legs);
        KERNEL(meet_lone_leg_corners)(mask, &legs);
        stop_at_touching_faces(&legs, 0);
        const vf to_corner = load(legs.to_corner);
        store(legs.to_corner, pick(less(to_corner, load(legs.length)), to_corner, splat(INFINITY)));
    } while (any(turn_at_contacts(mask, index, slide, &legs, 0)));
    return (hm_move_end){LANE(slide[TO_X], 0) + 0.0f, LANE(slide[TO_Y], 0) + 0.0f,
                         LANE(slide[NORMAL_X], 0) + 0.0f, LANE(slide[NORMAL_Y], 0) + 0.0f};
}
