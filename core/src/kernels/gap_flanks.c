/* Long gaps, by branch and bound over bands of 32 rows.
 *
 * The index's flanks give the nearest solid pixel in each row of a band, however far that is, so
 * two or four vectors answer for the whole band. Each band's nearest walls give a lower bound for
 * it. The band with the least bound is scanned first, which usually rules out all the others. */
#include "gap_scan.h"

/* Points go through the passes in small groups, since each keeps three vectors between passes. */
#define FLANK_GROUP 32
/* A bound rounds differently from a gap, and may exceed it by this factor. */
#define BOUND_MARGIN (1 + 0x1p-20f)

/* How many bands take in all the rows within `limit` of a point. */
INLINE int32_t bands_for(const hm_index *index, float limit)
{
    const int32_t rows = limit < HM_MAX_SIDE ? (int32_t)limit + 1 : HM_MAX_SIDE;
    return min_int((rows + TILE - 1) / TILE * 2 + 1, index->bands);
}

INLINE vi first_band(const hm_index *index, vi row, int32_t bands)
{
    return clamp_i((row >> 5) + (1 - bands / 2), 0, index->bands - bands);
}

/* From a point down to the middle of a band. */
INLINE vf down_to_band(vi band, vf y)
{
    return to_float(band * TILE - TILE / 2) - y;
}

/* Lower bounds on the squared gap that a vector of bands could give. */
INLINE vf band_bounds(const hm_index *index, int32_t walls, float x, vf down)
{
    const float half_band = TILE / 2.0f + 0x1p-6f; /* and more than the rounding in `down` */
    const vf dy = max_f(abs_f(down) - half_band, splat(0));
    const vf dx = max_f(
        min_f(x - load(index->left_walls + walls), load(index->right_walls + walls) - x), splat(0));
    return dx * dx + dy * dy;
}

INLINE float scan_band(const hm_index *index, struct gap_search *search, int32_t band,
                       bool locating)
{
    const int32_t strip = search->across.pixel >> 5, column = search->across.pixel & 31;
    const uint32_t *rows = index->mask->words + strip * index->mask->stride + band_top(band);
    const uint32_t *flanks = tile_flanks(index, band, strip), leftward = (1u << column) - 1;
    vf least = splat(INFINITY);
    for (int32_t k = 0; k < TILE; k += LANES) {
        const vu bits = (vu)load_i(rows + k), beyond = (vu)load_i(flanks + k);
        const vu on_left = bits & leftward, on_right = bits & ~leftward;
        const vi left = column + pick_i(is_zero((vi)on_left), (vi)(beyond & NO_FLANK),
                                        leading_zeros(on_left) - TILE);
        const vi right =
            pick_i(is_zero((vi)on_right), (vi)(beyond >> 16) + TILE, trailing_zeros(on_right)) -
            column;
        const vi y = lane_numbers() + (band_top(band) + k);
        const vf squared = squared_in_rows(search, distance_to(search->down, y, y), left, right);
        if (locating)
            consider_rows(search, band_top(band) + k, squared, left, right);
        least = min_f(least, squared);
    }
    return least_lane(least);
}

/* Scans each band but `done` whose bound is within `squared`, and lowers that as it goes. */
INLINE void scan_other_bands(const hm_index *index, struct gap_search *search, int32_t done,
                             bool locating)
{
    const int32_t bands = bands_for(index, sqrtf(search->squared) + 1);
    const int32_t start = LANE(first_band(index, splat_i(search->down.pixel), bands), 0);
    const int32_t walls = (search->across.pixel >> 5) * index->wall_stride;
    for (int32_t first = start; first < start + bands; first += LANES) {
        const vi numbers = lane_numbers() + first;
        const vf bounds =
            band_bounds(index, walls + first, search->x, down_to_band(numbers, splat(search->y)));
        unsigned candidates =
            lane_bits(without(at_most(bounds, splat(search->squared * BOUND_MARGIN)),
                              equal_i(numbers, splat_i(done))));
        while (candidates) {
            const float squared =
                scan_band(index, search, first + zeros_below(candidates), locating);
            search->squared = squared < search->squared ? squared : search->squared;
            candidates &= (candidates - 1) &
                          lane_bits(at_most(bounds, splat(search->squared * BOUND_MARGIN)));
        }
    }
}

#define GROUP_LIST(type, name) _Alignas(64) type name[FLANK_GROUP + LANES]

struct flank_group {
    GROUP_LIST(int32_t, column);
    GROUP_LIST(int32_t, row);
    GROUP_LIST(float, left);
    GROUP_LIST(float, right);
    GROUP_LIST(float, up);
    GROUP_LIST(float, down);
    GROUP_LIST(int32_t, band);  /* the first to bound, and later the one with the least bound */
    GROUP_LIST(int32_t, walls); /* the offset of the first in the tables of walls */
    GROUP_LIST(float, to_band);
    GROUP_LIST(float, bound); /* the least of all */
    /* For each point and lane: the two least bounds so far, and how many bands after the first the
     * lesser one is. */
    vf least[FLANK_GROUP], second[FLANK_GROUP];
    int32_t ahead[FLANK_GROUP][LANES];
};

