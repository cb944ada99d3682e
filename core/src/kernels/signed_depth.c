/* How deep points are in their walls: the search for a gap, with solid and free swapped. The index
 * knows nothing of that, so most points are scanned. A scan also names the nearest row, from which
 * the nearest point follows with no second search, unless there is a tie. */
#include "gap_scan.h"
#include "rows.h"

/* The furthest that these scans look. */
#define WIDEST_DEPTH_SCAN 64
/* A tile with a free pixel is usually this much nearer than the pixel. */
#define DEPTH_PAST_TILE 12.0f

/* A lower bound on each point's depth: the way to the nearest of the 4 x 4 tiles around it that has
 * a free pixel, or out of them. */
INLINE vf least_depths(const hm_mask *mask, vf x, vf y)
{
    const struct level *tiles = &mask->levels[0];
    const vf on_x = min_f(max_f(x, splat(0)), splat((float)mask->width));
    const vf on_y = min_f(max_f(y, splat(0)), splat((float)mask->height));
    const vi column = (floor_i(on_x) + TILE / 2) >> 5, row = (floor_i(on_y) + TILE / 2) >> 5;
    /* From the corner in the middle of those tiles. */
    const vf across = on_x - to_float(column * TILE), down = on_y - to_float(row * TILE);
    const vf to_rim = 2 * TILE - max_f(abs_f(across), abs_f(down));
    vf least = to_rim * to_rim;
    UNROLL(4)
    for (int j = 0; j < 4; j++) {
        /* Past the end of a row this reads other tiles or padding, which can only lower the bound.
         */
        const vi contents =
            gather(tiles->contents,
                   clamp_i(row + (j - 1), 0, tiles->height - 1) * tiles->width + column - 1);
        vf dx = splat(2 * TILE);
        UNROLL(4)
        for (int i = 0; i < 4; i++) {
            const vf to_tile = abs_f(across - ((float)i - 1.5f) * TILE) - 0.5f * TILE;
            dx = pick(is_zero(contents & HAS_FREE << 8 * i), dx, min_f(dx, to_tile));
        }
        const vf dy = max_f(abs_f(down - ((float)j - 1.5f) * TILE) - 0.5f * TILE, splat(0));
        dx = max_f(dx, splat(0));
        least = min_f(least, dx * dx + dy * dy);
    }
    /* A point beyond the mask is in a solid outside, and is that much further from all that is
     * free. */
    return sqrt_f(least + (x - on_x) * (x - on_x) + (y - on_y) * (y - on_y)) * (1 - 0x1p-20f) -
           0x1p-10f;
}

/* By row of the gaps. */
struct depths {
    LIST(float, guess);         /* infinite once there is nothing more to scan */
    LIST(int32_t, nearest_row); /* of the mask, from the point's own; NO_ROW unless just one is */
};

#define NO_ROW INT32_MAX

/* As scan_near. */
INLINE float scan_for_row(struct gap_search *search, int32_t radius, int32_t *nearest_row)
{
    const int32_t words = (radius + TILE - 1) / TILE;
    const vf lanes = to_float(lane_numbers());
    vf squares[2 * WIDEST_DEPTH_SCAN / LANES], least = splat(INFINITY);
    UNROLL(8)
    for (int32_t k = -radius; k < radius; k += LANES) {
        const vf dy = k < 0 ? (float)(-k - 1) - lanes + search->down.before
                            : max_f((float)(k - 1) + lanes + search->down.after, splat(0));
        squares[(k + radius) / LANES] = scan_rows(search, k, words, dy, false);
        least = min_f(least, squares[(k + radius) / LANES]);
    }
    const float squared = least_lane(least);
    uint64_t above = 0, below = 0;
    UNROLL(4)
    for (int32_t k = 0; k < radius; k += LANES) {
        above |= (uint64_t)lane_bits(equal(squares[k / LANES], splat(squared))) << k;
        below |= (uint64_t)lane_bits(equal(squares[(k + radius) / LANES], splat(squared))) << k;
    }
    const uint64_t rows = above | below;
    const bool is_tie = (rows & (rows - 1)) | (above & below);
    *nearest_row = is_tie ? NO_ROW : zeros_below_64(rows) - (radius & -(above != 0));
    return squared;
}

/* Scans the rows whose guess is within `radius`, and raises the guess of those that prove deeper.
 */
