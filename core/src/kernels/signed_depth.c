/* Penetration depth: the distance from a buried point to the nearest free pixel. The index does not
 * hold that, so the mask is scanned. Shallow points are scanned all round, and deeper ones by
 * branch and bound over bands of 32 rows. A scan also records the nearest row, which gives the
 * nearest point with no second search unless there is a tie. */
#include "gap_scan.h"
#include "rows.h"

/* A point's own band and two on each side, as far as two tiles to each side, settle any depth that
 * is less than DEEPEST_SCAN. */
#define DEPTH_BANDS 5
#define DEEPEST_SCAN (2 * TILE - 1)

#define NO_ROW INT32_MAX

/* By row of the gaps. */
struct depths {
    /* Less than any squared depth that each band could give; infinite once it has been scanned. */
    _Alignas(64) float bounds[DEPTH_BANDS][BATCH + LANES];
    int32_t *nearest_row; /* of the mask, from the point's own; NO_ROW unless just one is */
};

/* Which of the 5 x 5 tiles around each point of a vector have a free pixel: a byte for each column
 * of them, with HAS_FREE shifted up by each one's band. The fifth column is in `last`. */
INLINE vi find_free_tiles(const struct level *tiles, vi column, vi row, vi *last)
{
    int32_t starts[DEPTH_BANDS][LANES], low[LANES], high[LANES];
    /* Past the end of a row this reads other tiles or padding, which can only lower a bound. */
    const vi first = clamp_i(column, -1, tiles->width - 2) - 1;
    for (int j = 0; j < DEPTH_BANDS; j++)
        store_i(starts[j], clamp_i(row + (j - 1), 0, tiles->height - 1) * tiles->width + first);
    for (int lane = 0; lane < LANES; lane++) {
        uint64_t bits = 0, contents;
        UNROLL(5)
        for (int j = 0; j < DEPTH_BANDS; j++) {
            memcpy(&contents, tiles->contents + starts[j][lane], sizeof contents);
            bits |= (contents & (uint64_t)0x0101010101 * HAS_FREE) << j;
        }
        low[lane] = (int32_t)(uint32_t)bits;
        high[lane] = (int32_t)(bits >> 32);
    }
    *last = load_i(high);
    return load_i(low);
}

/* Bounds each band by its nearest tile that has a free pixel, and returns the least of them. */
INLINE vf bound_bands(const hm_mask *mask, vf x, vf y, struct depths *depths, size_t i)
{
    const vi column = floor_i(x) >> 5, row = floor_i(y) >> 5;
    const vf left = x - to_float(column * TILE), up = y - to_float(row * TILE);
    const vf to_tile[] = {left + TILE, left, splat(0), TILE - left, 2 * TILE - left};
    const vf to_band[] = {up + TILE, up, splat(0), TILE - up, 2 * TILE - up};
    vi last;
    const vi first = find_free_tiles(&mask->levels[0], column, row, &last);
    vf least = splat(INFINITY);
    UNROLL(5)
    for (int j = 0; j < DEPTH_BANDS; j++) {
        vf dx = pick(is_zero(last & HAS_FREE << j), splat(INFINITY), to_tile[4]);
        UNROLL(4)
        for (int k = 0; k < 4; k++)
            dx = pick(is_zero(first & HAS_FREE << (8 * k + j)), dx, min_f(dx, to_tile[k]));
        const vf bound = (dx * dx + to_band[j] * to_band[j]) * (1 - 0x1p-16f) - 0x1p-8f;
        store(depths->bounds[j] + i, bound);
        least = min_f(least, bound);
    }
    return least;
}

/* Scans 32 rows of one point, as far as `words` strips to either side, and keeps the nearest. They
 * are two runs of 16, which start `upper` and `lower` rows below its own. */