/* Returns how many bands each point must bound. It is the same for all, so that no branch is
 * mispredicted. */
INLINE int32_t place_group(const hm_index *index, const struct gaps *gaps, size_t first,
                           size_t count, struct flank_group *group)
{
    vf longest = splat(0);
    for (size_t i = 0; i < count; i += LANES)
        longest =
            max_f(longest, pick(first_lanes(count - i), load(gaps->limit + first + i), longest));
    const int32_t bands = bands_for(index, -least_lane(-longest));
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = load(gaps->x + first + i), y = load(gaps->y + first + i);
        const vi column = floor_i(x), row = floor_i(y), band = first_band(index, row, bands);
        store_i(group->column + i, column);
        store_i(group->row + i, row);
        store(group->left + i, x - to_float(column));
        store(group->right + i, to_float(column + 1) - x);
        store(group->up + i, y - to_float(row));
        store(group->down + i, to_float(row + 1) - y);
        store_i(group->band + i, band);
        store_i(group->walls + i, (column >> 5) * index->wall_stride + band);
        store(group->to_band + i, down_to_band(band, y));
        store(group->bound + i, splat(INFINITY));
    }
    return bands;
}

INLINE void bound_group_bands(const hm_index *index, float x, int32_t bands,
                              struct flank_group *group, size_t i)
{
    vf down = group->to_band[i] + to_float(lane_numbers() * TILE);
    vf least = band_bounds(index, group->walls[i], x, down), second = splat(INFINITY);
    vi ahead = lane_numbers(), numbers = ahead;
    for (int32_t k = LANES; k < bands; k += LANES) {
        numbers += LANES;
        down = group->to_band[i] + to_float(numbers * TILE);
        const vf bounds = band_bounds(index, group->walls[i] + k, x, down);
        ahead = pick_i(less(bounds, least), numbers, ahead);
        second = min_f(second, max_f(least, bounds));
        least = min_f(least, bounds);
    }
    group->least[i] = least;
    group->second[i] = second;
    store_i(group->ahead[i], ahead);
    group->bound[i] = least_lane(least);
}

INLINE void answer_group(const hm_index *index, struct gaps *gaps, size_t first, size_t count)
{
    struct flank_group group;
    const int32_t bands = place_group(index, gaps, first, count, &group);
    for (size_t i = 0; i < count; i++)
        bound_group_bands(index, gaps->x[first + i], bands, &group, i);

    GROUP_LIST(int32_t, open);
    size_t open_count = 0, contested = 0;
    for (size_t i = 0; i < count; i += LANES) {
        /* No gap on the mask is this long, and a band with no wall must not be scanned. */
        const vf limit = min_f(load(gaps->limit + first + i), splat(2 * HM_MAX_SIDE));
        const vmask within = at_most(load(group.bound + i), limit * limit * BOUND_MARGIN);
        open_count = list_lanes(open, open_count, both(within, first_lanes(count - i)), i);
        store(gaps->squared + first + i, splat(INFINITY));
    }
    for (size_t k = 0; k < open_count; k++) {
        const int32_t i = open[k];
        const unsigned lanes = lane_bits(equal(group.least[i], splat(group.bound[i])));
        group.band[i] += group.ahead[i][zeros_below(lanes)];
    }
    float *squared = gaps->squared + first;
    for (size_t k = 0; k < open_count; k++) {
        const int32_t i = open[k];
        struct gap_search search = {.across = {group.column[i], group.left[i], group.right[i]},
                                    .down = {group.row[i], group.up[i], group.down[i]}};
        squared[i] = scan_band(index, &search, group.band[i], false);
    }
    for (size_t k = 0; k < open_count; k++) {
        const int32_t i = open[k];
        const vf best = splat(squared[i] * BOUND_MARGIN);
        open[contested] = i;
        contested +=
            count_lanes(at_most(group.least[i], best)) + any(at_most(group.second[i], best)) > 1;
    }
    for (size_t k = 0; k < contested; k++) {
        const int32_t i = open[k];
        struct gap_search search = search_from(index->mask, gaps, (int32_t)first + i, SEEK_SOLID);
        search.squared = squared[i];
        scan_other_bands(index, &search, group.band[i], false);
        squared[i] = search.squared;
    }
}

void KERNEL(gaps_by_flanks)(const hm_index *index, struct gaps *gaps)
{
    /* Copies, which no store to a list can alias. */
    const hm_mask mask = {.words = index->mask->words, .stride = index->mask->stride};
    hm_index tables = *index;
    tables.mask = &mask;
    for (size_t first = 0; first < gaps->count; first += FLANK_GROUP)
        answer_group(&tables, gaps, first,
                     gaps->count - first < FLANK_GROUP ? gaps->count - first : FLANK_GROUP);
}

void KERNEL(locate_by_flanks)(const hm_index *index, struct gap_search *search)
{
    scan_other_bands(index, search, -1, true);
}
