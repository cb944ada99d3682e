/* How far a circle can move before it hits.
 *
 * The circle first touches either a pixel's face, with its leading point on that axis, or a convex
 * corner. Each is solved in double, from the origin, and the answer is the least; clearance only
 * decides which of them need solving. The radius is taken to grow by MARGIN x (position + radius +
 * distance gone), which leaves the room that the caller's rounding of the move may need.
 */
#include "plan.h"
#include "rows.h"
#include "terrain.h"

/* In float roundings of 2^-24: the move and the test after it can lose 10, and 16 are allowed. */
#define MARGIN (11 * 0x1p-24)
/* Below this, squares of floats underflow, so the margin shrinks no further. */
#define SMALLEST_SCALE 0x1p-40

#define APPROACH_ROUNDS 12

struct axis {
    double origin, direction; /* the direction's two parts make a unit vector */
};

struct cast {
    const hm_mask *mask;
    struct axis x, y;
    double r;
    double padded; /* the radius with its margin at the start */
    double distance;
    double
        shortest; /* a move of less than this may round into a corner that the circle is leaving */
};

INLINE double position(struct axis axis, double distance)
{
    return axis.origin + distance * axis.direction;
}

INLINE int32_t whole_below(double v)
{
    int32_t whole = (int32_t)v;
    return whole - (v < whole);
}

INLINE double lesser(double a, double b)
{
    return a < b ? a : b;
}

INLINE double greater(double a, double b)
{
    return a > b ? a : b;
}

/* Tries the faces across `along` that the leading point reaches between two distances. */
INLINE void meet_faces(struct cast *cast, struct axis along, struct axis beside, bool upright,
                       double from, double to)
{
    if (along.direction == 0)
        return;
    const bool mirrored = along.direction < 0;
    const double origin = mirrored ? -along.origin : along.origin;
    const double speed = fabs(along.direction) + MARGIN, pace = 1 / speed;
    const double lead = origin + cast->padded;
    /* At the start, a face may already be within the margin. */
    int32_t line = whole_below(from > 0 ? lead + from * speed : origin + cast->r);
    for (line += line < origin;; line++) {
        double distance = greater((line - lead) * pace, 0);
        if (distance > to || distance >= cast->distance)
            return;
        int32_t ahead = mirrored ? ~line : line, aside = whole_below(position(beside, distance));
        if (mask_solid(cast->mask, upright ? ahead : aside, upright ? aside : ahead))
            cast->distance = distance;
    }
}

/* Whether the circle is clear of a face, which looks toward `side`, and does not move toward it. */
INLINE bool stays_off(struct axis axis, int32_t line, int side, double r)
{
    return side * axis.direction >= 0 && side * (axis.origin - line) >= r;
}

INLINE void meet_corner(struct cast *cast, int32_t x, int32_t y, int side_x, int side_y)
{
    double dx = x - cast->x.origin, dy = y - cast->y.origin;
    double along = dx * cast->x.direction + dy * cast->y.direction;
    double aside = dx * cast->y.direction - dy * cast->x.direction;
    /* The radius differs by MARGIN^2 between here, abreast of the corner, and the contact. */
    double radius = cast->padded + MARGIN * along, half_chord = radius * radius - aside * aside;
    if (half_chord <= 0 || stays_off(cast->x, x, side_x, cast->r) ||
        stays_off(cast->y, y, side_y, cast->r))
        return;
    if (along > 0) {
        double distance = along - sqrt(half_chord) + MARGIN * radius;
        cast->distance = lesser(cast->distance, greater(distance, 0));
    } else {
        /* A short move rounds by far less than the margin. */
        radius = cast->r + 0.4 * (cast->padded - cast->r);
        half_chord = radius * radius - aside * aside;
        cast->shortest = greater(cast->shortest, half_chord > 0 ? along + sqrt(half_chord) : 0);
    }
}

/* Tries the convex corners on one grid line's stretch of a strip. Bit i stands for the corner at
 * the top left of the strip's column i, and the words hold the four pixels around it. */
INLINE void meet_corners_in(struct cast *cast, int32_t strip, int32_t y, uint32_t corners,
                            uint32_t above_left, uint32_t above, uint32_t left, uint32_t own)
{
    for (; corners; corners &= corners - 1) {
        int bit = __builtin_ctz(corners);
        int32_t x = strip * TILE + bit;
        /* Two solid pixels that touch only here make two corners. */
        if ((above_left | above) >> bit & 1)
            meet_corner(cast, x, y, above >> bit & 1 ? -1 : 1, 1);
        if ((left | own) >> bit & 1)
            meet_corner(cast, x, y, own >> bit & 1 ? -1 : 1, -1);
    }
}

