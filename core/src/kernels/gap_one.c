/* One point's exact gap, by the same searches as gap_index.c. With only one row, the lanes hold
 * columns of the index or rows of the mask. */
#include "gap_row.h"
#include "gap_scan.h"
#include "gap_window.h"
#include "plan.h"

#if LANES > INDEX_WINDOW
#define ONE_WINDOW LANES
#else
#define ONE_WINDOW INDEX_WINDOW
#endif

INLINE float squared_gap_on_mask(const hm_mask *mask, float x, float y, float limit, float guess)
{
    struct gap_search search = search_at(mask, x, y, SEEK_SOLID);
    const float likely = guess < limit ? guess : limit;
    /* A constant radius unrolls the scan. */
    UNROLL(4)
    for (int32_t radius = 16; radius <= ROW_SCAN_RADIUS; radius *= 2) {
        const float covered = (float)(radius - 1);
        if (likely < covered) {
            const float squared = scan_near(&search, radius, false);
            if (limit < covered || squared < covered * covered)
                return squared;
        }
    }
    search.squared = limit * limit;
    KERNEL(scan_far)(&search);
    return search.squared;
}

/* For a point that the index's window does not settle. */
static NOINLINE float KERNEL(search_for_gap)(const hm_mask *mask, const hm_index *index, float x,
                                             float y, float limit)
{
    const struct terrain terrain = terrain_of(mask, NULL);
    const vi offset = block_offset(&terrain, pixels_at(&terrain, splat(x), splat(y)));
    const vi block = splat_i(terrain.clearance[LANE(offset, 0)]);
    const float clearance = LANE(clearance_of(block), 0), guess = clearance + USUAL_SHORTFALL;
    if (limit < clearance)
        return INFINITY;
    if (!index || !any(suits_flanks(index, splat(x), splat(y), splat(guess), splat(limit))))
        return squared_gap_on_mask(mask, x, y, limit, guess);
    struct gaps gaps;
    gaps.count = 1;
    store(gaps.x, splat(x));
    store(gaps.y, splat(y));
    store(gaps.limit, splat(limit));
    KERNEL(gaps_by_flanks)(index, &gaps);
    return gaps.squared[0];
}

struct window_gap {
    float squared;
    int32_t first;             /* the window's first column, from the point's own */
    float columns[ONE_WINDOW]; /* what each gives */
};

/* The method of gap_window.h, for one point. Returns whether it proves the gap. To shorten the
 * chain of dependent steps, it works in integers where it can, and places the window for the
 * pixel's middle. */
INLINE bool gap_by_window(const hm_mask *mask, const hm_index *index, float x, float y, float limit,
                          struct window_gap *gap)
{
    if (!index || mask->width < ONE_WINDOW || !mask_holds(mask, x, y))
        return false;
    const int32_t column = (int32_t)x, row = (int32_t)y, at = row * index->stride + column;
    /* Prefetch all the runs that the window could be in, so that their cache miss overlaps with the
     * one for the corners. */
    PREFETCH(index->runs + at - INDEX_RANGE);
    PREFETCH(index->runs + at);
    PREFETCH(index->runs + at + INDEX_RANGE);
    const uint16_t *top = index->corners + at, *bottom = top + index->stride;
    gap->squared = 0;
    gap->first = 0;
    if (top[0] == 0)
        return true;
    const int32_t top_slope = max_int(top[1], 1) - top[0], fall = max_int(bottom[0], 1) - top[0];
    const int32_t twist = max_int(bottom[1], 1) - top[0] - fall - top_slope;
    const int32_t middle = (4 - 2 * top_slope - twist) >> 2;
    const int32_t first =
        min_int(max_int(middle - ONE_WINDOW / 2, -column), mask->width - ONE_WINDOW - column);

    const float left = x - (float)column, up = y - (float)row, corner = (float)(top[0] - 1);
    vf least = splat(INFINITY);
    for (int32_t k = 0; k < ONE_WINDOW; k += LANES) {
        const vf squared =
            squared_by_run(load_bytes(index->runs + at + first + k),
                           to_float(lane_numbers() + first), k, splat(left), splat(up));
        store(gap->columns + k, squared);
        least = k > 0 ? min_f(least, squared) : squared;
    }

