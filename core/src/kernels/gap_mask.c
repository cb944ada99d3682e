/* Exact gaps from the mask alone, a point at a time, with a row of the mask in each lane.
 *
 * Near the point, counting zeros finds each row's nearest solid pixel on either side. Further out,
 * the search goes down the mask's pyramid, nearest part first, and so passes over empty space.
 */
#include "gap.h"

/* The radius beyond which the pyramid is quicker than rows. */
#define NEAR 128

/* Where a point is along one axis. */
struct place {
    int32_t pixel;
    float before, after; /* to the pixel's two edges */
};

struct search {
    const hm_mask *mask;
    float x, y;
    struct place across, down;
    float squared;
    /* Once `squared` is known, a second pass picks among the pixels that give it. */
    bool locating;
    double exact, exact_rest;
    float nx, ny;
};

INLINE struct place place_of(float v)
{
    int32_t pixel = LANE(floor_i(splat(v)), 0);
    return (struct place){pixel, v - (float)pixel, (float)(pixel + 1) - v};
}

INLINE struct search search_from(const hm_mask *mask, const struct gaps *gaps, int32_t row)
{
    float x = gaps->x[row], y = gaps->y[row];
    return (struct search){
        .mask = mask, .x = x, .y = y, .across = place_of(x), .down = place_of(y)};
}

/* The distance along one axis to the pixels from `first` to `last`. */
INLINE vf distance_to(struct place place, vi first, vi last)
{
    vf ahead = to_float(first - (place.pixel + 1)) + place.after;
    return max_f(max_f(ahead, to_float((place.pixel - 1) - last) + place.before), splat(0));
}

INLINE float distance_to_one(struct place place, int32_t first, int32_t last)
{
    return LANE(distance_to(place, splat_i(first), splat_i(last)), 0);
}

/* Given each row's free pixels, leftward from the point's neighbour and rightward from its own. */
INLINE vf squared_in_rows(const struct search *search, vf dy, vi left, vi right)
{
    vf dx =
        min_f(to_float(left) + search->across.before, to_float(right - 1) + search->across.after);
    dx = max_f(dx, splat(0));
    return dx * dx + dy * dy;
}

/* ---- Choosing among equals ---- */

/* The order is by the sum of the two squares without rounding, then by ny, then by nx. */
static void KERNEL(consider_pixel)(struct search *search, int32_t x, int32_t y)
{
    float dx = distance_to_one(search->across, x, x), dy = distance_to_one(search->down, y, y);
    if (dx * dx + dy * dy != search->squared)
        return;
    double longer = dx > dy ? dx : dy, shorter = dx > dy ? dy : dx;
    double exact = longer * longer + shorter * shorter;
    double rest = shorter * shorter - (exact - longer * longer);
    float nx = search->x < (float)x         ? (float)x
               : search->x > (float)(x + 1) ? (float)(x + 1)
                                            : search->x;
    float ny = search->y < (float)y         ? (float)y
               : search->y > (float)(y + 1) ? (float)(y + 1)
                                            : search->y;
    bool better = exact != search->exact       ? exact < search->exact
                  : rest != search->exact_rest ? rest < search->exact_rest
                  : ny != search->ny           ? ny < search->ny
                                               : nx < search->nx;
    if (better) {
        search->exact = exact;
        search->exact_rest = rest;
        search->nx = nx;
        search->ny = ny;
    }
}

INLINE void consider_rows(struct search *search, int32_t y, vf squared, vi left, vi right)
{
    for (unsigned rows = lane_bits(equal(squared, splat(search->squared))); rows;
         rows &= rows - 1) {
        int lane = __builtin_ctz(rows);
        KERNEL(consider_pixel)(search, search->across.pixel - 1 - LANE(left, lane), y + lane);
        KERNEL(consider_pixel)(search, search->across.pixel + LANE(right, lane), y + lane);
    }
}

/* ---- Near ---- */

/* The squared distances in a vector of rows, `offset` below the point's own, as far as `words`
 * strips to either side. What lies further is taken to be just there. */
