/* One swept circle's time of impact. It first touches either a pixel's face, with its leading point
 * on that axis, or a convex corner. Each is solved from the origin, and the answer is the least;
 * clearance only decides which of them need solving. */
#include "cast.h"
#include "window.h"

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

void KERNEL(cast_circle)(struct cast *cast, const struct terrain *terrain, double clear)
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
