/* Lower bounds on how far one cast goes, by sphere tracing or by a scan of the pixels in its way.
 */
#include "cast.h"
#include "window.h"

#define FIRST_SAMPLE (LANES > 1 ? 5.0f : 8.0f)
#define SAMPLE_SPACING 8.0f

/* Looks up a vector of evenly spaced samples at once, where stepping by the clearance would wait
 * for each in turn. The disc of a sample's gap covers some of the way on either side of it, at the
 * circle's whole width. The way between two samples is clear if what they cover meets. */
float KERNEL(clear_way)(const struct terrain *terrain, const struct cast *cast, float from,
                        float gap)
{
    const vf x = splat((float)cast->x.origin), y = splat((float)cast->y.origin);
    const float ux = (float)cast->x.direction, uy = (float)cast->y.direction;
    const float end = (float)cast->distance;
    const vf r = padded_radius(x, y, splat((float)cast->r), splat(end + LANES * SAMPLE_SPACING));
    /* A circle that starts within its margin of a wall must be solved from there. */
    if (from == 0 && gap <= LANE(r, 0))
        return 0;
    vf covered = from + sqrt_f(max_f(gap * gap - r * r, splat(0)));
    while (from < end) {
        /* How far it is clear, by how many samples are. */
        float reached[1 + LANES];
        reached[0] = from + greater_f(gap - LANE(r, 0), 0);
        const vf gone =
            min_f(from + (FIRST_SAMPLE + SAMPLE_SPACING * to_float(lane_numbers())), splat(end));
        const vf at_x = x + gone * ux, at_y = y + gone * uy;
        const vi known = gather(clearance_table(terrain), circle_offset(terrain, at_x, at_y));
        const vf clearance = clearance_around(terrain, at_x, at_y, r, known);
        const vf half = sqrt_f(max_f((clearance - r) * (clearance + r), splat(0)));
        const vf before = pick(first_lanes(1), covered,
                               from_bits(permute(as_bits(gone + half), lane_numbers() - 1)));
        const int clear_samples =
            zeros_below(~lane_bits(both(less(r, clearance), less(gone - half, before))));
        store(reached + 1, gone + (clearance - r));
        from = reached[clear_samples];
        if (clear_samples < LANES)
            break;
        gap = 0;
        covered = splat(LANE(gone + half, LANES - 1));
    }
    return from;
}

/* The first of the pixels, from `ahead` to `last` along a mirrored axis, at which a band has a
 * solid one, or some way short of that. The band's pixels lie within the border. */
INLINE int32_t band_ends_at(const hm_mask *mask, int32_t ahead, int32_t last, int32_t mirror,
                            int32_t low, int32_t high, bool level)
{
    const int32_t pixels = level ? mask->width : mask->height;
    for (; ahead <= last; ahead += TILE) {
        const int32_t a = clamp_int(ahead ^ mirror, -1, pixels);
        const int32_t b = clamp_int(min_int(ahead + TILE - 1, last) ^ mirror, -1, pixels);
        if (level ? has_solid(mask, min_int(a, b), low, max_int(a, b), high)
                  : has_solid(mask, low, min_int(a, b), high, max_int(a, b)))
            break;
    }
    return ahead;
}

/* A circle that moves along an axis slides past all that is not strictly within its own width. */
float KERNEL(clear_band)(const struct cast *cast, float from)
{
    const bool level = cast->y.direction == 0;
    const struct cast_axis along = level ? cast->x : cast->y;
    const double beside = level ? cast->y.origin : cast->x.origin, r = cast->r;
    if (r < UNDERFLOWING_RADIUS || cast->padded - r > 0.25 ||
        cast->distance * cast->distance <= squared_escape(cast))
        return from;
    /* These two corrections round in the same way as cast_corners.c's stays_off. */
    int32_t low = whole_below(beside - r), high = whole_below(beside + r);
    low -= beside - low < r;
    high -= high - beside >= r;
    const int32_t pixels = level ? cast->mask->height : cast->mask->width;
    const double origin = along.origin * forward_sign(along), lead = origin + r + 1;
    const int32_t last = whole_below(lead + cast->distance);
    const int32_t end =
        band_ends_at(cast->mask, whole_below(origin + from), last, mirror_bits(along),
                     clamp_int(low, -1, pixels), clamp_int(high, -1, pixels), level);
    return (float)greater(from, end - lead);
}
