/* A point against a mask: a test of one bit, or of the mask's bounding box. */
#include "rows.h"
#include "terrain.h"

void KERNEL(point_exact)(const struct query *arguments)
{
    const struct query query = *arguments;
    const struct terrain terrain = terrain_of(query.mask, NULL);
    for (size_t i = 0; i < query.count; i += LANES) {
        struct rows rows = load_rows(&query, i);
        vmask solid = is_solid(&terrain, pixels_at(&terrain, rows.x, rows.y));
        store_hits(&query, i, both(rows.live, solid));
    }
}

INLINE vmask is_between(vf v, int32_t low, int32_t high)
{
    return both(at_most(splat((float)low), v), at_most(v, splat((float)high)));
}

void KERNEL(point_bounds)(const struct query *arguments)
{
    const struct query query = *arguments;
    const hm_box box = query.mask->bounds;
    const int32_t right = box_is_empty(box) ? -1 : box_right(box);
    for (size_t i = 0; i < query.count; i += LANES) {
        struct rows rows = load_rows(&query, i);
        vmask inside =
            both(is_between(rows.x, box.x, right), is_between(rows.y, box.y, box_bottom(box)));
        store_hits(&query, i, both(rows.live, inside));
    }
}
