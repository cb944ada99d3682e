/* Lists of poses, for the queries that are built on a footprint's exact test. */
#ifndef HM_POSES_H
#define HM_POSES_H

#include "footprint.h"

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

/* As footprints_filled, for padded polygons. */
void KERNEL(footprints_padded)(const hm_mask *mask, const hm_polygon *polygon,
                               const struct poses *poses, const struct pads *pads, uint8_t *hit);

#endif