INLINE void scan_for_row(struct gap_search *search, int32_t upper, int32_t lower, int32_t words,
                         float *best, int32_t *nearest_row)
{
    vf squares[TILE / LANES], least = splat(INFINITY);
    UNROLL(8)
    for (int32_t k = 0; k < TILE; k += LANES) {
        const int32_t offset = k < 16 ? upper + k : lower + k - 16;
        const vf down = to_float(lane_numbers()) + (float)offset;
        const vf dy = max_f(down - 1.0f + search->down.after, -1.0f - down + search->down.before);
        squares[k / LANES] = scan_rows(search, offset, words, max_f(dy, splat(0)), false);
        least = min_f(least, squares[k / LANES]);
    }
    const float squared = least_lane(least);
    uint32_t rows = 0;
    UNROLL(8)
    for (int32_t k = 0; k < TILE; k += LANES)
        rows |= lane_bits(equal(squares[k / LANES], splat(squared))) << k;
    const int32_t first = zeros_below(rows), row = first + (first < 16 ? upper : lower - 16);
    const int32_t choices[] = {*nearest_row, NO_ROW, rows & (rows - 1) ? NO_ROW : row};
    *nearest_row = choices[(squared <= *best) + (squared < *best)];
    *best = lesser_f(squared, *best);
}

/* Scans the rows of the listed points that are within `radius`, but not within 16 less. */
INLINE void scan_shallow(const hm_mask *mask, struct gaps *gaps, struct depths *depths,
                         const int32_t *rows, size_t count, int32_t radius)
{
    for (size_t k = 0; k < count; k++) {
        struct gap_search search = search_from(mask, gaps, rows[k], SEEK_FREE);
        scan_for_row(&search, -radius, radius - 16, 1, &gaps->squared[rows[k]],
                     &depths->nearest_row[rows[k]]);
    }
}

/* The points that scans within `radius` would settle, by what has been found so far. */
INLINE vmask is_within(const struct gaps *gaps, size_t i, int32_t radius)
{
    const vf squared = load(gaps->squared + i), covered = splat((float)(radius - 1));
    return either(less(squared, covered * covered),
                  both(less(squared, splat(INFINITY)), less(load(gaps->limit + i), covered)));
}

/* Lists each point's band with the least bound, if that could give its answer or tie with it. An
 * entry is 8 x the row + the band. Returns how many there are. */
INLINE size_t list_bands(const struct gaps *gaps, struct depths *depths, const vmask *open,
                         int32_t *due)
{
    size_t count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        vf least = load(depths->bounds[0] + i);
        vi band = {0};
        UNROLL(4)
        for (int j = 1; j < DEPTH_BANDS; j++) {
            band = pick_i(less(load(depths->bounds[j] + i), least), splat_i(j), band);
            least = min_f(least, load(depths->bounds[j] + i));
        }
        const vf limit = min_f(load(gaps->limit + i), splat(DEEPEST_SCAN));
        const vmask lanes =
            both(open[i / LANES], less(least, min_f(load(gaps->squared + i), limit * limit)));
        append_i(due + count, lanes, (lane_numbers() + (int32_t)i) * 8 + band);
        count += count_lanes(lanes);
    }
    return count;
}

INLINE void scan_bands(const hm_mask *mask, struct gaps *gaps, struct depths *depths,
                       const int32_t *due, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        const int32_t row = due[k] >> 3, band = due[k] & 7;
        struct gap_search search = search_from(mask, gaps, row, SEEK_FREE);
        const int32_t offset = (band - DEPTH_BANDS / 2) * TILE - (search.down.pixel & 31);
        scan_for_row(&search, offset, offset + 16, 2, &gaps->squared[row],
                     &depths->nearest_row[row]);
        depths->bounds[band][row] = INFINITY;
    }
}

