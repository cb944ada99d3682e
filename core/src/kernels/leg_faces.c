/* The faces that legs meet, by a DDA of each circle's leading point, with a leg in each lane. */
#include "leg.h"

/* One axis of a vector of legs. */
struct leg_axis {
    vi pixel;
    vf within; /* from that pixel's first edge */
    vf direction;
    int32_t pixels; /* of the mask */
};

INLINE struct leg_axis leg_axis_of(vf start, vf direction, int32_t pixels)
{
    return (struct leg_axis){floor_i(start), start - to_float(floor_i(start)), direction, pixels};
}

/* How far each leg goes before its leading point on the axis `along` enters a solid pixel; infinite
 * if it does not. */
INLINE vf meet_face(const struct terrain *terrain, struct leg_axis along, struct leg_axis beside,
                    vf r, vf length, vf slack, bool upright)
{
    const vmask back = less(along.direction, splat(0));
    const vi step = pick_i(back, splat_i(-1), splat_i(1));
    const vf edge = pick(back, along.within, 1.0f - along.within), speed = abs_f(along.direction);
    const vf travel = length * speed, pace = 1.0f / max_f(speed, splat(0x1p-100f));
    /* These count the pixels between the centre's and the one ahead. Beyond the mask's border there
     * is no face. */
    const vi to_mask = pick_i(back, along.pixel - along.pixels, ~along.pixel);
    vi between = max_i(max_i(floor_i(r - edge - slack) + 1, to_mask), splat_i(0));
    vi ahead = along.pixel + pick_i(back, ~between, between + 1);
    const vi past_mask = to_mask + along.pixels + 1;
    vf distance = splat(INFINITY);
    for (vmask open = less(splat(0), travel);; between += 1, ahead += step) {
        const vf room = to_float(between) + edge - r;
        open = both(open, both(less(room, travel), less_i(between, past_mask)));
        if (!any(open))
            return distance;
        const vf there = min_f(max_f(room, splat(0)) * pace, length);
        const vi aside = beside.pixel + floor_i(beside.within + there * beside.direction);
        const struct pixels at =
            onto_border(terrain, upright ? ahead : aside, upright ? aside : ahead);
        const vmask solid = both(open, is_solid(terrain, at));
        distance = min_f(distance, pick(solid, there, splat(INFINITY)));
    }
}

void KERNEL(meet_leg_faces)(const hm_mask *mask, struct legs *legs, size_t count)
{
    const struct terrain terrain = terrain_of(mask, NULL);
    for (size_t i = 0; i < count; i += LANES) {
        const vf r = load(legs->r + i), length = load(legs->length + i);
        const vf slack = load(legs->slack + i);
        const struct leg_axis x = leg_axis_of(load(legs->x + i), load(legs->ux + i), mask->width);
        const struct leg_axis y = leg_axis_of(load(legs->y + i), load(legs->uy + i), mask->height);
        store(legs->to_side + i, meet_face(&terrain, x, y, r, length, slack, true));
        store(legs->to_floor + i, meet_face(&terrain, y, x, r, length, slack, false));
    }
}