INLINE void scan_depths_within(const hm_mask *mask, struct gaps *gaps, struct depths *depths,
                               int32_t radius)
{
    const float covered = (float)(radius - 1);
    LIST(int32_t, due);
    size_t count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES)
        count = list_lanes(due, count, less(load(depths->guess + i), splat(covered)), i);
    for (size_t k = 0; k < count; k++) {
        struct gap_search search = search_from(mask, gaps, due[k], SEEK_FREE);
        gaps->squared[due[k]] = scan_for_row(&search, radius, &depths->nearest_row[due[k]]);
    }
    for (size_t i = 0; i < gaps->count && count > 0; i += LANES) {
        const vf guess = load(depths->guess + i), squared = load(gaps->squared + i),
                 limit = load(gaps->limit + i);
        const vmask done =
            either(less(squared, splat(covered * covered)), less(limit, splat(covered)));
        /* What a scan finds beyond its radius is at least near the truth. */
        const vf raised = max_f(min_f(sqrt_f(squared), limit), splat(covered));
        store(depths->guess + i,
              pick(less(guess, splat(covered)), pick(done, splat(INFINITY), raised), guess));
    }
}

/* On one axis, from the points to the pixels that are `offset` from their own. */
INLINE vf distance_by_offset(vf v, vi offset)
{
    const vi pixel = floor_i(v);
    const vf ahead = to_float(offset - 1) + (to_float(pixel + 1) - v);
    return max_f(max_f(ahead, to_float(~offset) + (v - to_float(pixel))), splat(0));
}

INLINE vf into_pixels(vf v, vi offset)
{
    const vf low = to_float(floor_i(v) + offset);
    return min_f(max_f(v, low), low + 1.0f);
}

/* In its row, the nearest free pixel is in line with the point, or as far to one side as the depth
 * says. Returns those of the `lanes` in which it is not just one of the three. */
INLINE vmask place_nearest_points(const struct terrain *terrain, struct gaps *gaps,
                                  const struct depths *depths, size_t i, vmask lanes)
{
    const vf x = load(gaps->x + i), y = load(gaps->y + i);
    const vmask has_row = without(lanes, equal_i(load_i(depths->nearest_row + i), splat_i(NO_ROW)));
    const vi down = pick_i(has_row, load_i(depths->nearest_row + i), splat_i(0));
    const vf squared = pick(has_row, load(gaps->squared + i), splat(0)),
             dy = distance_by_offset(y, down);
    const vf dx = sqrt_f(max_f(squared - dy * dy, splat(0))), before = x - to_float(floor_i(x));
    const vi left = ~floor_i(dx - before + 0.5f), right = floor_i(dx + before + 0.5f);
    const vi sides[] = {left, right, splat_i(0)};
    vi across = {0}, matches = {0};
    for (int k = 0; k < 3; k++) {
        const vf to_side = distance_by_offset(x, sides[k]);
        vmask match = both(has_row, equal(to_side * to_side + dy * dy, squared));
        match = k < 2 ? without(match, is_zero(sides[k])) : match;
        match = without(match, is_solid(terrain, onto_border(terrain, floor_i(x) + sides[k],
                                                             floor_i(y) + down)));
        across = pick_i(match, sides[k], across);
        matches += ones_where(match);
    }
    store(gaps->nx + i, into_pixels(x, across));
    store(gaps->ny + i, into_pixels(y, down));
    return without(lanes, equal_i(matches, splat_i(1)));
}

void KERNEL(find_depths)(const hm_mask *mask, struct gaps *gaps)
{
    struct depths depths;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vf least = least_depths(mask, load(gaps->x + i), load(gaps->y + i));
        const vf limit = load(gaps->limit + i);
        const vmask open = without(first_lanes(gaps->count - i), less(limit, least));
        store(gaps->squared + i, splat(INFINITY));
        store(depths.guess + i, pick(open, min_f(least + DEPTH_PAST_TILE, limit), splat(INFINITY)));
        store_i(depths.nearest_row + i, splat_i(NO_ROW));
    }
    /* A constant radius unrolls the scan. */
    scan_depths_within(mask, gaps, &depths, 16);
    scan_depths_within(mask, gaps, &depths, 32);
    scan_depths_within(mask, gaps, &depths, 48);
    scan_depths_within(mask, gaps, &depths, WIDEST_DEPTH_SCAN);

    LIST(int32_t, rows);
    size_t count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vmask deeper = less(load(depths.guess + i), splat(INFINITY));
        store(gaps->squared + i, pick(deeper, load(depths.guess + i), load(gaps->squared + i)));
        store_i(depths.nearest_row + i,
                pick_i(deeper, splat_i(NO_ROW), load_i(depths.nearest_row + i)));
        count = list_lanes(rows, count, deeper, i);
    }
    if (count > 0)
        KERNEL(depths_on_mask)(mask, gaps, rows, count);

    const struct terrain terrain = terrain_of(mask, NULL);
    count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vf limit = load(gaps->limit + i);
        const vmask found = less(load(gaps->squared + i), limit * limit);
        count = list_lanes(rows, count, place_nearest_points(&terrain, gaps, &depths, i, found), i);
    }
    for (size_t k = 0; k < count; k++)
        KERNEL(nearest_on_mask)(mask, gaps, rows[k], SEEK_FREE);
}