INLINE vf scan_rows(struct search *search, int32_t offset, int32_t words, vf dy, bool locating)
{
    const hm_mask *mask = search->mask;
    const int32_t strip = search->across.pixel >> 5, shift = search->across.pixel & 31;
    const int32_t y = min_int(max_int(search->down.pixel + offset, -TILE), mask->height);
    vi left = {0}, right = {0};
    vu leftmost = (vu)load_i(mask_strip(mask, strip - words) + y);
    vu rightmost = (vu)load_i(mask_strip(mask, strip + words) + y);
    for (int32_t k = words - 1; k >= 0; k--) {
        vu next_left = (vu)load_i(mask_strip(mask, strip - k) + y);
        vu next_right = (vu)load_i(mask_strip(mask, strip + k) + y);
        vu on_left = funnel(leftmost, next_left, shift);
        vu on_right = funnel(next_right, rightmost, shift);
        bool outermost = k == words - 1;
        left = outermost ? leading_zeros(on_left)
                         : pick_i(is_zero((vi)on_left), left + TILE, leading_zeros(on_left));
        right = outermost ? trailing_zeros(on_right)
                          : pick_i(is_zero((vi)on_right), right + TILE, trailing_zeros(on_right));
        leftmost = next_left;
        rightmost = next_right;
    }
    vf squared = squared_in_rows(search, dy, left, right);
    if (locating)
        consider_rows(search, search->down.pixel + offset, squared, left, right);
    return squared;
}

/* Returns the squared gap if the gap is under `radius` - 1, and otherwise no less than that. */
INLINE float scan_near(struct search *search, int32_t radius, bool locating)
{
    const int32_t words = (radius + TILE - 1) / TILE;
    const vf lanes = to_float(lane_numbers());
    vf least = splat(INFINITY);
    for (int32_t k = 0; k < radius; k += LANES) {
        vf above = (float)(k + LANES - 1) - lanes + search->down.before;
        vf below = max_f((float)(k - 1) + lanes + search->down.after, splat(0));
        least = min_f(least, scan_rows(search, -k - LANES, words, above, locating));
        least = min_f(least, scan_rows(search, k, words, below, locating));
        if (LANES == 1 && (float)(k * k) > LANE(least, 0))
            break;
    }
    return least_lane(least);
}

/* ---- Far ---- */

static void KERNEL(scan_tile)(struct search *search, int32_t strip, int32_t top)
{
    const int32_t column = search->across.pixel, start = strip * TILE;
    const uint32_t leftward = strip_columns(strip, start, column);
    for (int32_t y = top; y < top + TILE; y += LANES) {
        vu bits = (vu)load_i(mask_strip(search->mask, strip) + y);
        vu on_left = bits & leftward, on_right = bits & ~leftward;
        /* Further than any limit, from anywhere. */
        vi none = splat_i(1 << 28);
        vi left =
            pick_i(is_zero((vi)on_left), none, leading_zeros(on_left) + (column - start - TILE));
        vi right = pick_i(is_zero((vi)on_right), none, trailing_zeros(on_right) + (start - column));
        vf dy = distance_to(search->down, lane_numbers() + y, lane_numbers() + y);
        vf squared = squared_in_rows(search, dy, left, right);
        if (search->locating) {
            consider_rows(search, y, squared, left, right);
        } else {
            float least = least_lane(squared);
            search->squared = least < search->squared ? least : search->squared;
        }
    }
}

static void KERNEL(scan_node)(struct search *search, int level, int32_t x, int32_t y)
{
    const struct level *nodes = &search->mask->levels[level];
    if (x >= nodes->width || y >= nodes->height || !nodes->occupied[y * nodes->width + x])
        return;
    const int32_t side = TILE << level, left = x * side - TILE, top = y * side - TILE;
    float dx = distance_to_one(search->across, left, left + side - 1);
    float dy = distance_to_one(search->down, top, top + side - 1);
    if (dx * dx + dy * dy > search->squared)
        return;
    if (level == 0) {
        KERNEL(scan_tile)(search, x - 1, top);
        return;
    }
    int nearest =
        (search->across.pixel >= left + side / 2) + 2 * (search->down.pixel >= top + side / 2);
    for (int i = 0; i < 4; i++)
        KERNEL(scan_node)
    (search, level - 1, 2 * x + ((nearest ^ i) & 1), 2 * y + ((nearest ^ i) >> 1));
}

static void KERNEL(scan_far)(struct search *search)
{
    KERNEL(scan_node)(search, search->mask->level_count - 1, 0, 0);
}

/* ---- Both ---- */

/* How many scans ahead to fetch a large mask's rows. */
#define AHEAD 4

INLINE void prefetch_near(const hm_mask *mask, int32_t x, int32_t y, int32_t radius)
{
    const int32_t words = (radius + TILE - 1) / TILE;
    if (x >= words * TILE && x < mask->width - words * TILE && y >= radius &&
        y < mask->height - radius)
        prefetch_rows(mask, mask_strip(mask, x / TILE - words) + (y - radius), 2 * words + 1,
                      2 * radius);
}

