/* What a footprint's two methods share: the poses that its outer and inner circles leave open. */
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

/* Sets `hit` for each listed row, by the exact method. */
void KERNEL(footprints_filled)(const hm_mask *mask, const hm_polygon *polygon,
                               const struct poses *poses, uint8_t *hit);

#endif
