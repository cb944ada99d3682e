/* The loop of collide and slide: sweeps each body over its next leg, and projects the rest of its
 * move onto the wall that stops it. */
#include "bodies.h"
#include "leg.h"
#include "list.h"
#include "plan.h"

/* A body stops this far along its way before a contact, so that rounding seldom takes it in. */
#define BACK_OFF 0.004f
/* A slide from a corner aims this far off the tangent, or rounding could meet that corner again. */
#define LIFT 0.002f
/* A body may be shifted this far sideways, onto the middle of a gap that it only just fits. */
#define LINE_UP 0.008f

/* Bodies that are still moving. */
struct slide {
    vf from_x, from_y; /* where this slide began */
    vf to_x, to_y;     /* and where it aims */
    vf legs_done, slides_left, radius;
    vf move_x, move_y;     /* the caller's displacement */
    vf normal_x, normal_y; /* of the last contact */
    vi body;
};

INLINE struct slide start_slide(const hm_plan *plan, vf x, vf y, vf r, vf dx, vf dy)
{
    return (struct slide){x,
                          y,
                          x + dx,
                          y + dy,
                          .slides_left = splat((float)plan->slides),
                          .radius = r,
                          .move_x = dx,
                          .move_y = dy};
}

INLINE vf count_legs(const struct slide *slide)
{
    const vf longer = max_f(abs_f(slide->to_x - slide->from_x), abs_f(slide->to_y - slide->from_y));
    const vf longest = LEG_LENGTH + 0.5f * slide->radius;
    return any(at_most(longest, longer)) ? to_float(floor_i(longer / longest) + 1) : splat(1);
}

/* Where a slide is on one axis after `done` of its `legs`. */
INLINE vf after_legs(vf from, vf to, vf done, vf legs)
{
    return pick(less(done, legs), from + (to - from) * (done / legs), to);
}

/* How many legs from (x, y) on are clear by the gap there alone. */
INLINE vf count_clear_legs(const struct terrain *terrain, const struct slide *slide, vf x, vf y,
                           vf legs)
{
    const struct pixels at = pixels_at(terrain, x, y);
    const vi known = gather(clearance_table(terrain), clearance_offset(terrain, at));
    const vf length = length_of(slide->to_x - slide->from_x, slide->to_y - slide->from_y);
    const vf slack =
        CONTACT_SLACK + 2.0f * rounding_slack(slide->from_x, slide->from_y,
                                              slide->radius + length * (slide->legs_done / legs));
    const vf room =
        max_f(clearance_from(terrain, known), beyond_mask(x, y, at)) - slide->radius - slack;
    return to_float(floor_i(max_f(0.99f * room, splat(0)) / max_f(length / legs, splat(1))));
}

