/* A cast of radius 0: a ray cast, shortened until the end cannot round into a solid pixel. */
#include "cast.h"

/* How far a point that moves by `move` on one axis may round. */
INLINE double rounding_of(struct cast_axis axis, double move)
{
    return 0.5 * CAST_MARGIN * (fabs(axis.origin) + fabs(move) + SMALLEST_SCALE);
}

/* The pixels on one axis that a moved point may round into. It cannot round back past its start. */
INLINE void landing_range(struct cast_axis axis, double distance, int32_t range[2])
{
    double at = position(axis, distance), margin = rounding_of(axis, distance * axis.direction);
    range[0] = whole_below(axis.direction < 0 ? at - margin : greater(at - margin, axis.origin));
    range[1] = whole_below(axis.direction > 0 ? at + margin : lesser(at + margin, axis.origin));
}

/* A distance just short of where a point may first round into a pixel on one axis. */
INLINE double before_pixel(struct cast_axis axis, int32_t pixel)
{
    double ahead = axis.direction > 0 ? pixel - axis.origin : axis.origin - (pixel + 1);
    return axis.direction == 0 ? 0
                               : (ahead - 1.01 * rounding_of(axis, ahead)) / fabs(axis.direction);
}

void KERNEL(cast_point)(struct cast *cast)
{
    for (bool moved = true; moved && cast->distance > 0;) {
        double from = cast->distance;
        int32_t columns[2], rows[2];
        landing_range(cast->x, from, columns);
        landing_range(cast->y, from, rows);
        for (int32_t y = rows[0]; y <= rows[1]; y++) {
            for (int32_t x = columns[0]; x <= columns[1]; x++) {
                if (!mask_solid(cast->mask, x, y))
                    continue;
                double before = greater(before_pixel(cast->x, x), before_pixel(cast->y, y));
                cast->distance = lesser(cast->distance, greater(before, 0));
            }
        }
        moved = cast->distance < from;
    }
}
