/* The convex corners that one swept circle meets, by ray-circle intersection. They are ranked in
 * floats for a slightly larger circle, and then solved in double in that order, until the next can
 * come no sooner. */
#include "cast.h"
#include "leg.h"
#include "window.h"

/* Whether the circle is clear of a face, which looks toward `side`, and does not move toward it. */
INLINE bool stays_off(struct cast_axis axis, int32_t line, int side, double r)
{
    return side * axis.direction >= 0 && side * (axis.origin - line) >= r;
}

INLINE void meet_corner(struct cast *cast, int32_t x, int32_t y, int side_x, int side_y)
{
    const struct corner_pass pass = pass_corner(cast, x, y);
    const double distance = distance_to_corner(&pass), along = pass.along, aside = pass.aside;
    if ((pass.half_chord <= 0) | (distance >= cast->distance))
        return;
    const bool slides_by =
        stays_off(cast->x, x, side_x, cast->r) || stays_off(cast->y, y, side_y, cast->r);
    if (along + sqrt(pass.half_chord) > 0 && (!slides_by || cast->r < UNDERFLOWING_RADIUS))
        cast->first_graze = lesser(cast->first_graze, greater(distance, 0));
    if (slides_by)
        return;
    /* A circle that starts within a corner's margin may leave it, or skim past its outer side. */
    const bool skims = fabs(aside) >= cast->r &&
                       side_x * (along * cast->x.direction - (x - cast->x.origin)) >= 0 &&
                       side_y * (along * cast->y.direction - (y - cast->y.origin)) >= 0;
    if (along > 0 && (distance > 0 || !skims)) {
        cast->distance = greater(distance, 0);
    } else {
        /* A short move rounds by far less than the margin. */
        const double radius = cast->r + 0.4 * (cast->padded - cast->r);
        const double half_chord = radius * radius - aside * aside;
        cast->shortest = greater(cast->shortest, half_chord > 0 ? along + sqrt(half_chord) : 0);
    }
}

/* Two solid pixels that touch only here make two corners. */
static NOINLINE void KERNEL(meet_corners_at)(struct cast *cast, int32_t x, int32_t y)
{
    const uint32_t above = mask_bits(cast->mask, x - 1, y - 1),
                   below = mask_bits(cast->mask, x - 1, y);
    for (uint32_t solid = (above & 3) | (below & 3) << 2; solid; solid &= solid - 1) {
        const int pixel = zeros_below(solid);
        meet_corner(cast, x, y, 1 - 2 * (pixel & 1), 1 - (pixel & 2));
    }
}

/* A stretch of a cast in floats, measured from the corner of the pixel in which it starts. */
struct stretch {
    double from;
    int32_t column, row;
    float x, y, ux, uy, radius, length;
};

/* Corners that the larger circle meets, and how far along the stretch it does. */
struct near_corners {
    LIST(float, distance);
    LIST(int32_t, x);
    LIST(int32_t, y);
};

INLINE void meet_soonest_first(struct cast *cast, const struct stretch *stretch,
                               struct near_corners *corners, size_t count, vf soonest)
{
    store(corners->distance + count, splat(INFINITY));
    while (any(less(soonest, splat((float)(cast->distance - stretch->from))))) {
        const vf least = splat(least_lane(soonest));
        soonest = splat(INFINITY);
        for (size_t i = 0; i < count; i += LANES) {
            const vf distance = load(corners->distance + i);
            for (unsigned lanes = lane_bits(equal(distance, least)); lanes; lanes &= lanes - 1) {
                const size_t k = i + (size_t)zeros_below(lanes);
                KERNEL(meet_corners_at)(cast, corners->x[k], corners->y[k]);
            }
            soonest = min_f(soonest, pick(less(least, distance), distance, splat(INFINITY)));
        }
    }
}

/* Tries the corners of a vector of grid lines, whose bit 0 is at `left`. */
INLINE size_t list_near_corners(struct cast *cast, const struct stretch *stretch, vu bits,
                                int32_t left, vi y, struct near_corners *corners, size_t count,
                                vf *soonest)
{
    const vf dy = to_float(y - stretch->row) - stretch->y;
    for (; any_bit(bits); bits &= bits - 1) {
        const vi x = trailing_zeros(bits) + left;
        const vf dx = to_float(x - stretch->column) - stretch->x;
        const vf along = dx * stretch->ux + dy * stretch->uy;
        const vf squared =
            squared_half_chord(splat(stretch->radius), dx * stretch->uy - dy * stretch->ux);
        const vf half_chord = sqrt_f(abs_f(squared)), distance = along - half_chord;
        const vmask meets = without(both(less(splat(0), min_f(squared, along + half_chord)),
                                         less(distance, splat(stretch->length))),
                                    is_zero((vi)bits));
        append(corners->distance + count, meets, distance);
        append_i(corners->x + count, meets, x);
        append_i(corners->y + count, meets, y);
        count += count_lanes(meets);
        *soonest = min_f(*soonest, pick(meets, distance, splat(INFINITY)));
        if (RARELY(count >= BATCH - LANES)) {
            meet_soonest_first(cast, stretch, corners, count, *soonest);
            *soonest = splat(INFINITY);
            count = 0;
        }
    }
    return count;
}

void KERNEL(meet_cast_corners)(struct cast *cast, double from, double to)
{
    const hm_mask *mask = cast->mask;
    const double x0 = position(cast->x, from), x1 = position(cast->x, to);
    const double y0 = position(cast->y, from), y1 = position(cast->y, to);
    const double radius = cast->padded + CAST_MARGIN * (to + 2 * cast->padded) +
                          0x1p-20 * (cast->padded + to - from + 1);
    const int32_t column = whole_below(x0), row = whole_below(y0);
    const struct stretch stretch = {from,
                                    column,
                                    row,
                                    (float)(x0 - column),
                                    (float)(y0 - row),
                                    (float)cast->x.direction,
                                    (float)cast->y.direction,
                                    (float)radius,
                                    (float)(to - from)};
    const int32_t right = min_int(whole_below(greater(x0, x1) + radius), mask->width) + 1;
    const int32_t top = max_int(whole_below(lesser(y0, y1) - radius) + 1, 0);
    const int32_t bottom = min_int(whole_below(greater(y0, y1) + radius), mask->height) + 1;
    struct near_corners corners;
    size_t count = 0;
    vf soonest = splat(INFINITY);
    for (int32_t left = max_int(whole_below(lesser(x0, x1) - radius), -1); left + 1 < right;
         left += TILE - 1) {
        const struct window window = window_at(mask, left);
        const uint32_t columns = first_columns(right - left);
        for (int32_t y = top; y < bottom; y += LANES) {
            const vi bits = pick_i(first_lanes((size_t)(bottom - y)),
                                   (vi)(convex_corners(window, y) & columns), splat_i(0));
            count = list_near_corners(cast, &stretch, (vu)bits, left, lane_numbers() + y, &corners,
                                      count, &soonest);
        }
    }
    meet_soonest_first(cast, &stretch, &corners, count, soonest);
}
