/* The convex corners that legs meet, by ray-circle intersection. One pass lists the grid lines that
 * have corners near each leg, with a line of the mask in each lane. The next solves those, with the
 * lines of many legs in one vector, so that no lane is spent on empty space. */
#include "leg.h"
#include "window.h"

/* How far past a face corners are still sought, for a caller that solves both more precisely. */
#define PAST_FACE 0.125f

/* The corners that a leg may meet have x from `left` + 1 and y from `top`, short of the others. */
struct corner_boxes {
    LIST(int32_t, left);
    LIST(int32_t, top);
    LIST(int32_t, right);
    LIST(int32_t, bottom);
};

/* Boxes differ in height. Always reading this many vectors of lines costs less than a mispredicted
 * loop. */
#define VECTORS_AT_ONCE (LANES > 8 ? 2 : LANES == 8 ? 3 : LANES > 1 ? 2 : 1)

/* The convex_corners of windows' lines, in order of their legs. */
struct corner_lines {
    LIST(int32_t, leg);
    LIST(uint32_t, place); /* 2^16 x the line's y + the x of bit 1 */
    LIST(uint32_t, bits);
};

/* Each leg's first two corners so far. A corner is packed as the bits of its distance, above those
 * of its `aside`. So the sooner corner is the lesser number, and ties do not depend on the order of
 * the search. */
struct first_corners {
    LIST(float, radius);
    LIST(uint64_t, first);
    LIST(uint64_t, second);
};

#define NO_CORNER ((uint64_t)0x7f800000 << 32) /* an infinite distance */

struct met_corners {
    LIST(int32_t, leg);
    LIST(uint32_t, distance);
    LIST(uint32_t, aside);
};

/* On one axis, the box around the half of a circle that faces forward, all along its leg. */
INLINE void bound_axis(vf start, vf along, vf beside, vf length, vf radius, int32_t pixels,
                       vi *first, vi *end)
{
    const vmask back = less(along, splat(0));
    const vf slack = CONTACT_SLACK + rounding_slack(start, length, radius);
    const vf ahead = length * abs_f(along) + radius + slack,
             behind = radius * abs_f(beside) + slack;
    *first = max_i(floor_i(start - pick(back, ahead, behind)) + 1, splat_i(0));
    *end = min_i(floor_i(start + pick(back, behind, ahead)), splat_i(pixels)) + 1;
}

/* Returns the legs that have somewhere to look. */
INLINE vmask bound_corners(const hm_mask *mask, const struct legs *legs, vf length,
                           struct corner_boxes *boxes, size_t i)
{
    const vf ux = load(legs->ux + i), uy = load(legs->uy + i), radius = corner_radius(legs, i);
    vi left, top, right, bottom;
    bound_axis(load(legs->x + i), ux, uy, length, radius, mask->width, &left, &right);
    bound_axis(load(legs->y + i), uy, ux, length, radius, mask->height, &top, &bottom);
    store_i(boxes->left + i, left - 1);
    store_i(boxes->top + i, top);
    store_i(boxes->right + i, right);
    store_i(boxes->bottom + i, bottom);
    return both(less(splat(0), length), both(less_i(left, right), less_i(top, bottom)));
}

INLINE void rank_corners(const struct met_corners *met, size_t count, struct first_corners *corners)
{
    for (size_t k = 0; k < count; k++) {
        const int32_t leg = met->leg[k];
        const uint64_t corner = (uint64_t)met->distance[k] << 32 | met->aside[k];
        const uint64_t first = corners->first[leg], second = corners->second[leg];
        const uint64_t later = corner < first ? first : corner;
        corners->first[leg] = corner ^ first ^ later;
        corners->second[leg] = later < second ? later : second;
    }
}

/* A leg in each lane, as corners meet it. */
struct corner_way {
    vf x, y, ux, uy, radius, length;
};

struct corner_hits {
    vmask meets;
    vf distance, aside;
};

/* Tries the first corner of each grid line `y`, whose bit 0 is at `left`. */
INLINE struct corner_hits meet_first_bits(const struct corner_way *way, vu bits, vi left, vi y)
{
    const vf dx = to_float(trailing_zeros(bits) + left) - way->x, dy = to_float(y) - way->y;
    const vf along = dx * way->ux + dy * way->uy, aside = dx * way->uy - dy * way->ux;
    const vf half_chord = squared_half_chord(way->radius, aside);
    const vf distance = max_f(along - sqrt_f(abs_f(half_chord)), splat(0));
    const vmask meets = both(less(splat(0), min_f(along, half_chord)), less(distance, way->length));
    return (struct corner_hits){without(meets, is_zero((vi)bits)), distance, aside};
}

