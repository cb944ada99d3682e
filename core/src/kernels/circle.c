/* The exact test of a circle against a mask. One look-up in the distance field is the broad phase,
 * and the circles that it leaves open get their exact gap. */
#include "circle.h"

#include "gap_window.h"

/* Valid circles that one look-up has not settled. */
struct unsure_circles {
    LIST(uint32_t, row);
    LIST(float, r);
    struct gaps gaps;
};

INLINE void add_unsure(struct unsure_circles *list, vmask lanes, const struct circles *circles,
                       size_t i, vi rows)
{
    const size_t count = list->gaps.count;
    append_i(list->row + count, lanes, rows);
    append(list->r + count, lanes, load(circles->r + i));
    append(list->gaps.x + count, lanes, load(circles->x + i));
    append(list->gaps.y + count, lanes, load(circles->y + i));
    list->gaps.count = count + count_lanes(lanes);
}

/* Answers the listed rows, which come before row `next`, by their exact gaps. */
static void KERNEL(circle_settle)(const struct query *query, struct unsure_circles *list,
                                  bool by_flanks, size_t next)
{
    struct gaps *gaps = &list->gaps;
    const size_t count = gaps->count;
    if (count == 0)
        return;
    store(gaps->x + count, splat(0));
    store(gaps->y + count, splat(0));
    store(list->r + count, splat(0));
    for (size_t i = 0; i < count; i += LANES)
        store(gaps->limit + i, limit_for(load(list->r + i)));
    if (by_flanks)
        KERNEL(gaps_by_flanks)(query->index, gaps);
    else
        KERNEL(gaps)(query->mask, query->index, gaps, FIND_GAPS);
    LIST(int32_t, hits);
    for (size_t i = 0; i < count; i += LANES)
        store_i(hits + i, ones_where(circles_hit(query->mask, gaps, i, load(list->r + i))));
    uint8_t *hit = query->hit;
    for (size_t i = 0; i < count; i++)
        hit[whole_row_number(list->row[i], next)] = (uint8_t)hits[i];
    gaps->count = 0;
}

/* Lists the unsure rows of a batch. Those beyond the range of the index's corners have a list of
 * their own, which goes straight to the flanks. */
INLINE void list_unsure(const struct query *query, const struct circles *circles, size_t first,
                        size_t i, vmask open, struct unsure_circles *near,
                        struct unsure_circles *far)
{
    const vmask beyond =
        both(open, less_i(splat_i(INDEX_FAR), load_i(circles->known + i) & 0xffff));
    if (query->index && any(beyond)) {
        const vf r = load(circles->r + i);
        const vmask suits = both(
            beyond, suits_flanks(query->index, load(circles->x + i), load(circles->y + i), r, r));
        add_unsure(far, suits, circles, i, row_numbers(first + i));
        open = without(open, suits);
        if (far->gaps.count > BATCH - LANES)
            KERNEL(circle_settle)(query, far, true, first + i + LANES);
    }
    add_unsure(near, open, circles, i, row_numbers(first + i));
    if (near->gaps.count > BATCH - LANES)
        KERNEL(circle_settle)(query, near, false, first + i + LANES);
}

void KERNEL(circle_exact)(const struct query *arguments)
{
    const struct query query = *arguments;
    const struct terrain terrain = terrain_for(&query);
    struct unsure_circles near, far;
    near.gaps.count = far.gaps.count = 0;
    for (size_t first = 0; first < query.count; first += BATCH) {
        const size_t count = at_most_batch(query.count - first), next = first + count;
        struct circles circles;
        vmask open[BATCH / LANES];
        uint16_t unsure[BATCH / LANES];
        size_t vectors = 0;
        look_up_circles(&query, &terrain, first, count, &circles);
        for (size_t i = 0; i < count; i += LANES) {
            const struct touch touch = estimate_touch(&terrain, &circles, i);
            store_hits(&query, first + i, touch.certain);
            open[vectors] = without(touch.possible, touch.certain);
            unsure[vectors] = (uint16_t)i;
            vectors += any(without(touch.possible, touch.certain));
        }
        for (size_t k = 0; k < vectors; k++)
            list_unsure(arguments, &circles, first, unsure[k], open[k], &near, &far);
        /* The lists hold only the low 32 bits of a row's number, so they are also emptied every
         * 2^30 rows, before those could be mistaken for another row's. */
        if (next == query.count || next % ((size_t)1 << 30) == 0) {
            KERNEL(circle_settle)(arguments, &near, false, next);
            KERNEL(circle_settle)(arguments, &far, true, next);
        }
    }
}
