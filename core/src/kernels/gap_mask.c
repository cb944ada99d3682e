/* Exact gaps from the mask alone, a point at a time, with a row of the mask in each lane.
 *
 * Near the point, counting zeros finds each row's nearest solid pixel on either side. Further out,
 * the search goes down the mask's pyramid, nearest part first, and so passes over empty space.
 */
#include "gap.h"

/* The radius beyond which the pyramid is quicker than rows. */
#define NEAR 128
#define NONE_IN_ROW (1 << 20)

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
    int32_t pixel = floor_i(splat(v))[0];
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
    return distance_to(place, splat_i(first), splat_i(last))[0];
}

/* For a vector of rows from `y` on, given the free pixels leftward from the point's neighbour and
 * rightward from its own pixel. */
INLINE vf squared_in_rows(const struct search *search, int32_t y, vi left, vi right)
{
    vf dx =
        min_f(to_float(left) + search->across.before, to_float(right - 1) + search->across.after);
    vf dy = distance_to(search->down, lane_numbers() + y, lane_numbers() + y);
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

INLINE void consider_rows(struct search *search, int32_t y, vi left, vi right)
{
    vf squared = squared_in_rows(search, y, left, right);
    for (unsigned rows = lane_bits(equal(squared, splat(search->squared))); rows;
         rows &= rows - 1) {
        int lane = __builtin_ctz(rows);
        KERNEL(consider_pixel)(search, search->across.pixel - 1 - left[lane], y + lane);
        KERNEL(consider_pixel)(search, search->across.pixel + right[lane], y + lane);
    }
}

/* ---- Near ---- */

/* Covers every pixel that is nearer than `radius` - 1, and returns the least that it saw. */
INLINE float scan_near(struct search *search, int32_t radius, bool locating)
{
    const hm_mask *mask = search->mask;
    const int32_t strip = search->across.pixel >> 5, shift = search->across.pixel & 31;
    const int32_t words = (radius + TILE - 1) / TILE;
    const int32_t end = min_int(search->down.pixel + radius, mask->height + 1);
    vf least = splat(INFINITY);
    for (int32_t y = max_int(search->down.pixel - radius, -1); y < end; y += LANES) {
        vi left = splat_i(NONE_IN_ROW), right = left;
        vu leftmost = (vu)load_i(mask_strip(mask, strip - words) + y);
        vu rightmost = (vu)load_i(mask_strip(mask, strip + words) + y);
        for (int32_t k = words - 1; k >= 0; k--) {
            vu next_left = (vu)load_i(mask_strip(mask, strip - k) + y);
            vu next_right = (vu)load_i(mask_strip(mask, strip + k) + y);
            vu on_left = funnel(leftmost, next_left, shift);
            vu on_right = funnel(next_right, rightmost, shift);
            left = pick_i(is_zero((vi)on_left), left + TILE, leading_zeros(on_left));
            right = pick_i(is_zero((vi)on_right), right + TILE, trailing_zeros(on_right));
            leftmost = next_left;
            rightmost = next_right;
        }
        if (locating)
            consider_rows(search, y, left, right);
        else
            least = min_f(least, squared_in_rows(search, y, left, right));
    }
    return least_lane(least);
}

/* The least radius of whole vectors that covers `gap`, or more than NEAR. */
INLINE int32_t radius_for(float gap)
{
    const int32_t unit = LANES > 1 ? LANES / 2 : 1;
    return gap < NEAR ? ((int32_t)(gap + 0x1p-10f) + 1 + unit) / unit * unit : NEAR + 1;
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
        if (search->locating) {
            consider_rows(search, y, left, right);
        } else {
            float least = least_lane(squared_in_rows(search, y, left, right));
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

INLINE bool in_solid_outside(const struct search *search)
{
    const hm_mask *mask = search->mask;
    return mask->outside && ((uint32_t)search->across.pixel >= (uint32_t)mask->width ||
                             (uint32_t)search->down.pixel >= (uint32_t)mask->height);
}

INLINE float squared_gap(struct search search, float guess, float limit)
{
    if (in_solid_outside(&search))
        return 0;
    for (int32_t radius = radius_for(guess < limit ? guess : limit); radius <= NEAR;) {
        float squared = scan_near(&search, radius, false), covered = (float)(radius - 1);
        if (squared <= covered * covered)
            return squared;
        if (covered >= limit)
            return INFINITY;
        float gap = squared < NEAR * NEAR ? sqrtf(squared) : (float)(2 * radius);
        radius = radius_for(gap < limit ? gap : limit);
    }
    struct search far = search;
    far.squared = limit * limit;
    KERNEL(scan_far)(&far);
    return far.squared < limit * limit ? far.squared : INFINITY;
}

void KERNEL(gaps_on_mask)(const hm_mask *mask, struct gaps *gaps, const int32_t *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        float *answer = &gaps->squared[rows[i]];
        *answer = squared_gap(search_from(mask, gaps, rows[i]), *answer, gaps->limit[rows[i]]);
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
    int32_t radius = radius_for(sqrtf(search.squared));
    if (radius > NEAR)
        KERNEL(scan_far)(&search);
    else if (!in_solid_outside(&search))
        scan_near(&search, radius, true);
    gaps->nx[row] = search.nx;
    gaps->ny[row] = search.ny;
}
