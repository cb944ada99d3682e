/* The distance from a turned polygon to the walls. Unless they overlap, it is the gap at one of the
 * polygon's corners, or else the distance from one of its edges to a convex corner of a wall. No
 * wall lies in the discs of the gaps at an edge's two ends, which rules out most edges and leaves
 * only a thin strip to search beside the others. */
#include "footprint.h"
#include "gap.h"
#include "plan.h"
#include "window.h"

/* Beside an edge in each of a vector of poses. */
struct edge_strips {
    float x[LANES], y[LANES];                 /* where the edge starts */
    float outward_x[LANES], outward_y[LANES]; /* its unit normal */
    float slack[LANES];
    int32_t left[LANES], top[LANES], right[LANES], bottom[LANES]; /* grid lines, all included */
};

/* In each row, the columns at which (column - x) * slope + base lies from `low` to `high`. */
INLINE vu columns_in_slab(float x, float slope, vf base, float low, float high)
{
    const float run = 1 / (fabsf(slope) > 0x1p-60f ? slope : 0x1p-60f);
    const vf a = (low - base) * run, b = (high - base) * run, beyond = splat(TILE + 1);
    const vf first = min_f(max_f(x + min_f(a, b), -beyond), beyond),
             last = min_f(max_f(x + max_f(a, b), -beyond), beyond);
    return columns_from(-floor_i(-first)) & ~columns_from(floor_i(last) + 1);
}

/* The least distance from an edge to the convex corners straight out from it, or else `least`.
 * `along` is 1 or -1: a quarter turn of that sign takes the normal to the edge's direction. */
INLINE float search_strip(const hm_mask *mask, const struct edge_strips *strips, size_t lane,
                          float length, float along, float least)
{
    const float nx = strips->outward_x[lane], ny = strips->outward_y[lane];
    const int32_t right = strips->right[lane], bottom = strips->bottom[lane];
    vf nearest = splat(least);
    for (int32_t left = strips->left[lane] - 1; left < right; left += TILE - 1) {
        const struct window window = window_at(mask, left);
        const float x = strips->x[lane] - (float)left;
        for (int32_t top = strips->top[lane]; top <= bottom; top += LANES) {
            const vi row = lane_numbers() + top;
            vu corners = (vu)pick_i(less_i(row, splat_i(bottom + 1)),
                                    (vi)convex_corners(window, top), splat_i(0)) &
                         first_columns(right + 1 - left);
            if (!any_bit(corners))
                continue;
            const vf dy = to_float(row) - strips->y[lane];
            corners &= columns_in_slab(x, -along * ny, along * nx * dy, 0, length) &
                       columns_in_slab(x, nx, ny * dy, -strips->slack[lane], 0x1p60f);
            const vi column = nx > 0 ? trailing_zeros(corners) : 31 - leading_zeros(corners);
            const vf out = (to_float(column + left) - strips->x[lane]) * nx + ny * dy;
            nearest = min_f(nearest, pick(is_zero((vi)corners), nearest, max_f(out, splat(0))));
        }
    }
    return least_lane(nearest);
}

/* The grid lines on one axis that cross a strip, and the mask. */
INLINE void bound_strips(int32_t *first, int32_t *last, vf start, vf edge, vf inner, vf outer,
                         vf slack, int32_t side)
{
    const vf low = start + min_f(edge, splat(0)) + min_f(inner, outer) - slack,
             high = start + max_f(edge, splat(0)) + max_f(inner, outer) + slack;
    store_i(first, max_i(-floor_i(-low), splat_i(0)));
    store_i(last, min_i(floor_i(high), splat_i(side)));
}

/* Lowers `least` for a vector of poses by the walls beside edge `k`. `from` and `to` are the places
 * of its ends in `gaps`, whose `squared` holds the gaps themselves. */
INLINE void measure_edge(const hm_mask *mask, const hm_polygon *polygon, int32_t k,
                         const struct gaps *gaps, size_t from, size_t to, struct direction turn,
                         vmask live, float *least)
{
    const float length = polygon->lengths[k], winding = polygon->winding;
    const vf x = load(gaps->x + from), y = load(gaps->y + from), best = load(least);
    const vf slack = rounding_slack(x, y, best + 2 * polygon->furthest);
    const vf a = max_f(load(gaps->squared + from) - slack, splat(0)),
             b = max_f(load(gaps->squared + to) - slack, splat(0));
    /* The two discs' rims cross this far along the edge, and `clear` out from it. */
    const vf crossing = (a - b) * (a + b) * (0.5f / length) + 0.5f * length;
    const vf squared = (a - crossing) * (a + crossing);
    const vmask between = both(less(splat(0), crossing), less(crossing, splat(length)));
    const vmask open = both(both(live, between), less(squared, best * best));
    if (!any(open))
        return;
    const vf clear = sqrt_f(pick(open, max_f(squared, splat(0)), splat(0))),
             far = pick(open, best, splat(0));
    const struct direction way =
        turn_by(turn.x, turn.y, (polygon->x[k + 1] - polygon->x[k]) / length,
                (polygon->y[k + 1] - polygon->y[k]) / length);
    const vf nx = winding * way.y, ny = -winding * way.x, margin = pick(open, slack, splat(0));
    struct edge_strips strips;
    store(strips.x, x);
    store(strips.y, y);
    store(strips.outward_x, nx);
    store(strips.outward_y, ny);
    store(strips.slack, 0.25f * margin);
    bound_strips(strips.left, strips.right, x, way.x * length, nx * clear, nx * far, margin,
                 mask->width);
    bound_strips(strips.top, strips.bottom, y, way.y * length, ny * clear, ny * far, margin,
                 mask->height);
    for (uint32_t lanes = lane_bits(open); lanes; lanes &= lanes - 1) {
        const size_t lane = (size_t)zeros_below(lanes);
        least[lane] = search_strip(mask, &strips, lane, length, winding, least[lane]);
    }
}

