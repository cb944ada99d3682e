/* The search for a free pixel corner, for circles that one straight push does not free. */
#ifndef HM_PUSH_SEARCH_H
#define HM_PUSH_SEARCH_H

#include "push.h"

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

/* The corners from `first` to `last` on each axis. */
struct corner_spans {
    vi first_x, last_x, first_y, last_y;
};

struct corner_box {
    int32_t first_x, last_x, first_y, last_y;
};

/* Narrows one axis of a box to a cap: the part of a disc of radius `range` that lies at least
 * `depth` along a unit vector, which has `along` on this axis and `beside` on the other. */
INLINE void narrow_to_cap(vf range, vf depth, vf along, vf beside, vf *low, vf *high)
{
    const vf spread = sqrt_f((range - depth) * (range + depth)) * abs_f(beside) + 0.02f;
    *low = max_f(*low, pick(at_most(depth, -along * range), -range, depth * along - spread));
    *high = min_f(*high, pick(at_most(depth, along * range), range, depth * along + spread));
}

/* The corners within `range` that are also r or more from a solid point lie in a cap on the far
 * side from that point. After pushes that nearly worked, two caps share only a sliver. */
INLINE struct corner_spans bound_free_corners(vf x, vf y, vf r, const vf *solid_x,
                                              const vf *solid_y, vf range)
{
    vf left = -range, right = range, top = -range, bottom = range;
    for (int k = 0; k < 2; k++) {
        const vf dx = x - solid_x[k], dy = y - solid_y[k], squared = dx * dx + dy * dy;
        const vmask apart = less(splat(0x1p-20f), squared);
        const vf inverse = 1.0f / sqrt_f(pick(apart, squared, splat(1)));
        const vf excess = r * r * (1 - 0x1p-19f) - (squared + range * range) * (1 + 0x1p-19f);
        const vf depth = pick(apart, min_f(max_f(0.5f * excess * inverse, -range), range), -range);
        narrow_to_cap(range, depth, dx * inverse, dy * inverse, &left, &right);
        narrow_to_cap(range, depth, dy * inverse, dx * inverse, &top, &bottom);
    }
    return (struct corner_spans){floor_i(x + left - 0.01f) + 1, floor_i(x + right + 0.01f),
                                 floor_i(y + top - 0.01f) + 1, floor_i(y + bottom + 0.01f)};
}

/* A range that takes in every corner whose distance could round to this. */
INLINE vf range_for(vf squared)
{
    return sqrt_f(squared) * (1 + 0x1p-20f);
}

/* On the mask alone, or with the index's help. */
void KERNEL(find_free_corner)(struct corner_search *search);

/* Reads the corners from the index, starting with `box`, which holds those within `range`. False if
 * a nearer one may lie beyond what the index holds. */
bool KERNEL(look_up_free_corner)(struct corner_search *search, struct corner_box box, float range);

/* Starts loading what that will read first. */
void KERNEL(prefetch_corners)(const hm_index *index, struct corner_box box);

#endif
