/* One swept circle's time of impact, whatever its size and whatever it touches. It first touches
 * either a pixel's face, with its leading point on that axis, or a convex corner. Each is solved
 * from the origin, and the answer is the least. Sphere tracing, or a scan of the pixels in its way,
 * only decides which of them need solving. */
#include "cast.h"
#include "gap.h"
#include "query_one.h"
#include "window.h"

#define FIRST_SAMPLE (LANES > 1 ? 5.0f : 8.0f)
#define SAMPLE_SPACING 8.0f

/* How far a cast is clear by the gaps along its way, given that it is as far as `from`, where the
 * gap is at least `gap`.
 *
 * It looks up a vector of evenly spaced samples at once, where stepping by the clearance would wait
 * for each in turn. The disc of a sample's gap covers some of the way on either side of it, at the
 * circle's whole width. The way between two samples is clear if what they cover meets. */
static NOINLINE float KERNEL(clear_way)(const struct terrain *terrain, const struct cast *cast,
                                        float from, float gap)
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

/* As clear_way, by the pixels in the way. A circle that moves along an axis slides past all that is
 * not strictly within its own width. */
static NOINLINE float KERNEL(clear_band)(const struct cast *cast, float from)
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

/* Whether any pixel is solid in the 32 lines from `line` on, between two pixels beside them. */
INLINE bool lines_have_solid(const hm_mask *mask, int32_t line, int32_t mirror, int32_t from,
                             int32_t to, bool upright)
{
    const int32_t first = mirror ? ~(line + TILE - 1) : line;
    uint32_t solid = 0;
    if (upright) {
        for (int32_t y = min_int(from, to); y <= max_int(from, to); y++)
            solid |= mask_bits(mask, first, y);
        return solid;
    }
    const int32_t left = clamp_int(min_int(from, to), -1, mask->width);
    return has_solid(mask, left, clamp_int(first, -1, mask->height),
                     clamp_int(max_int(from, to), -1, mask->width),
                     clamp_int(first + TILE - 1, -1, mask->height));
}

/* Tries the faces across one axis that the leading point reaches between two distances. */
INLINE void meet_faces(struct cast *cast, bool upright, double from, double to)
{
    const struct cast_axis along = upright ? cast->x : cast->y,
                           beside = upright ? cast->y : cast->x;
    if (along.direction == 0)
        return;
    const struct faces_ahead faces = faces_ahead_of(cast, along);
    const int32_t mirror = mirror_bits(along);
    const double end = lesser(to, cast->distance);
    /* At the start, a face may already be within the margin. */
    int32_t line = whole_below(from > 0 ? faces.lead + from * faces.speed : faces.origin + cast->r);
    line += line < faces.origin;
    /* Beyond the mask's edges there is no face. */
    const int32_t side = upright ? cast->mask->width : cast->mask->height;
    line = max_int(line, -side & mirror);
    for (const bool in_bulk = fabs(beside.direction) < NEAR_AXIS; line <= (side & ~mirror);) {
        while (in_bulk && distance_to_face(&faces, line) <= end &&
               !lines_have_solid(
                   cast->mask, line, mirror, pixel_after(beside, distance_to_face(&faces, line)),
                   pixel_after(beside, distance_to_face(&faces, line + TILE - 1)), upright))
            line += TILE;
        for (const int32_t last = line + TILE; line < last; line++) {
            const double distance = distance_to_face(&faces, line);
            if (distance > end)
                return;
            const int32_t ahead = line ^ mirror, aside = pixel_after(beside, distance);
            if (mask_solid(cast->mask, upright ? ahead : aside, upright ? aside : ahead)) {
                cast->distance = distance;
                return;
            }
        }
    }
}

