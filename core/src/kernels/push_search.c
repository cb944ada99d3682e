/* Lists the pushed circles for which a pixel corner may be nearer, and searches for each. */
#include "push_search.h"

/* How far past the least that it could be a free corner is first sought. */
#define FIRST_SEARCH 8.0f
/* How many searches ahead to fetch the index's corners. */
#define SEARCHES_AHEAD 2

/* Rows are listed in groups, since the search on the mask needs much of the stack. */
#define SEARCH_GROUP 128

struct corner_searches {
    _Alignas(64) int32_t row[SEARCH_GROUP + LANES];
    /* The rest are by row, within the group. */
    float squared[SEARCH_GROUP]; /* of the distance to beat */
    float range[SEARCH_GROUP];   /* of the first look, and the box around what that takes in */
    int32_t first_x[SEARCH_GROUP], last_x[SEARCH_GROUP], first_y[SEARCH_GROUP],
        last_y[SEARCH_GROUP];
};

/* Makes the places that are beyond their reach NaN. Returns the lanes that need a search. */
INLINE vmask plan_searches(struct pushes *pushes, const struct push_history *history,
                           struct corner_searches *searches, size_t i)
{
    const vf x = load(history->x + i), y = load(history->y + i), least = load(history->least + i);
    const vf gone = length_of(load(pushes->x + i) - x, load(pushes->y + i) - y);
    const vmask within_reach = at_most(gone, load(pushes->reach + i));
    const vf furthest = pick(within_reach, gone, load(pushes->reach + i));
    store(pushes->x + i, pick(within_reach, load(pushes->x + i), splat(NAN)));
    store(pushes->y + i, pick(within_reach, load(pushes->y + i), splat(NAN)));
    /* A corner counts only with 0.01 pixels to spare, so it is that much further than `least`. */
    const vmask open = without(both(first_lanes(pushes->count - i), at_most(least, furthest)),
                               both(within_reach, at_most(gone, least + 0.009f)));
    if (!any(open))
        return open;

    const vf range = min_f(least + FIRST_SEARCH, range_for(furthest * furthest));
    const vf solid_x[] = {load(history->solid_x[0] + i), load(history->solid_x[1] + i)};
    const vf solid_y[] = {load(history->solid_y[0] + i), load(history->solid_y[1] + i)};
    const struct corner_spans spans =
        bound_free_corners(x, y, load(pushes->r + i), solid_x, solid_y, range);
    store(searches->squared + i % SEARCH_GROUP, furthest * furthest);
    store(searches->range + i % SEARCH_GROUP, range);
    store_i(searches->first_x + i % SEARCH_GROUP, spans.first_x);
    store_i(searches->last_x + i % SEARCH_GROUP, spans.last_x);
    store_i(searches->first_y + i % SEARCH_GROUP, spans.first_y);
    store_i(searches->last_y + i % SEARCH_GROUP, spans.last_y);
    return open;
}

INLINE struct corner_box first_box(const struct corner_searches *searches, int32_t row)
{
    row %= SEARCH_GROUP;
    return (struct corner_box){searches->first_x[row], searches->last_x[row],
                               searches->first_y[row], searches->last_y[row]};
}

INLINE void finish_group(const hm_mask *mask, const hm_index *index, struct pushes *pushes,
                         const struct push_history *history, struct gaps *working_space,
                         size_t first)
{
    struct corner_searches searches;
    size_t count = 0;
    for (size_t i = first; i < pushes->count && i < first + SEARCH_GROUP; i += LANES)
        count = list_lanes(searches.row, count, plan_searches(pushes, history, &searches, i), i);
    for (size_t k = 0; k < count; k++) {
        if (index && k + SEARCHES_AHEAD < count)
            KERNEL(prefetch_corners)(index, first_box(&searches, searches.row[k + SEARCHES_AHEAD]));
        const int32_t row = searches.row[k];
        struct corner_search search = {
            mask,
            index,
            working_space,
            history->x[row],
            history->y[row],
            pushes->r[row],
            {history->solid_x[0][row], history->solid_x[1][row]},
            {history->solid_y[0][row], history->solid_y[1][row]},
            pushes->x[row],
            pushes->y[row],
            searches.squared[row % SEARCH_GROUP],
            isnan(pushes->x[row]) ? UINT64_MAX : 0,
            false,
        };
        if (!index || !KERNEL(look_up_free_corner)(&search, first_box(&searches, row),
                                                   searches.range[row % SEARCH_GROUP]))
            KERNEL(find_free_corner)(&search);
        pushes->x[row] = search.free_x;
        pushes->y[row] = search.free_y;
    }
}

void KERNEL(finish_pushes)(const hm_mask *mask, const hm_index *index, struct pushes *pushes,
                           const struct push_history *history, struct gaps *working_space)
{
    for (size_t first = 0; first < pushes->count; first += SEARCH_GROUP)
        finish_group(mask, index, pushes, history, working_space, first);
}