    const float slope = (float)top_slope + (float)twist * up, right = 1.0f - left;
    const float lower = corner - (corner + 8.0f) * 0x1p-19f + ((float)fall - (1.0f - up)) * up +
                        (slope - right) * left;
    const float to_left = (float)(1 - 2 * first) - slope;
    const float room = lesser_f(left * to_left, right * (2 * ONE_WINDOW - to_left));
    gap->squared = least_lane(least);
    gap->first = first;
    /* It is settled if it is proven, or is beyond the limit. One comparison tests both, since two
     * branches would often be mispredicted. */
    return greater_f(lesser_f(lower + room, INDEX_FAR) - gap->squared, lower - limit * limit) > 0;
}

/* Returns whether the index's runs settle it. */
INLINE bool gap_by_runs(const hm_mask *mask, const hm_index *index, float x, float y, float limit,
                        float *squared)
{
    if (LANES == 1) {
        struct window_gap gap = {0};
        const bool settled = gap_by_window(mask, index, x, y, limit, &gap);
        *squared = gap.squared;
        return settled;
    }
    if (!suits_row(mask, index, x, y))
        return false;
    if (mask_clearance(mask, (int32_t)x, (int32_t)y) <= 0) {
        *squared = squared_gap_by_row(mask, index, x, y, SHORT_HALF_ROW);
        return true;
    }
    *squared = squared_gap_by_row(mask, index, x, y, HALF_ROW);
    return limit < ROW_COVERS || *squared < ROW_COVERS * ROW_COVERS;
}

float KERNEL(squared_gap_one)(const hm_mask *mask, const hm_index *index, float x, float y,
                              float limit)
{
    float squared;
    return gap_by_runs(mask, index, x, y, limit, &squared)
               ? squared
               : KERNEL(search_for_gap)(mask, index, x, y, limit);
}

bool KERNEL(nearest_one)(const hm_mask *mask, const hm_index *index, struct gaps *gaps, int32_t row)
{
    const float x = gaps->x[row], y = gaps->y[row];
    struct window_gap gap;
    if (!gap_by_window(mask, index, x, y, gaps->limit[row], &gap) || gap.squared == 0)
        return false;
    unsigned nearest = 0;
    for (int32_t k = 0; k < ONE_WINDOW; k += LANES)
        nearest |= lane_bits(equal(load(gap.columns + k), splat(gap.squared))) << k;
    const int32_t column = (int32_t)x + gap.first + zeros_below(nearest), own_row = (int32_t)y;
    const int32_t run = index->runs[own_row * index->stride + column];
    const vf up = splat(y - (float)own_row);
    const int32_t down = 1 - 2 * any(run_is_above(splat_i(run), up));
    gaps->squared[row] = gap.squared;
    gaps->nx[row] = into_pixel(x, column);
    gaps->ny[row] = into_pixel(y, own_row + down * (run >> 2));
    return (nearest & (nearest - 1)) == 0 && !any(run_may_tie(up));
}

INLINE float limit_of(float length)
{
    return LANE(limit_for(splat(length)), 0);
}

INLINE float distance_from_rim(const hm_plan *plan, float squared, float r)
{
    return lesser_f(greater_f(sqrtf(squared), r) - r, plan->cap);
}

/* Not inlined, so that the fast path saves no registers for it. */
static NOINLINE float KERNEL(distance_by_search)(const hm_plan *plan, const hm_mask *mask,
                                                 const hm_index *index, float x, float y, float r)
{
    const float limit = limit_of(r + plan->cap);
    return distance_from_rim(plan, KERNEL(search_for_gap)(mask, index, x, y, limit), r);
}

float KERNEL(distance_one)(const hm_plan *plan, const hm_mask *mask, const hm_index *index, float x,
                           float y, float r)
{
    float squared;
    if (USUALLY(gap_by_runs(mask, index, x, y, limit_of(r + plan->cap), &squared)))
        return distance_from_rim(plan, squared, r);
    return KERNEL(distance_by_search)(plan, mask, index, x, y, r);
}

bool KERNEL(circle_one)(const hm_mask *mask, const hm_index *index, float x, float y, float r)
{
    if (r == 0)
        return mask_solid(mask, (int32_t)floorf(x), (int32_t)floorf(y));
    return sqrtf(KERNEL(squared_gap_one)(mask, index, x, y, limit_of(r))) < r;
}