/* Rows that are yet to be answered. */
struct open_rows {
    LIST(int32_t, row);
    LIST(float, x);
    LIST(float, y);
    LIST(float, guess);
    LIST(float, limit);
};

/* Scans every row whose guess is within `radius`, and keeps the rest and those that it fails.
 * Returns how many. All scans of a pass take the same path, so no branch is mispredicted. */
INLINE size_t scan_all_within(const hm_mask *mask, struct gaps *gaps, struct open_rows *open,
                              size_t count, int32_t radius)
{
    const vf covered = splat((float)(radius - 1));
    LIST(int32_t, due);
    LIST(int32_t, columns);
    LIST(int32_t, rows);
    LIST(float, squared);
    _Alignas(64) float edges[4][BATCH];
    size_t due_count = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = load(open->x + i), y = load(open->y + i);
        const vi column = floor_i(x), row = floor_i(y);
        store_i(columns + i, column);
        store_i(rows + i, row);
        store(edges[0] + i, x - to_float(column));
        store(edges[1] + i, to_float(column + 1) - x);
        store(edges[2] + i, y - to_float(row));
        store(edges[3] + i, to_float(row + 1) - y);
        store(squared + i, splat(NAN));
        vmask within = less(min_f(load(open->guess + i), load(open->limit + i)), covered);
        within = both(within, first_lanes(count - i));
        append_i(due + due_count, within, lane_numbers() + (int32_t)i);
        due_count += count_lanes(within);
    }
    if (due_count == 0)
        return count;

    for (size_t k = 0; k < due_count; k++) {
        const int32_t i = due[k];
        if (mask_is_large(mask) && k + AHEAD < due_count)
            prefetch_near(mask, columns[due[k + AHEAD]], rows[due[k + AHEAD]], radius);
        struct search search = {mask, .across = {columns[i], edges[0][i], edges[1][i]},
                                .down = {rows[i], edges[2][i], edges[3][i]}};
        const float least = scan_near(&search, radius, false);
        squared[i] = least;
        gaps->squared[open->row[i]] = least;
    }

    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const vf least = load(squared + i), limit = load(open->limit + i);
        const vmask scanned = equal(least, least);
        vmask done = either(less(least, covered * covered), both(scanned, less(limit, covered)));
        vmask stays = without(first_lanes(count - i), done);
        append_i(open->row + kept, stays, load_i(open->row + i));
        append(open->x + kept, stays, load(open->x + i));
        append(open->y + kept, stays, load(open->y + i));
        append(open->guess + kept, stays, load(open->guess + i));
        append(open->limit + kept, stays, limit);
        kept += count_lanes(stays);
    }
    return kept;
}

void KERNEL(gaps_on_mask)(const hm_mask *mask, struct gaps *gaps, const int32_t *rows, size_t count)
{
    struct open_rows open;
    store(open.x + count, splat(0));
    store(open.y + count, splat(0));
    store(open.guess + count, splat(0));
    store(open.limit + count, splat(0));
    for (size_t i = 0; i < count; i++) {
        open.row[i] = rows[i];
        open.x[i] = gaps->x[rows[i]];
        open.y[i] = gaps->y[rows[i]];
        open.guess[i] = gaps->squared[rows[i]];
        open.limit[i] = gaps->limit[rows[i]];
    }
    count = scan_all_within(mask, gaps, &open, count, 16);
    count = scan_all_within(mask, gaps, &open, count, 32);
    count = scan_all_within(mask, gaps, &open, count, 48);
    count = scan_all_within(mask, gaps, &open, count, 64);
    for (int32_t radius = 96; radius <= NEAR; radius += 32)
        count = scan_all_within(mask, gaps, &open, count, radius);
    for (size_t i = 0; i < count; i++) {
        struct search search = search_from(mask, gaps, open.row[i]);
        search.squared = open.limit[i] * open.limit[i];
        KERNEL(scan_far)(&search);
        gaps->squared[open.row[i]] = search.squared;
    }
}

void KERNEL(nearest_on_mask)(const hm_mask *mask, struct gaps *gaps, int32_t row)
{
    struct search search = search_from(mask, gaps, row);
    search.squared = gaps->squared[row];
    search.locating = true;
    search.exact = INFINITY;
    search.nx = search.x;
    search.ny = search.y;
    if (search.squared < (NEAR - 2) * (NEAR - 2))
        scan_near(&search, (int32_t)sqrtf(search.squared) + 3, true);
    else
        KERNEL(scan_far)(&search);
    gaps->nx[row] = search.nx;
    gaps->ny[row] = search.ny;
}