INLINE vf for_lines(const float *column, int32_t first_leg, vi legs_on)
{
    return from_bits(permute(load_i(column + first_leg), legs_on));
}

static NOINLINE void KERNEL(meet_corner_lines)(const struct legs *legs, struct corner_lines *lines,
                                               size_t count, struct first_corners *corners)
{
    struct met_corners met;
    size_t met_count = 0;
    store_i(lines->leg + count, splat_i(INT32_MAX));
    store_i(lines->place + count, splat_i(0));
    store_i(lines->bits + count, splat_i(0));
    for (size_t k = 0; k < count;) {
        /* A vector takes the lines whose legs lie within one vector of the legs' columns. */
        const int32_t first = lines->leg[k];
        const vi leg = load_i(lines->leg + k), on = leg - first;
        const vmask taken = less_i(on, splat_i(LANES));
        const vu place = (vu)load_i(lines->place + k);
        vu bits = (vu)pick_i(taken, load_i(lines->bits + k), splat_i(0));
        k += count_lanes(taken);

        const struct corner_way way = {
            for_lines(legs->x, first, on),         for_lines(legs->y, first, on),
            for_lines(legs->ux, first, on),        for_lines(legs->uy, first, on),
            for_lines(corners->radius, first, on), for_lines(legs->clear_of_others, first, on)};
        do {
            const struct corner_hits hits =
                meet_first_bits(&way, bits, (vi)(place & 0xffff) - 1, (vi)(place >> 16));
            append_i(met.leg + met_count, hits.meets, leg);
            append_i(met.distance + met_count, hits.meets, as_bits(hits.distance));
            append_i(met.aside + met_count, hits.meets, as_bits(hits.aside));
            met_count += count_lanes(hits.meets);
            if (met_count >= BATCH) {
                rank_corners(&met, met_count, corners);
                met_count = 0;
            }
            bits &= bits - 1;
        } while (any_bit(bits));
    }
    rank_corners(&met, met_count, corners);
}

/* The corners in a leg's box, on a vector of lines that starts `down` from (left, top). */
INLINE vi corners_in_box(const hm_mask *mask, const struct corner_boxes *boxes, int32_t leg,
                         int32_t left, int32_t top, int32_t down)
{
    const struct window window = window_within(mask, left);
    const vu bits = convex_corners(window, top + down) & first_columns(boxes->right[leg] - left);
    return pick_i(less_i(lane_numbers() + down, splat_i(boxes->bottom[leg] - top)), (vi)bits,
                  splat_i(0));
}

/* Lists those lines that have corners, of VECTORS_AT_ONCE from (left, top) down. Returns the new
 * count. */
INLINE size_t list_corner_lines(const hm_mask *mask, const struct corner_boxes *boxes, int32_t leg,
                                int32_t left, int32_t top, struct corner_lines *lines, size_t count)
{
    /* Most of a wide box is empty, so there a branch is predicted well enough to pay. */
    const bool is_wide = boxes->right[leg] - boxes->left[leg] > TILE;
    const vu place = ((vu)(lane_numbers() + top) << 16) + (uint32_t)(left + 1);
    UNROLL(4)
    for (int32_t k = 0; k < VECTORS_AT_ONCE * LANES; k += LANES) {
        const vi bits = corners_in_box(mask, boxes, leg, left, top, k);
        const vmask found = without(first_lanes(LANES), is_zero(bits));
        if (is_wide && !any(found))
            continue;
        store_i(lines->leg + count, splat_i(leg));
        append_i(lines->place + count, found, (vi)(place + ((uint32_t)k << 16)));
        append_i(lines->bits + count, found, bits);
        count += count_lanes(found);
    }
    return count;
}