/* Lowers `distance` from cast_end to the answer. The first `clear` pixels are known to be free. */
static NOINLINE void KERNEL(cast_circle)(struct cast *cast, const struct terrain *terrain,
                                         double clear)
{
    /* Beside a wall, each stretch is twice the last. The nearer the way is to an axis, the longer
     * a stretch of it fits a narrow box. Without an index, it starts further from the wall. */
    const double slant = lesser(fabs(cast->x.direction), fabs(cast->y.direction));
    const double longest = (8 + 0.5 * cast->r) / greater(slant, 0x1p-6);
    const double first_stretch =
        slant < NEAR_AXIS ? 64 : (terrain->corners ? 6 : 8) + 0.25 * cast->r;
    double stretch = first_stretch;
    for (double from = clear; from < cast->distance;) {
        const double to = lesser((float)(from + stretch), cast->distance);
        meet_faces(cast, true, from, to);
        meet_faces(cast, false, from, to);
        KERNEL(meet_cast_corners)(cast, from, lesser(to, cast->distance));
        if (to >= cast->distance)
            break;
        from = KERNEL(clear_way)(terrain, cast, (float)to, 0);
        stretch = from > to + first_stretch ? first_stretch : lesser(2 * stretch, longest);
    }
    if (cast->distance < cast->shortest)
        cast->distance = 0;
}

/* The least and the greatest float that a caller's move may give on one axis. */
INLINE void landing_floats(struct cast_axis axis, float distance, float range[2])
{
    range[0] = (float)position(axis, distance * (1 - 0x1p-22));
    range[1] = (float)position(axis, distance * (1 + 0x1p-22));
}

/* A circle that grazed a corner may end within the margin of a face. Only the exact test, at each
 * float that the caller's move may give, can then say whether it is free. */
static NOINLINE bool KERNEL(may_land_in_wall)(const hm_index *index, const struct cast *cast)
{
    float xs[2], ys[2];
    landing_floats(cast->x, (float)cast->distance, xs);
    landing_floats(cast->y, (float)cast->distance, ys);
    for (int k = 0; k < 4; k++)
        if (KERNEL(circle_one)(cast->mask, index, xs[k & 1], ys[k >> 1], (float)cast->r))
            return true;
    return false;
}

/* Sets up a cast, with its end for its distance. */
INLINE void start_single_cast(struct cast *cast, const hm_plan *plan, const hm_mask *mask, float x,
                              float y, float r, float dx, float dy)
{
    start_cast(cast, mask, x, y, r, dx, dy);
    const vf end = cast_end(plan, mask, splat(x), splat(y), splat(r),
                            splat((float)cast->x.direction), splat((float)cast->y.direction));
    cast->distance = LANE(end, 0);
}

INLINE float finish_cast(const hm_plan *plan, const hm_index *index, struct cast *cast, float clear)
{
    const struct terrain terrain = terrain_of(cast->mask, index);
    const double end = cast->distance;
    if (cast->x.direction == 0 || cast->y.direction == 0)
        clear = KERNEL(clear_band)(cast, clear);
    if (clear < cast->distance)
        KERNEL(cast_circle)(cast, &terrain, clear);
    if (cast->first_graze < cast->distance && KERNEL(may_land_in_wall)(index, cast))
        return (float)cast->first_graze;
    return cast->distance < end ? (float)cast->distance : plan->cap;
}

void KERNEL(cast_row)(const struct query *query, size_t row, float clear)
{
    struct cast cast;
    start_single_cast(&cast, query->plan, query->mask, query->x[row], query->y[row], query->r[row],
                      query->dx[row], query->dy[row]);
    query->distance[row] = finish_cast(query->plan, query->index, &cast, clear);
}

float KERNEL(cast_one)(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                       float y, float r, float dx, float dy)
{
    if (r == 0)
        return KERNEL(cast_point)(plan, mask, index, x, y, dx, dy);
    struct cast cast;
    start_single_cast(&cast, plan, mask, x, y, r, dx, dy);
    const struct terrain terrain = terrain_of(mask, index);
    /* Beside a wall, a look-up would be too rough to show that the circle leaves it. Vectors find
     * the exact gap so quickly that it does not pay to try one first. */
    const float limit = 1.01f * r + 4;
    const bool is_open =
        LANES == 1 && mask_holds(mask, x, y) && is_in_the_open(mask, index, x, y, limit);
    const float gap =
        is_open ? limit : lesser_f(sqrtf(KERNEL(squared_gap_one)(mask, index, x, y, limit)), limit);
    if (gap < r)
        return 0;
    const float clear = KERNEL(clear_way)(&terrain, &cast, 0, gap);
    return clear < cast.distance ? finish_cast(plan, index, &cast, clear) : plan->cap;
}
