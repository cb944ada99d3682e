/* What a circle meets first on a short leg: a pixel's face, with its leading point on that axis, or
 * a convex corner. Faces are found with a body in each lane, and corners with a row in each. */
#include "move.h"
#include "window.h"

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
 * if it does not. A point that is up to `slack` inside one is stopped at once. */
INLINE vf meet_face(const struct terrain *terrain, struct leg_axis along, struct leg_axis beside,
                    vf r, vf length, vf slack, bool upright)
{
    const vmask back = less(along.direction, splat(0));
    const vi step = pick_i(back, splat_i(-1), splat_i(1));
    const vf edge = pick(back, along.within, 1.0f - along.within), speed = abs_f(along.direction);
    const vf travel = length * speed, pace = 1.0f / max_f(speed, splat(0x1p-100f));
    /* These count the pixels between the centre's and the one ahead. Beyond the mask's border there
     * is no face. */
    const vi to_mask = pick_i(back, along.pixel - along.pixels - 1, ~along.pixel);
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
        const vmask solid =
            both(open, is_solid(terrain, upright ? onto_border(terrain, ahead, aside)
                                                 : onto_border(terrain, aside, ahead)));
        distance = pick(solid, there, distance);
        open = without(open, solid);
    }
}

INLINE void meet_leg_faces(const struct terrain *terrain, struct legs *legs, size_t i)
{
    const vf x = load(legs->x + i), y = load(legs->y + i), r = load(legs->r + i);
    const vf length = load(legs->length + i), slack = 2.0f * rounding_slack(x, y, r);
    const struct leg_axis across = leg_axis_of(x, load(legs->ux + i), terrain->width);
    const struct leg_axis down = leg_axis_of(y, load(legs->uy + i), terrain->height);
    const vf to_side = meet_face(terrain, across, down, r, length, slack, true);
    const vf to_floor = meet_face(terrain, down, across, r, length, slack, false);
    const vmask side_first = less(to_side, to_floor);
    const vf direction = pick(side_first, across.direction, down.direction);
    const vf normal = pick(less(direction, splat(0)), splat(1), splat(-1));
    store(legs->distance + i, min_f(to_side, to_floor));
    store(legs->nx + i, pick(side_first, normal, splat(0)));
    store(legs->ny + i, pick(side_first, splat(0), normal));
}

/* Where each leg's corners are sought, and the first that it meets. */
struct leg_corners {
    LIST(float, radius);
    LIST(float,
         range); /* from the start, of any corner that this leg or a slide from it can meet */
    LIST(int32_t, left);
    LIST(int32_t, top);
    LIST(int32_t, right);
    LIST(int32_t, bottom);
    LIST(float, distance);
    LIST(float, aside); /* how far the corner is from the leg's line */
};

INLINE void bound_corners(const hm_mask *mask, const struct legs *legs, struct leg_corners *corners,
                          size_t i)
{
    const vf x = load(legs->x + i), y = load(legs->y + i), r = load(legs->r + i),
             length = load(legs->length + i);
    /* Rounding must not let a slanted leg slip between a corner and the face beside it. A leg along
     * an axis is exact, and unpadded it fits a gap of just its own width. */
    const vmask along_axis =
        equal(min_f(abs_f(load(legs->ux + i)), abs_f(load(legs->uy + i))), splat(0));
    const vf radius = pick(along_axis, r, r + (r + length + 1.0f) * 0x1p-22f);
    const vf range = r + length + CONTACT_SLACK + 4.0f * rounding_slack(x, y, r + length);
    store(corners->radius + i, radius);
    store(corners->range + i, range);
    store_i(corners->left + i, max_i(floor_i(x - range) + 1, splat_i(0)));
    store_i(corners->top + i, max_i(floor_i(y - range) + 1, splat_i(0)));
    store_i(corners->right + i, min_i(floor_i(x + range), splat_i(mask->width)) + 1);
    store_i(corners->bottom + i, min_i(floor_i(y + range), splat_i(mask->height)) + 1);
    store(corners->distance + i, splat(INFINITY));
    store(corners->aside + i, splat(0));
}

/* Grid lines of a window that have convex corners. */
struct corner_lines {
    LIST(int32_t, y);
    LIST(uint32_t, bits);
};

/* The first corner so far in each lane. Ties go to the lesser `aside`, whatever the lane. */
struct first_corner {
    vf distance, aside;
    vmask in_range;
};

