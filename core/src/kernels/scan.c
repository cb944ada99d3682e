/* A lidar scan, as a fan of rays for the ray kernels. Each beam's direction comes from a table, and
 * is rotated by its pose's angle. */
#include "ray_rows.h"
#include "squares.h"

/* All of a pose's beams start with a look-up at its pixel, and would wait for it together. Returns
 * the pose's `quads`, if the index has them. */
INLINE uint32_t look_up_pose(const hm_index *index, float x, float y)
{
    const int32_t column = clamp_int((int64_t)x, 0, index->mask->width - 1),
                  row = clamp_int((int64_t)y, 0, index->mask->height - 1);
    if (!index->squares)
        PREFETCH(index->corners + row * index->stride + column);
    uint32_t quads = 0;
    for (int32_t k = 0; k < 4 && index->squares; k++)
        quads |= (uint32_t)quad_row(index, row / 2 ^ -(k / 2))[column / 2 ^ -(k % 2)] << 8 * k;
    return quads;
}

void KERNEL(turn_poses)(struct scan_angles *angles, size_t first)
{
    const struct query *scan = angles->query;
    const struct query poses = {
        .count = scan->count / scan->beams, .x = scan->x, .y = scan->y, .status = scan->status};
    struct rows rows = load_rows(&poses, first);
    const struct direction way =
        direction_at(load_checked(&poses, scan->angle, first, -HM_MAX_COORDINATE, &rows));
    store(angles->x, rows.x);
    store(angles->y, rows.y);
    store(angles->cos, way.x);
    store(angles->sin, way.y);
    angles->has_far |= any(is_far(rows.x, rows.y));
    angles->valid = lane_bits(rows.live);
    for (size_t lane = 0; lane < LANES && scan->index && first + lane < poses.count; lane++)
        angles->quads[lane] = look_up_pose(scan->index, angles->x[lane], angles->y[lane]);
}

/* Serves both methods. */
void KERNEL(scan)(const struct query *arguments)
{
    struct query query = *arguments;
    struct scan_angles angles;
    angles.query = &query;
    angles.has_far = false;
    memset(angles.quads, 0, sizeof angles.quads);
    query.scan_angles = &angles;
    for (size_t k = 0; k < query.beams && k < TABLED_BEAMS; k += LANES) {
        const struct direction way = direction_at(load_column(query.beam_angles, k, query.beams));
        store(angles.beam_cos + k, way.x);
        store(angles.beam_sin + k, way.y);
    }
    const bool exact = query.plan->method == HM_METHOD_EXACT;
    if (exact)
        KERNEL(trace_beams)(&query);
    else
        KERNEL(march_beams)(&query);
    if (exact && angles.has_far)
        KERNEL(retrace_beams)(&query);
}