/* Lists the `rows` that are deeper than the scans reach, and returns how many. */
static NOINLINE size_t KERNEL(scan_depths)(const hm_mask *mask, struct gaps *gaps,
                                           int32_t *nearest_row, int32_t *rows)
{
    /* A copy, which no store to the lists can alias. */
    const hm_mask copy = *mask;
    struct depths depths;
    depths.nearest_row = nearest_row;
    size_t count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vf least = bound_bands(&copy, load(gaps->x + i), load(gaps->y + i), &depths, i);
        const vmask shallow = less(least, splat(SHALLOW_TILE * SHALLOW_TILE));
        count = list_lanes(rows, count, both(first_lanes(gaps->count - i), shallow), i);
        store(gaps->squared + i, splat(INFINITY));
        store_i(nearest_row + i, splat_i(NO_ROW));
    }
    scan_shallow(&copy, gaps, &depths, rows, count, 16);
    count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES)
        count = list_lanes(rows, count, without(is_within(gaps, i, 32), is_within(gaps, i, 16)), i);
    scan_shallow(&copy, gaps, &depths, rows, count, 32);

    vmask open[BATCH / LANES];
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vmask done = is_within(gaps, i, 32);
        open[i / LANES] = without(first_lanes(gaps->count - i), done);
        /* A band's scan would find the shallow scan's pixel again and take it for a tie, so that
         * result is dropped. */
        store(gaps->squared + i, pick(done, load(gaps->squared + i), splat(INFINITY)));
    }
    while ((count = list_bands(gaps, &depths, open, rows)) > 0)
        scan_bands(&copy, gaps, &depths, rows, count);

    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vf squared = load(gaps->squared + i), covered = splat(DEEPEST_SCAN);
        const vmask deeper = both(open[i / LANES], both(at_most(covered * covered, squared),
                                                        less(covered, load(gaps->limit + i))));
        /* gaps_on_mask expects a guess at the depth in `squared`. */
        store(gaps->squared + i, pick(deeper, min_f(sqrt_f(squared), 1.5f * covered), squared));
        store_i(nearest_row + i, pick_i(deeper, splat_i(NO_ROW), load_i(nearest_row + i)));
        count = list_lanes(rows, count, deeper, i);
    }
    return count;
}

/* On one axis, from the points to the pixels that are `offset` from their own. */
INLINE vf distance_by_offset(vf v, vi offset)
{
    const vi pixel = floor_i(v);
    const vf ahead = to_float(offset - 1) + (to_float(pixel + 1) - v);
    return max_f(max_f(ahead, to_float(~offset) + (v - to_float(pixel))), splat(0));
}

/* In its row, the nearest free pixel is in line with the point, or to its left or right by what the
 * depth implies. Returns the `lanes` in which not exactly one of those three fits. */
INLINE vmask place_nearest_points(const struct terrain *terrain, struct gaps *gaps,
                                  const int32_t *nearest_row, size_t i, vmask lanes)
{
    const vf x = load(gaps->x + i), y = load(gaps->y + i);
    const vmask has_row = without(lanes, equal_i(load_i(nearest_row + i), splat_i(NO_ROW)));
    const vi down = pick_i(has_row, load_i(nearest_row + i), splat_i(0));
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
    store(gaps->nx + i, into_pixels(x, floor_i(x) + across));
    store(gaps->ny + i, into_pixels(y, floor_i(y) + down));
    return without(lanes, equal_i(matches, splat_i(1)));
}

void KERNEL(find_depths)(const hm_mask *mask, struct gaps *gaps)
{
    LIST(int32_t, nearest_row);
    LIST(int32_t, rows);
    size_t count = KERNEL(scan_depths)(mask, gaps, nearest_row, rows);
    if (count > 0)
        KERNEL(gaps_on_mask)(mask, gaps, rows, count, SEEK_FREE);

    const struct terrain terrain = terrain_of(mask, NULL);
    count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vf limit = load(gaps->limit + i);
        const vmask found = less(load(gaps->squared + i), limit * limit);
        count =
            list_lanes(rows, count, place_nearest_points(&terrain, gaps, nearest_row, i, found), i);
    }
    for (size_t k = 0; k < count; k++)
        locate_row(mask, NULL, gaps, rows[k], SEEK_FREE);
}
