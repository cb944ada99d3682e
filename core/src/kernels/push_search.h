/* The search for a free pixel corner, for circles that one straight push does not free. */
#ifndef HM_PUSH_SEARCH_H
#define HM_PUSH_SEARCH_H

#include "bodies.h"

/* A search for the pixel corner nearest to (x, y) at which a circle is free. */
struct corner_search {
    const hm_mask *mask;
    const hm_index *index;
    struct gaps *gaps; /* working space */
    float x, y, r;
    /* Two solid points. Corners within r of them are ruled out with no look-up. */
    float solid_x[2], solid_y[2];
    /* The best place so far, which only a nearer corner replaces, and the square of its distance.
     * Among corners that tie, the least `order` wins. */
    float free_x, free_y, squared;
    uint64_t order;
    bool only_beyond; /* the corners on the mask have all been tried */
};

/* The rows of corners are ranked by their distance from the search's place, the upper one first. */
struct row_ranks {
    int32_t nearest, next; /* the second row is at `nearest` + `next` */
};

INLINE struct row_ranks row_ranks_of(float y)
{
    const int32_t below = LANE(floor_i(splat(y)), 0), nearest = below + (y > (float)below + 0.5f);
    return (struct row_ranks){nearest, y > (float)nearest ? 1 : -1};
}

INLINE int32_t rank_of_row(struct row_ranks ranks, int32_t row)
{
    const int32_t ahead = (row - ranks.nearest) * ranks.next;
    return max_int(2 * ahead - 1, -2 * ahead);
}

/* Takes a corner at which the circle is free, if it is the best so far. */
INLINE void offer_corner(struct corner_search *search, int32_t x, int32_t y, float squared)
{
    const uint64_t order =
        (uint64_t)rank_of_row(row_ranks_of(search->y), y) << 32 | (uint32_t)(x + (1 << 30));
    if (squared < search->squared || (squared == search->squared && order < search->order)) {
        search->free_x = (float)x;
        search->free_y = (float)y;
        search->squared = squared;
        search->order = order;
    }
}

/* On the mask alone, or with the index's help. */
void KERNEL(find_free_corner)(struct corner_search *search);

/* Reads the corners from the index, starting with those within `range`. Returns false if a nearer
 * one may lie beyond what the index holds. */
bool KERNEL(look_up_free_corner)(struct corner_search *search, float range);

#endif