INLINE void meet_boxes(const hm_mask *mask, const struct legs *legs,
                       const struct corner_boxes *boxes, const int32_t *open, size_t open_count,
                       struct first_corners *corners)
{
    struct corner_lines lines;
    size_t count = 0;
    for (size_t k = 0; k < open_count; k++) {
        const int32_t leg = open[k];
        int32_t left = boxes->left[leg];
        do {
            int32_t top = boxes->top[leg];
            do {
                count = list_corner_lines(mask, boxes, leg, left, top, &lines, count);
                if (RARELY(count > BATCH - VECTORS_AT_ONCE * LANES)) {
                    KERNEL(meet_corner_lines)(legs, &lines, count, corners);
                    count = 0;
                }
                top += VECTORS_AT_ONCE * LANES;
            } while (top < boxes->bottom[leg]);
            left += TILE - 1;
        } while (left + 1 < boxes->right[leg]);
    }
    KERNEL(meet_corner_lines)(legs, &lines, count, corners);
}

void KERNEL(meet_leg_corners)(const hm_mask *mask, struct legs *legs, size_t count)
{
    /* A copy, which no store to the lists can alias. */
    const hm_mask copy = *mask;
    struct corner_boxes boxes;
    struct first_corners corners;
    LIST(int32_t, open);
    size_t open_count = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const vf to_face = min_f(load(legs->to_side + i), load(legs->to_floor + i));
        const vf length = min_f(load(legs->length + i), to_face + PAST_FACE);
        open_count = list_lanes(open, open_count, bound_corners(&copy, legs, length, &boxes, i), i);
        store(legs->clear_of_others + i, length);
        store(corners.radius + i, corner_radius(legs, i));
        for (size_t k = i; k < i + LANES; k++)
            corners.first[k] = corners.second[k] = NO_CORNER;
    }

    meet_boxes(&copy, legs, &boxes, open, open_count, &corners);

    for (size_t i = 0; i < count; i += LANES) {
        int32_t distance[LANES], aside[LANES], second[LANES];
        for (size_t k = 0; k < LANES; k++) {
            distance[k] = (int32_t)(corners.first[i + k] >> 32);
            aside[k] = (int32_t)corners.first[i + k];
            second[k] = (int32_t)(corners.second[i + k] >> 32);
        }
        store_i(legs->to_corner + i, load_i(distance));
        store_i(legs->aside + i, load_i(aside));
        store(legs->clear_of_others + i,
              min_f(load(legs->clear_of_others + i), from_bits(load_i(second))));
    }
}

/* Keeps each lane's first corner, in the order of struct first_corners. */
INLINE void keep_sooner(struct corner_hits *first, struct corner_hits hits)
{
    const vmask wins_tie =
        less_i(as_bits(hits.aside) ^ INT32_MIN, as_bits(first->aside) ^ INT32_MIN);
    const vmask sooner =
        both(hits.meets, either(less(hits.distance, first->distance),
                                both(equal(hits.distance, first->distance), wins_tie)));
    first->distance = pick(sooner, hits.distance, first->distance);
    first->aside = pick(sooner, hits.aside, first->aside);
}

void KERNEL(meet_lone_leg_corners)(const hm_mask *mask, struct legs *legs)
{
    struct corner_boxes box;
    const bool is_open = any(bound_corners(mask, legs, load(legs->length), &box, 0));
    const struct corner_way way = {load(legs->x),  load(legs->y),          load(legs->ux),
                                   load(legs->uy), corner_radius(legs, 0), load(legs->length)};
    struct corner_hits first = {.distance = splat(INFINITY)};
    for (int32_t left = box.left[0]; is_open && left + 1 < box.right[0]; left += TILE - 1) {
        for (int32_t top = box.top[0]; top < box.bottom[0]; top += LANES) {
            vu bits = (vu)corners_in_box(mask, &box, 0, left, top, 0);
            for (; any_bit(bits); bits &= bits - 1)
                keep_sooner(&first,
                            meet_first_bits(&way, bits, splat_i(left), lane_numbers() + top));
        }
    }
    const vf distance = splat(least_lane(first.distance));
    uint32_t aside = UINT32_MAX;
    const vmask soonest = both(equal(first.distance, distance), less(distance, splat(INFINITY)));
    for (unsigned lanes = lane_bits(soonest); lanes; lanes &= lanes - 1) {
        const uint32_t own = float_rank(LANE(first.aside, zeros_below(lanes)));
        aside = own < aside ? own : aside;
    }
    store(legs->to_corner, distance);
    store_i(legs->aside, splat_i((int32_t)aside));
}