/* Tries the convex corners that the circle passes between two distances. */
INLINE void meet_corners(struct cast *cast, double from, double to, double radius)
{
    const hm_mask *mask = cast->mask;
    double x0 = position(cast->x, from), x1 = position(cast->x, to);
    double y0 = position(cast->y, from), y1 = position(cast->y, to);
    int32_t left = max_int(whole_below(lesser(x0, x1) - radius) + 1, 0);
    int32_t right = min_int(whole_below(greater(x0, x1) + radius), mask->width) + 1;
    int32_t top = max_int(whole_below(lesser(y0, y1) - radius) + 1, 0);
    int32_t bottom = min_int(whole_below(greater(y0, y1) + radius), mask->height) + 1;
    for (int32_t strip = left / TILE; strip * TILE < right; strip++) {
        const uint32_t *rows = mask_strip(mask, strip), *before = mask_strip(mask, strip - 1);
        const uint32_t columns = strip_columns(strip, left, right);
        for (int32_t y = top; y < bottom; y += LANES) {
            vu own = (vu)load_i(rows + y), above = (vu)load_i(rows + y - 1);
            vu beside = funnel((vu)load_i(before + y), own, 31);
            vu diagonal = funnel((vu)load_i(before + y - 1), above, 31);
            vu corners = ((own | diagonal) ^ (above | beside)) & columns;
            vmask lines = without(first_lanes((size_t)(bottom - y)), is_zero((vi)corners));
            for (unsigned lanes = lane_bits(lines); lanes; lanes &= lanes - 1) {
                int i = __builtin_ctz(lanes);
                meet_corners_in(cast, strip, y + i, LANE(corners, i), LANE(diagonal, i),
                                LANE(above, i), LANE(beside, i), LANE(own, i));
            }
        }
    }
}

/* A lower bound on the gap of a point. */
INLINE double clearance_at(const struct terrain *terrain, double x, double y)
{
    int32_t column = clamp_int(whole_below(x), -1, terrain->width);
    int32_t row = clamp_int(whole_below(y), -1, terrain->height);
    double beyond = greater(fabs(x - column), fabs(y - row)) - 1;
    if (!terrain->corners)
        return greater(terrain->clearance[(row >> 3) * terrain->blocks_x + (column >> 3)] - 1,
                       beyond);
    int32_t entry = terrain->corners[row * terrain->index_stride + column];
    return greater(sqrtf((float)max_int(entry - 1, 0)) - PIXEL_DIAGONAL, beyond);
}

static void KERNEL(cast_circle)(struct cast *cast, const struct terrain *terrain, double clear)
{
    const double radius = cast->padded + MARGIN * cast->distance + 0x1p-10;
    const double stretch = 8 + 0.5 * cast->r;
    for (double from = clear; from < cast->distance;) {
        double room =
            clearance_at(terrain, position(cast->x, from), position(cast->y, from)) - radius;
        if (room >= 2) {
            from += room;
            continue;
        }
        double to = lesser(from + stretch, cast->distance);
        meet_faces(cast, cast->x, cast->y, true, from, to);
        meet_faces(cast, cast->y, cast->x, false, from, to);
        meet_corners(cast, from, lesser(to, cast->distance), radius);
        from = to;
    }
    if (cast->distance < cast->shortest)
        cast->distance = 0;
}

/* How far a point that moves by `move` on one axis may round. */
INLINE double rounding_of(struct axis axis, double move)
{
    return 0.5 * MARGIN * (fabs(axis.origin) + fabs(move) + SMALLEST_SCALE);
}

/* The pixels on one axis that a moved point may round into. It cannot round back past its start. */
INLINE void landing_range(struct axis axis, double distance, int32_t range[2])
{
    double at = position(axis, distance), margin = rounding_of(axis, distance * axis.direction);
    range[0] = whole_below(axis.direction < 0 ? at - margin : greater(at - margin, axis.origin));
    range[1] = whole_below(axis.direction > 0 ? at + margin : lesser(at + margin, axis.origin));
}

/* A distance just short of where a point may first round into a pixel on one axis. */
INLINE double before_pixel(struct axis axis, int32_t pixel)
{
    double ahead = axis.direction > 0 ? pixel - axis.origin : axis.origin - (pixel + 1);
    return axis.direction == 0 ? 0
                               : (ahead - 1.01 * rounding_of(axis, ahead)) / fabs(axis.direction);
}

/* A point stops where its ray does, and backs away from each solid pixel that it may round into. */
static void KERNEL(cast_point)(struct cast *cast)
{
    for (bool moved = true; moved && cast->distance > 0;) {
        double from = cast->distance;
        int32_t columns[2], rows[2];
        landing_range(cast->x, from, columns);
        landing_range(cast->y, from, rows);
        for (int i = 0; i < 4; i++) {
            int32_t x = columns[i & 1], y = rows[i >> 1];
            if (!mask_solid(cast->mask, x, y))
                continue;
            double before = greater(before_pixel(cast->x, x), before_pixel(cast->y, y));
            cast->distance = lesser(cast->distance, greater(before, 0));
        }
        moved = cast->distance < from;
    }
}

