/* One point's exact gap, by the same searches as gap_index.c. With only one row, the lanes hold
 * columns of the index or rows of the mask. */
#include "gap_row.h"
#include "gap_scan.h"
#include "gap_window.h"
#include "plan.h"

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

/* Returns whether the index's runs settle it. One lane is quicker by a window, and more by a row.
 */
#if LANES == 1
INLINE bool gap_by_runs(const hm_mask *mask, const hm_index *index, float x, float y, float limit,
                        struct run_gap *gap)
{
    if (!index || !mask_holds(mask, x, y))
        return false;
    const struct terrain terrain = terrain_of(mask, index);
    const struct pixels pixel = {(int32_t)x, (int32_t)y};
    const uint16_t *corners = index->corners + pixel.y * index->stride + pixel.x;
    const struct estimate e =
        estimate_from(x, y, pixel, load_i(corners), load_i(corners + index->stride));
    *gap = (struct run_gap){e.solid ? 0 : INFINITY, 0};
    if (e.solid)
        return true;
    const int32_t start = window_start(&terrain, &e), first = start - pixel.x;
    const uint8_t *runs = index->runs + pixel.y * index->stride + start;
    UNROLL(8)
    for (int32_t k = 0; k < INDEX_WINDOW; k++) {
        const float squared = squared_by_run(runs[k], (float)first, k, e.left, e.up);
        gap->column = pick_i(squared == gap->squared, TIED_COLUMNS, gap->column);
        gap->column = pick_i(squared < gap->squared, first + k, gap->column);
        gap->squared = lesser_f(squared, gap->squared);
    }
    return either(gap->squared < window_proof(&e, start),
                  limit * limit < e.lower - estimate_slack(&e));
}
#else
INLINE bool gap_by_runs(const hm_mask *mask, const hm_index *index, float x, float y, float limit,
                        struct run_gap *gap)
{
    if (!index || !suits_row(mask, x, y, HALF_ROW))
        return false;
    if (mask_clearance(mask, (int32_t)x, (int32_t)y) <= 0) {
        *gap = gap_by_row(mask, index, x, y, SHORT_HALF_ROW);
        return true;
    }
    *gap = gap_by_row(mask, index, x, y, HALF_ROW);
    return limit < ROW_COVERS || gap->squared < ROW_COVERS * ROW_COVERS;
}
#endif

float KERNEL(squared_gap_one)(const hm_mask *mask, const hm_index *index, float x, float y,
                              float limit)
{
    if (LANES > 1 && index && limit < SHORT_HALF_ROW - 1 && suits_row(mask, x, y, SHORT_HALF_ROW))
        return gap_by_row(mask, index, x, y, SHORT_HALF_ROW).squared;
    struct run_gap gap;
    return gap_by_runs(mask, index, x, y, limit, &gap)
               ? gap.squared
               : KERNEL(search_for_gap)(mask, index, x, y, limit);
}

/* A short row still finds most nearest points on a mask that is too narrow for a long one. */
static NOINLINE struct run_gap KERNEL(gap_without_long_row)(const hm_mask *mask,
                                                            const hm_index *index, float x, float y,
                                                            float limit)
{
    if (LANES > 1 && index && suits_row(mask, x, y, SHORT_HALF_ROW) &&
        mask_clearance(mask, (int32_t)x, (int32_t)y) <= 0)
        return gap_by_row(mask, index, x, y, SHORT_HALF_ROW);
    return (struct run_gap){KERNEL(search_for_gap)(mask, index, x, y, limit), TIED_COLUMNS};
}

INLINE struct nearest find_nearest(const hm_mask *mask, const hm_index *index, float x, float y,
                                   float limit)
{
    struct run_gap gap;
    if (RARELY(!gap_by_runs(mask, index, x, y, limit, &gap)))
        gap = KERNEL(gap_without_long_row)(mask, index, x, y, limit);
    if (!(gap.squared < limit * limit))
        return (struct nearest){gap.squared, x, y};
    const int32_t column = (int32_t)x + gap.column, row = (int32_t)y;
    const vf up = splat(y - (float)row);
    if (RARELY(gap.column >= TIED_COLUMNS || any(run_may_tie(up))))
        return KERNEL(locate_nearest)(mask, index, x, y, gap.squared, SEEK_SOLID);
    const vi down = rows_to_run(splat_i(index->runs[row * index->stride + column]), up);
    return (struct nearest){gap.squared, into_pixel(x, column), into_pixel(y, row + LANE(down, 0))};
}

struct nearest KERNEL(nearest_to)(const hm_mask *mask, const hm_index *index, float x, float y,
                                  float limit)
{
    return find_nearest(mask, index, x, y, limit);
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
    struct run_gap gap;
    if (USUALLY(gap_by_runs(mask, index, x, y, limit_of(r + plan->cap), &gap)))
        return distance_from_rim(plan, gap.squared, r);
    return KERNEL(distance_by_search)(plan, mask, index, x, y, r);
}

hm_wall_point KERNEL(nearest_one)(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                                  float x, float y)
{
    const struct nearest nearest = find_nearest(mask, index, x, y, limit_of(plan->cap));
    const float gap = sqrtf(nearest.squared);
    return gap < plan->cap ? (hm_wall_point){gap, nearest.x, nearest.y}
                           : (hm_wall_point){plan->cap, NAN, NAN};
}

hm_gradient KERNEL(signed_one)(const hm_plan *plan, const hm_mask *mask, const hm_index *index,
                               float x, float y)
{
    const struct nearest nearest = find_nearest(mask, index, x, y, limit_of(plan->cap));
    const float gap = lesser_f(sqrtf(nearest.squared), plan->cap);
    if (gap == 0 || gap == plan->cap)
        return (hm_gradient){gap, 0, 0};
    const struct direction away = direction_of(splat(x - nearest.x), splat(y - nearest.y));
    return (hm_gradient){gap, LANE(away.x, 0) + 0.0f, LANE(away.y, 0) + 0.0f};
}

bool KERNEL(circle_one)(const hm_mask *mask, const hm_index *index, float x, float y, float r)
{
    if (r == 0)
        return mask_solid(mask, (int32_t)floorf(x), (int32_t)floorf(y));
    return sqrtf(KERNEL(squared_gap_one)(mask, index, x, y, limit_of(r))) < r;
}