/* Answers `count` free poses from `first` on, whose corners together fit one list of gaps. That has
 * corner 0 of each pose, then corner 1 of each, and so on. */
static void KERNEL(measure_poses)(const struct query *query, const struct poses *poses,
                                  size_t first, size_t count, float *distance)
{
    const hm_polygon *polygon = query->polygon;
    const size_t corners = (size_t)polygon->corners;
    const float cap = query->plan->cap;
    /* With gaps this long at both its ends, an edge is beyond the cap. */
    const vf limit = limit_for(splat(sqrtf(cap * cap + polygon->outer * polygon->outer)));
    struct gaps gaps;
    gaps.count = corners * count;
    for (size_t k = 0; k < corners; k++) {
        for (size_t i = 0; i < count; i += LANES) {
            const struct direction corner =
                turn_by(load(poses->cos + first + i), load(poses->sin + first + i), polygon->x[k],
                        polygon->y[k]);
            store(gaps.x + k * count + i, load(poses->x + first + i) + corner.x);
            store(gaps.y + k * count + i, load(poses->y + first + i) + corner.y);
        }
    }
    store(gaps.x + gaps.count, splat(0));
    store(gaps.y + gaps.count, splat(0));
    for (size_t i = 0; i < gaps.count; i += LANES)
        store(gaps.limit + i, limit);
    KERNEL(gaps)(query->mask, query->index, &gaps, FIND_GAPS);
    for (size_t i = 0; i < gaps.count; i += LANES)
        store(gaps.squared + i, sqrt_f(min_f(load(gaps.squared + i), limit * limit)));
    store(gaps.squared + gaps.count, splat(0));

    for (size_t i = 0; i < count; i += LANES) {
        vf nearest = splat(cap);
        for (size_t k = 0; k < corners; k++)
            nearest = min_f(nearest, load(gaps.squared + k * count + i));
        float least[LANES];
        store(least, nearest);
        const struct direction turn = {load(poses->cos + first + i), load(poses->sin + first + i)};
        const vmask live = both(first_lanes(count - i), less(nearest, splat(INFINITY)));
        for (size_t k = 0; k < corners; k++)
            measure_edge(query->mask, polygon, (int32_t)k, &gaps, k * count + i,
                         (k + 1 < corners ? k + 1 : 0) * count + i, turn, live, least);
        /* Adding 0 turns -0 into +0. */
        for (size_t lane = 0; lane < LANES && i + lane < count; lane++)
            distance[poses->row[first + i + lane]] = least[lane] + 0.0f;
    }
}

/* Answers the rows of a batch that are invalid or overlap a wall, and lists the others. */
INLINE void list_free_poses(const struct query *query, struct poses *poses)
{
    KERNEL(footprint)(query);
    size_t kept = 0;
    for (size_t i = 0; i < query->count; i += LANES) {
        struct rows rows = load_rows(query, i);
        const struct direction way =
            direction_at(load_checked(query, query->angle, i, -HM_MAX_COORDINATE, &rows));
        const vmask is_free = both(rows.live, is_zero(load_bytes(query->hit + i)));
        store_distances(query, i, rows.live, splat(0));
        kept = keep_poses(poses, kept, is_free, rows.x, rows.y, way, lane_numbers() + (int32_t)i);
    }
    end_poses(poses, kept);
}

void KERNEL(footprint_distance)(const struct query *query)
{
    const size_t fitting = BATCH / (size_t)query->polygon->corners;
    const size_t most = fitting < LANES ? fitting : fitting / LANES * LANES;
    for (size_t first = 0; first < query->count; first += BATCH) {
        uint8_t hit[BATCH] = {0};
        struct query batch = *query;
        batch.count = at_most_batch(query->count - first);
        batch.x += first;
        batch.y += first;
        batch.angle += first;
        batch.distance += first;
        batch.hit = hit;
        struct poses poses;
        list_free_poses(&batch, &poses);
        for (size_t i = 0; i < poses.count; i += most) {
            const size_t count = poses.count - i < most ? poses.count - i : most;
            KERNEL(measure_poses)(query, &poses, i, count, batch.distance);
        }
    }
}
