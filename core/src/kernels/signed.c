/* Signed gaps. Inside a wall, the nearest-neighbour search of gap.h has solid and free swapped. */
#include "gap.h"

/* Answers the rows whose `solid` is `side`, in a list of their own. */
static NOINLINE void KERNEL(answer_side)(const hm_mask *mask, const hm_index *index,
                                         struct gaps *gaps, const int32_t *solid, int32_t side)
{
    struct gaps own;
    LIST(int32_t, rows);
    size_t count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vmask lanes =
            both(first_lanes(gaps->count - i), equal_i(load_i(solid + i), splat_i(side)));
        count = list_lanes(rows, count, lanes, i);
    }
    select_gaps(gaps, rows, count, &own);
    if (side)
        KERNEL(find_depths)(mask, &own);
    else
        KERNEL(gaps)(mask, index, &own, FIND_POINTS);
    for (size_t k = 0; k < count; k++) {
        gaps->squared[rows[k]] = own.squared[k];
        gaps->nx[rows[k]] = own.nx[k];
        gaps->ny[rows[k]] = own.ny[k];
    }
}

/* Returns how many of the points are in solid pixels. */
static NOINLINE size_t KERNEL(mark_solid)(const hm_mask *mask, const struct gaps *gaps,
                                          int32_t *solid)
{
    const struct terrain terrain = terrain_of(mask, NULL);
    LIST(int32_t, offsets);
    LIST(int32_t, columns);
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const struct pixels at = pixels_at(&terrain, load(gaps->x + i), load(gaps->y + i));
        store_i(offsets + i, word_offset(&terrain, at));
        store_i(columns + i, at.x & 31);
    }
    fetch(solid, terrain.words, offsets, gaps->count);
    size_t count = 0;
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const vmask buried =
            both(first_lanes(gaps->count - i), is_odd(load_i(solid + i) >> load_i(columns + i)));
        store_i(solid + i, ones_where(buried));
        count += count_lanes(buried);
    }
    return count;
}

/* Buried points would waste a search for their gap, but a few cost less than a second list. */
void KERNEL(signed_gaps)(const hm_mask *mask, const hm_index *index, struct gaps *gaps,
                         int32_t *solid)
{
    const size_t buried = KERNEL(mark_solid)(mask, gaps, solid);
    if (buried <= gaps->count / BURIED_SHARE)
        KERNEL(gaps)(mask, index, gaps, FIND_POINTS);
    else if (buried < gaps->count)
        KERNEL(answer_side)(mask, index, gaps, solid, 0);
    if (buried > 0)
        KERNEL(answer_side)(mask, index, gaps, solid, 1);
}
