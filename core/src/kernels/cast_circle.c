/* A moving circle first touches either a pixel's face, with its leading point on that axis, or a
 * convex corner. Each is solved from the origin, and the answer is the least; clearance only
 * decides which of them need solving. */
#include "cast.h"
#include "window.h"

/* Whether any pixel is solid from `first` to `last` along the leading point's axis, and between two
 * positions beside it. Looking at the whole box is quicker than trying its faces one by one. */
INLINE bool leading_point_nears_wall(const hm_mask *mask, int32_t first, int32_t last, double from,
                                     double to, bool upright)
{
    const int32_t along = upright ? mask->width : mask->height,
                  beside = upright ? mask->height : mask->width;
    const int32_t low = clamp_int(min_int(first, last), -1, along),
                  high = clamp_int(max_int(first, last), -1, along);
    const int32_t least = clamp_int(whole_below(lesser(from, to) - 0x1p-10), -1, beside);
    const int32_t most = clamp_int(whole_below(greater(from, to) + 0x1p-10), -1, beside);
    return upright ? has_solid(mask, low, least, high, most)
                   : has_solid(mask, least, low, most, high);
}

/* Tries the faces across `along` that the leading point reaches between two distances. */
INLINE void meet_faces(struct cast *cast, struct cast_axis along, struct cast_axis beside,
                       bool upright, double from, double to)
{
    if (along.direction == 0)
        return;
    const bool mirrored = along.direction < 0;
    const double origin = mirrored ? -along.origin : along.origin;
    const double speed = fabs(along.direction) + CAST_MARGIN, pace = 1 / speed;
    const double lead = origin + cast->padded;
    /* At the start, a face may already be within the margin. */
    int32_t line = whole_below(from > 0 ? lead + from * speed : origin + cast->r);
    line += line < origin;
    const int32_t last = whole_below(lead + to * speed) + 1;
    if (last < line ||
        !leading_point_nears_wall(cast->mask, mirrored ? ~line : line, mirrored ? ~last : last,
                                  position(beside, from), position(beside, to), upright))
        return;
    for (;; line++) {
        double distance = greater((line - lead) * pace, 0);
        if (distance > to || distance >= cast->distance)
            return;
        /* Between two pixels, the face is that of the one that the circle is moving into. */
        const double along_face = position(beside, distance);
        int32_t aside = beside.direction < 0 ? ~whole_below(-along_face) : whole_below(along_face);
        int32_t ahead = mirrored ? ~line : line;
        if (mask_solid(cast->mask, upright ? ahead : aside, upright ? aside : ahead))
            cast->distance = distance;
    }
}

/* Whether the circle is clear of a face, which looks toward `side`, and does not move toward it. */
INLINE bool stays_off(struct cast_axis axis, int32_t line, int side, double r)
{
    return side * axis.direction >= 0 && side * (axis.origin - line) >= r;
}

INLINE void meet_corner(struct cast *cast, int32_t x, int32_t y, int side_x, int side_y)
{
    double dx = x - cast->x.origin, dy = y - cast->y.origin;
    double along = dx * cast->x.direction + dy * cast->y.direction;
    double aside = dx * cast->y.direction - dy * cast->x.direction;
    /* The radius differs by CAST_MARGIN^2 between here, abreast of the corner, and the contact. */
    double radius = cast->padded + CAST_MARGIN * along,
           half_chord = radius * radius - aside * aside;
    if (half_chord <= 0)
        return;
    const double distance = along - sqrt(half_chord) + CAST_MARGIN * radius;
    if (along + sqrt(half_chord) > 0)
        cast->first_graze = lesser(cast->first_graze, greater(distance, 0));
    if (stays_off(cast->x, x, side_x, cast->r) || stays_off(cast->y, y, side_y, cast->r))
        return;
    /* A circle that starts within a corner's margin may leave it, or skim past its outer side. */
    const bool skims = fabs(aside) >= cast->r && side_x * (along * cast->x.direction - dx) >= 0 &&
                       side_y * (along * cast->y.direction - dy) >= 0;
    if (along > 0 && (distance > 0 || !skims)) {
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

void KERNEL(cast_circle)(struct cast *cast, const struct terrain *terrain, double clear)
{
    const double radius = cast->padded + CAST_MARGIN * cast->distance + 0x1p-10;
    /* The nearer the way is to an axis, the longer a stretch of it fits a narrow box. */
    const double slant = lesser(fabs(cast->x.direction), fabs(cast->y.direction));
    const double stretch = (8 + 0.5 * cast->r) / greater(1.5 * slant, 0.125);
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