/* Lays out each body's next leg, and counts it as done. */
INLINE void lay_out_legs(const struct terrain *terrain, struct slide *slide, struct legs *legs,
                         size_t i)
{
    const vf total = count_legs(slide), done = slide->legs_done;
    vf x = slide->from_x, y = slide->from_y, dx = slide->to_x - x, dy = slide->to_y - y;
    vf clear = splat(0);
    /* Most slides are one leg, and the branch spares them a wait for the divisions. */
    if (any(less(splat(1), total))) {
        x = after_legs(slide->from_x, slide->to_x, done, total);
        y = after_legs(slide->from_y, slide->to_y, done, total);
        dx = after_legs(slide->from_x, slide->to_x, done + 1.0f, total) - x;
        dy = after_legs(slide->from_y, slide->to_y, done + 1.0f, total) - y;
        clear = count_clear_legs(terrain, slide, x, y, total);
    }
    const struct direction way = direction_of(dx, dy);
    store(legs->x + i, x);
    store(legs->y + i, y);
    store(legs->ux + i, way.x);
    store(legs->uy + i, way.y);
    store(legs->length + i, pick(less(splat(0), clear), splat(0), dx * way.x + dy * way.y));
    store(legs->r + i, slide->radius);
    store(legs->slack + i, 2.0f * rounding_slack(x, y, slide->radius));
    slide->legs_done += max_f(clear, splat(1));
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
INLINE void line_up_with_gaps(const hm_mask *mask, const hm_index *index, struct slide *slide,
                              vmask sliding, vf left_x, vf left_y)
{
    const vf x = slide->from_x, y = slide->from_y, r = slide->radius;
    const vf half_width = -0.5f * to_float(floor_i(-2.0f * r));
    vmask lanes = both(sliding, less(half_width - r, splat(0.5f * LINE_UP)));
    if (!any(lanes))
        return;
    const vf nx = slide->normal_x, ny = slide->normal_y;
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
    slide->from_x = pick(lanes, line_x, x);
    slide->from_y = pick(lanes, line_y, y);
    slide->to_x = pick(lanes, pick(level, x + left_x, middle), slide->to_x);
    slide->to_y = pick(lanes, pick(level, middle, y + left_y), slide->to_y);
}

/* Starts a new slide for the bodies that met a wall. Returns those that have further to go. */
INLINE vmask turn_at_contacts(const hm_mask *mask, const hm_index *index, struct slide *slide,
                              const struct legs *legs, size_t i)
{
    vf nx, ny;
    const vf distance = first_contact(legs, i, &nx, &ny);
    const vmask met = less(distance, splat(INFINITY));
    const vmask has_legs_left = less(slide->legs_done, count_legs(slide));
    if (!any(met))
        return has_legs_left;
    const vf gone = pick(met, max_f(distance - BACK_OFF, splat(0)), splat(0));
    const vf x = load(legs->x + i) + gone * load(legs->ux + i),
             y = load(legs->y + i) + gone * load(legs->uy + i);
    const vf left_x = slide->to_x - x, left_y = slide->to_y - y;
    const vf slant = min_f(abs_f(nx), abs_f(ny)), r = slide->radius;
    vf along = left_y * nx - left_x * ny;
    along += roll(along, abs_f(left_x * nx + left_y * ny), r, slant * r);
    const vf dx = -ny * along, dy = nx * along;
    const vmask onward = less(splat(0), dx * slide->move_x + dy * slide->move_y);
    const vmask slides_on = both(met, both(onward, less(splat(0), slide->slides_left)));
    const vf lift =
        pick(equal(slant, splat(0)), splat(0), LIFT + 0.125f * rounding_slack(x, y, slide->radius));

    slide->from_x = pick(met, x, slide->from_x);
    slide->from_y = pick(met, y, slide->from_y);
    slide->to_x = pick(met, pick(slides_on, x + (dx + lift * nx), x), slide->to_x);
    slide->to_y = pick(met, pick(slides_on, y + (dy + lift * ny), y), slide->to_y);
    slide->legs_done = pick(met, splat(0), slide->legs_done);
    slide->slides_left -= pick(met, splat(1), splat(0));
    slide->normal_x = pick(met, nx, slide->normal_x);
    slide->normal_y = pick(met, ny, slide->normal_y);
    line_up_with_gaps(mask, index, slide, slides_on, left_x, left_y);
    return either(slides_on, without(has_legs_left, met));
}

/* Takes every listed body one leg further. Returns how many have further to go. */
INLINE size_t take_legs(const struct query *query, struct bodies *bodies, struct list_column *list,
                        size_t count)
{
    const hm_mask *mask = query->mask;
    float *const nx = query->nx + bodies->first, *const ny = query->ny + bodies->first;
    const struct terrain terrain = terrain_of(mask, query->index);
    struct legs legs;
    put_rows(list, count, first_lanes(LANES), &(struct slide){0}, sizeof(struct slide));
    for (size_t i = 0; i < count; i += LANES) {
        struct slide slide;
        get_rows(list, i, &slide, sizeof slide);
        lay_out_legs(&terrain, &slide, &legs, i);
        store(COLUMN_OF(struct slide, legs_done, list).floats + i, slide.legs_done);
    }
    KERNEL(meet_leg_faces)(mask, &legs, count);
    for (size_t i = 0; i < count; i += LANES)
        stop_at_touching_faces(&legs, i);
    KERNEL(meet_leg_corners)(mask, &legs, count);

    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        struct slide slide;
        get_rows(list, i, &slide, sizeof slide);
        const vmask goes_on =
            both(first_lanes(count - i), turn_at_contacts(mask, query->index, &slide, &legs, i));
        for (size_t lane = 0; lane < LANES && i + lane < count; lane++) {
            const int32_t body = LANE(slide.body, lane);
            bodies->x[body] = LANE(slide.to_x, lane);
            bodies->y[body] = LANE(slide.to_y, lane);
            nx[bodies->row[body]] = LANE(slide.normal_x, lane) + 0.0f;
            ny[bodies->row[body]] = LANE(slide.normal_y, lane) + 0.0f;
        }
        kept = put_rows(list, kept, goes_on, &slide, sizeof slide);
    }
    return kept;
}

void KERNEL(slide_bodies)(const struct query *query, struct bodies *bodies)
{
    LIST_OF(struct slide, list);
    for (size_t i = 0; i < bodies->count; i += LANES) {
        struct slide slide =
            start_slide(query->plan, load(bodies->x + i), load(bodies->y + i), load(bodies->r + i),
                        load(bodies->dx + i), load(bodies->dy + i));
        slide.body = lane_numbers() + (int32_t)i;
        put_rows(list, i, first_lanes(LANES), &slide, sizeof slide);
    }
    for (size_t count = bodies->count; count > 0;)
        count = take_legs(query, bodies, list, count);
}

hm_move_end KERNEL(slide_lone_body)(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                    float x, float y, float r, float dx, float dy)
{
    const struct terrain terrain = terrain_of(mask, index);
    struct slide slide = start_slide(plan, splat(x), splat(y), splat(r), splat(dx), splat(dy));
    struct legs legs;
    do {
        lay_out_legs(&terrain, &slide, &legs, 0);
        KERNEL(meet_leg_faces)(mask, &legs, 1);
        KERNEL(meet_lone_leg_corners)(mask, &legs);
        stop_at_touching_faces(&legs, 0);
        const vf to_corner = load(legs.to_corner);
        store(legs.to_corner, pick(less(to_corner, load(legs.length)), to_corner, splat(INFINITY)));
    } while (any(turn_at_contacts(mask, index, &slide, &legs, 0)));
    return (hm_move_end){LANE(slide.to_x, 0) + 0.0f, LANE(slide.to_y, 0) + 0.0f,
                         LANE(slide.normal_x, 0) + 0.0f, LANE(slide.normal_y, 0) + 0.0f};
}