INLINE void meet_corner_lines(const struct legs *legs, const struct leg_corners *corners, int32_t i,
                              const struct corner_lines *lines, size_t count, int32_t left,
                              struct first_corner *first)
{
    const float ux = legs->ux[i], uy = legs->uy[i], radius = corners->radius[i];
    const vf range = splat(corners->range[i] * corners->range[i]);
    for (size_t k = 0; k < count; k += LANES) {
        const vf dy = to_float(load_i(lines->y + k)) - legs->y[i];
        vu bits = (vu)load_i(lines->bits + k);
        do {
            const vf dx = to_float(trailing_zeros(bits) + left) - legs->x[i];
            const vmask in_range = without(less(dx * dx + dy * dy, range), is_zero((vi)bits));
            const vf along = dx * ux + dy * uy, aside = dx * uy - dy * ux;
            const vf half_chord = (radius - aside) * (radius + aside);
            const vf distance = along - sqrt_f(abs_f(half_chord));
            const vmask meets = both(in_range, less(splat(0), min_f(along, half_chord)));
            const vmask sooner = both(
                meets, either(less(distance, first->distance),
                              both(equal(distance, first->distance), less(aside, first->aside))));
            first->distance = pick(sooner, distance, first->distance);
            first->aside = pick(sooner, aside, first->aside);
            first->in_range = either(first->in_range, in_range);
            bits &= bits - 1;
        } while (any_bit(bits));
    }
}

INLINE void meet_leg_corners(const hm_mask *mask, struct legs *legs, struct leg_corners *corners,
                             int32_t i)
{
    const int32_t right = corners->right[i], bottom = corners->bottom[i];
    struct first_corner first = {splat(INFINITY), splat(0), first_lanes(0)};
    struct corner_lines lines;
    /* Bit k stands for the corner at the top left of column k. That needs the column before it too,
     * so a window has 31 of them. */
    for (int32_t left = corners->left[i] - 1; left + 1 < right; left += TILE - 1) {
        const struct window window = window_at(mask, left);
        const uint32_t columns = first_columns(right - left) & ~1u;
        for (int32_t y = corners->top[i]; y < bottom;) {
            size_t count = 0;
            for (const int32_t end = min_int(y + BATCH, bottom); y < end; y += LANES) {
                const vu own = window_rows(window, y), above = window_rows(window, y - 1);
                const vi bits = (vi)(((own | above << 1) ^ (above | own << 1)) & columns);
                const vmask found = without(first_lanes(LANES), is_zero(bits));
                append_i(lines.bits + count, found, bits);
                append_i(lines.y + count, found, lane_numbers() + y);
                count += count_lanes(found);
            }
            store_i(lines.bits + count, splat_i(0));
            store_i(lines.y + count, splat_i(0));
            meet_corner_lines(legs, corners, i, &lines, count, left, &first);
        }
    }
    const float distance = least_lane(first.distance);
    corners->distance[i] = distance;
    corners->aside[i] =
        least_lane(pick(equal(first.distance, splat(distance)), first.aside, splat(INFINITY)));
    legs->has_corners[i] = any(first.in_range);
}

/* Replaces the contact with a face where a corner comes sooner. */
INLINE void take_corner_contacts(struct legs *legs, const struct leg_corners *corners, size_t i)
{
    const vf distance = max_f(load(corners->distance + i), splat(0)),
             radius = load(corners->radius + i);
    const vmask sooner = less(distance, min_f(load(legs->distance + i), load(legs->length + i)));
    const vf ux = load(legs->ux + i), uy = load(legs->uy + i), aside = load(corners->aside + i);
    const vf ahead = sqrt_f(abs_f((radius - aside) * (radius + aside)));
    store(legs->distance + i, pick(sooner, distance, load(legs->distance + i)));
    store(legs->nx + i, pick(sooner, -(ahead * ux + aside * uy) / radius, load(legs->nx + i)));
    store(legs->ny + i, pick(sooner, (aside * ux - ahead * uy) / radius, load(legs->ny + i)));
}

void KERNEL(find_contacts)(const hm_mask *shared, struct legs *legs, size_t count)
{
    /* A copy, which no store to the lists can alias. */
    const hm_mask mask = *shared;
    const struct terrain terrain = terrain_of(shared, NULL);
    struct leg_corners corners;
    LIST(int32_t, open);
    size_t open_count = 0;
    for (size_t i = 0; i < count; i += LANES) {
        meet_leg_faces(&terrain, legs, i);
        bound_corners(&mask, legs, &corners, i);
        const vmask moves = both(first_lanes(count - i), less(splat(0), load(legs->length + i)));
        open_count =
            list_lanes(open, open_count, without(moves, is_zero(load_i(legs->has_corners + i))), i);
    }
    for (size_t k = 0; k < open_count; k++)
        meet_leg_corners(&mask, legs, &corners, open[k]);
    for (size_t i = 0; i < count; i += LANES)
        take_corner_contacts(legs, &corners, i);
}