/* For a valid row that does not hit where it starts, and meets nothing for `clear` pixels. */
static float KERNEL(cast_row)(const struct query *query, const struct terrain *terrain, size_t row,
                              float clear)
{
    double x = query->x[row], y = query->y[row], r = query->r[row];
    double dx = query->dx[row], dy = query->dy[row], length = sqrt(dx * dx + dy * dy);
    struct cast cast = {query->mask,
                        {x, dx / length},
                        {y, dy / length},
                        r,
                        r + MARGIN * (greater(fabs(x), fabs(y)) + r + SMALLEST_SCALE),
                        .distance = query->plan->reach};
    if (r > 0) {
        KERNEL(cast_circle)(&cast, terrain, clear);
    } else {
        float distance;
        struct query ray = {
            query->plan,          query->mask,         .index = query->index, .count = 1,
            .x = query->x + row,  .y = query->y + row, .dx = query->dx + row, .dy = query->dy + row,
            .distance = &distance};
        KERNEL(ray_exact)(&ray);
        cast.distance = distance;
        KERNEL(cast_point)(&cast);
    }
    return (float)cast.distance;
}

/* The circles of a batch that are free to move. */
struct movers {
    LIST(float, x);
    LIST(float, y);
    LIST(float, ux);
    LIST(float, uy);
    LIST(float, r); /* with room for the margin and for rounding */
    LIST(float, clear);
    LIST(int32_t, row);
};

/* Moves them all on by their clearance a few times, which brings most to their first wall with
 * none of the waiting that one circle at a time would do. */
INLINE void approach(const struct terrain *terrain, struct movers *movers, size_t count,
                     float reach)
{
    LIST(int32_t, offsets);
    LIST(int32_t, known);
    for (int round = 0; round < APPROACH_ROUNDS; round++) {
        for (size_t i = 0; i < count; i += LANES) {
            vf clear = load(movers->clear + i);
            vf x = load(movers->x + i) + clear * load(movers->ux + i);
            vf y = load(movers->y + i) + clear * load(movers->uy + i);
            store_i(offsets + i, clearance_offset(terrain, pixels_at(terrain, x, y)));
        }
        fetch(known, clearance_table(terrain), offsets, count);
        bool moved = false;
        for (size_t i = 0; i < count; i += LANES) {
            vf room =
                max_f(clearance_from(terrain, load_i(known + i)) - load(movers->r + i), splat(0));
            vf clear = min_f(load(movers->clear + i) + room, splat(reach));
            moved |= any(less(load(movers->clear + i) + 1.0f, clear));
            store(movers->clear + i, clear);
        }
        if (!moved)
            break;
    }
}

bool KERNEL(cast_exact)(const struct query *query)
{
    const struct terrain terrain = terrain_of(query->mask, query->index);
    const float reach = query->plan->reach;
    bool all_valid = true;
    for (size_t first = 0; first < query->count; first += BATCH) {
        LIST(uint8_t, hit) = {0};
        struct query circles = {query->plan,           query->mask,
                                .index = query->index, at_most_batch(query->count - first),
                                query->x + first,      query->y + first,
                                query->r + first,      .hit = hit};
        KERNEL(circle_exact)(&circles);
        struct movers movers;
        size_t count = 0;
        for (size_t i = 0; i < circles.count; i += LANES) {
            struct rows rows = load_rays(query, first + i, &all_valid);
            vmask moves = both(rows.live, is_zero(load_bytes(hit + i)));
            vf length = sqrt_f(rows.dx * rows.dx + rows.dy * rows.dy);
            store_distances(query, first + i, rows.live, splat(0));
            append(movers.x + count, moves, rows.x);
            append(movers.y + count, moves, rows.y);
            append(movers.ux + count, moves, rows.dx / length);
            append(movers.uy + count, moves, rows.dy / length);
            append(movers.r + count, moves,
                   rows.r + 3.0f * rounding_slack(rows.x, rows.y, rows.r + reach));
            append_i(movers.row + count, moves, lane_numbers() + (int32_t)i);
            count += count_lanes(moves);
        }
        float *columns[] = {movers.x, movers.y, movers.ux, movers.uy, movers.r};
        for (size_t k = 0; k < sizeof columns / sizeof *columns; k++)
            store(columns[k] + count, splat(0));
        memset(movers.clear, 0, (count + LANES) * sizeof(float));
        approach(&terrain, &movers, count, reach);
        for (size_t i = 0; i < count; i++) {
            size_t row = first + (size_t)movers.row[i];
            query->distance[row] = movers.clear[i] < reach
                                       ? KERNEL(cast_row)(query, &terrain, row, movers.clear[i])
                                       : reach;
        }
    }
    return all_valid;
}
