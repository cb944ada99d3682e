/* Picks out the pushed circles for which a free pixel corner may be nearer, and searches for each.
 */
#include "push_search.h"

/* How far past the least that it could be a free corner is first sought. */
#define FIRST_SEARCH 8.0f

/* Makes the places that are beyond their reach NaN. Returns the lanes that need a search, and how
 * far the place is that it must beat. */
INLINE vmask plan_searches(struct pushes *pushes, const struct push_history *history, size_t i,
                           vf *furthest)
{
    const vf x = load(history->x + i), y = load(history->y + i), least = load(history->least + i);
    const vf gone = length_of(load(pushes->x + i) - x, load(pushes->y + i) - y);
    const vmask within_reach = at_most(gone, load(pushes->reach + i));
    *furthest = pick(within_reach, gone, load(pushes->reach + i));
    store(pushes->x + i, pick(within_reach, load(pushes->x + i), splat(NAN)));
    store(pushes->y + i, pick(within_reach, load(pushes->y + i), splat(NAN)));
    /* A corner counts only with 0.01 pixels to spare, so it is that much further than `least`. */
    return without(both(first_lanes(pushes->count - i), at_most(least, *furthest)),
                   both(within_reach, at_most(gone, least + 0.009f)));
}

void KERNEL(finish_pushes)(const hm_mask *mask, const hm_index *index, struct pushes *pushes,
                           const struct push_history *history, struct gaps *working_space)
{
    for (size_t i = 0; i < pushes->count; i += LANES) {
        vf furthest;
        unsigned lanes = lane_bits(plan_searches(pushes, history, i, &furthest));
        for (; lanes; lanes &= lanes - 1) {
            const size_t row = i + (size_t)zeros_below(lanes);
            struct corner_search search = {
                .mask = mask,
                .index = index,
                .gaps = working_space,
                .x = history->x[row],
                .y = history->y[row],
                .r = pushes->r[row],
                .solid_x = {history->solid_x[0][row], history->solid_x[1][row]},
                .solid_y = {history->solid_y[0][row], history->solid_y[1][row]},
                .free_x = pushes->x[row],
                .free_y = pushes->y[row],
                .squared = LANE(furthest, row - i) * LANE(furthest, row - i),
                .order = isnan(pushes->x[row]) ? UINT64_MAX : 0,
            };
            if (!index || !KERNEL(look_up_free_corner)(&search, history->least[row] + FIRST_SEARCH))
                KERNEL(find_free_corner)(&search);
            pushes->x[row] = search.free_x;
            pushes->y[row] = search.free_y;
        }
    }
}
