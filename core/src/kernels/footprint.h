/* Lists of poses, for the queries that place a footprint. */
#ifndef HM_FOOTPRINT_H
#define HM_FOOTPRINT_H

#include "direction.h"
#include "polygon.h"

struct poses {
    LIST(float, x);
    LIST(float, y);
    LIST(float, cos);
    LIST(float, sin);
    LIST(int32_t, row);
    size_t count; /* harmless poses follow the last, up to a whole vector */
};

INLINE struct direction turn_by(vf cos, vf sin, float x, float y)
{
    return (struct direction){cos * x - sin * y, sin * x + cos * y};
}

/* Appends the chosen lanes to the first `count` poses. Returns the new count. */
INLINE size_t keep_poses(struct poses *poses, size_t count, vmask lanes, vf x, vf y,
                         struct direction way, vi row)
{
    append(poses->x + count, lanes, x);
    append(poses->y + count, lanes, y);
    append(poses->cos + count, lanes, way.x);
    append(poses->sin + count, lanes, way.y);
    append_i(poses->row + count, lanes, row);
    return count + count_lanes(lanes);
}

INLINE void end_poses(struct poses *poses, size_t count)
{
    poses->count = count;
    keep_poses(poses, count, first_lanes(LANES), splat(0), splat(0),
               (struct direction){splat(1), splat(0)}, splat_i(0));
}

/* How far each pose's polygon is widened either way, along each axis of the mask. */
struct pads {
    LIST(float, x);
    LIST(float, y);
};

/* Sets `hit` for each listed row that hits by the exact method, and leaves the others. A row may
 * have several poses. `pads` may be NULL. */
void KERNEL(footprints_filled)(const hm_mask *mask, const hm_polygon *polygon,
                               const struct poses *poses, const struct pads *pads, uint8_t *hit);

#endif
