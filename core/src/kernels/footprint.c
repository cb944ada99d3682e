/* A turned polygon against a mask. Its bounding and inscribed circles settle most poses, and the
 * rest are rasterised, or sampled along the outline or at given points. */
#include "footprint.h"

#include "circle.h"
#include "plan.h"

/* With a pose in each lane, every lane takes the same samples of the polygon. */
static void KERNEL(footprints_sampled)(const struct query *query, const struct poses *poses,
                                       uint8_t *hit)
{
    const struct terrain terrain = terrain_of(query->mask, NULL);
    const hm_polygon *polygon = query->polygon;
    const float step = query->plan->step;
    const bool corners_only = query->plan->points != NULL;
    for (size_t i = 0; i < poses->count; i += LANES) {
        const vf x = load(poses->x + i), y = load(poses->y + i);
        const vf cos = load(poses->cos + i), sin = load(poses->sin + i);
        vi solid = {0};
        for (int32_t edge = 0; edge < polygon->corners; edge++) {
            const float from_x = polygon->x[edge], from_y = polygon->y[edge],
                        length = polygon->lengths[edge];
            if (corners_only) {
                const struct direction point = turn_by(cos, sin, from_x, from_y);
                solid |= solid_bit(&terrain, pixels_at(&terrain, x + point.x, y + point.y));
                continue;
            }
            const float ux = (polygon->x[edge + 1] - from_x) / length,
                        uy = (polygon->y[edge + 1] - from_y) / length;
            for (int32_t k = 0; (float)k * step < length; k++) {
                const float along = (float)k * step;
                const struct direction sample =
                    turn_by(cos, sin, from_x + along * ux, from_y + along * uy);
                solid |= solid_bit(&terrain, pixels_at(&terrain, x + sample.x, y + sample.y));
            }
            if (count_lanes(is_odd(solid)) == LANES)
                break;
        }
        for (size_t lane = 0; lane < LANES && i + lane < poses->count; lane++)
            hit[poses->row[i + lane]] = LANE(solid, lane) & 1;
    }
}

/* Answers the rows of a batch that the circles settle, and lists the others. */
INLINE void list_open_poses(const struct query *query, size_t first, bool exact,
                            struct poses *poses)
{
    const struct terrain terrain = terrain_for(query);
    const size_t count = at_most_batch(query->count - first);
    const float centre_x = query->polygon->centre_x, centre_y = query->polygon->centre_y;
    /* Turning a corner rounds by more the further it is from the polygon's origin. */
    const float slack = (fabsf(centre_x) + fabsf(centre_y) + query->polygon->outer) * 0x1p-19f;
    const vf outer = splat(query->polygon->outer + slack),
             inner = splat(query->polygon->inner - slack);
    /* If the circles are centred on the origin, the angle does not move them, and only the open
     * poses need a sine and cosine. */
    const bool is_centred = centre_x == 0 && centre_y == 0;
    struct circles circles;
    LIST(float, angles);
    for (size_t i = 0; i < count; i += LANES) {
        struct rows rows = load_rows(query, first + i);
        const vf angle = load_checked(query, query->angle, first + i, -HM_MAX_COORDINATE, &rows);
        store(poses->x + i, rows.x);
        store(poses->y + i, rows.y);
        store(angles + i, angle);
        if (!is_centred) {
            const struct direction way = direction_at(angle);
            const struct direction centre = turn_by(way.x, way.y, centre_x, centre_y);
            rows.x += centre.x;
            rows.y += centre.y;
        }
        put_circles(&terrain, &circles, i, rows.live, rows.x, rows.y, outer);
    }
    fetch_circles(&terrain, &circles, count);

    float *const columns[] = {poses->x, poses->y, angles};
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const vmask possible = estimate_touch(&terrain, &circles, i).possible;
        const vmask hit =
            exact ? both(possible, estimate_touch_at(&terrain, &circles, i, inner).certain)
                  : first_lanes(0);
        const vmask open = without(possible, hit);
        store_hits(query, first + i, hit);
        for (size_t k = 0; k < 3; k++)
            append(columns[k] + kept, open, load(columns[k] + i));
        kept = list_lanes(poses->row, kept, open, i);
    }
    for (size_t k = 0; k < 3; k++)
        store(columns[k] + kept, splat(0));
    poses->count = kept;
    for (size_t i = 0; i < kept; i += LANES) {
        const struct direction way = direction_at(load(angles + i));
        store(poses->cos + i, way.x);
        store(poses->sin + i, way.y);
    }
}

/* Serves every method. */
void KERNEL(footprint)(const struct query *arguments)
{
    const struct query query = *arguments;
    const bool exact = query.plan->method == HM_METHOD_EXACT;
    for (size_t first = 0; first < query.count; first += BATCH) {
        struct poses poses;
        list_open_poses(&query, first, exact, &poses);
        if (exact)
            KERNEL(footprints_filled)(query.mask, query.polygon, &poses, NULL, query.hit + first);
        else
            KERNEL(footprints_sampled)(arguments, &poses, query.hit + first);
    }
}
