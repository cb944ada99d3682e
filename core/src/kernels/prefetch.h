/* Prefetching for tables that are too large for the cache. A load that misses holds up the work
 * after it, and a prefetch does not. So while a kernel does one batch's arithmetic, it asks, a
 * vector at a time, for what the next batch will look up. */
#ifndef HM_PREFETCH_H
#define HM_PREFETCH_H

#include "mask.h"
#include "rows.h"

/* Whether points cover more of a table than stays in cache, going by the first few. A game's bodies
 * are often all in one part of a large map. Invalid points make the result arbitrary. */
INLINE bool are_scattered(const float *x, const float *y, size_t count)
{
    enum { SAMPLE = 16 };
    if (count < SAMPLE)
        return false;
    vf left = load(x), right = left, top = load(y), bottom = top;
    for (size_t i = LANES; i < SAMPLE; i += LANES) {
        left = min_f(left, load(x + i));
        right = max_f(right, load(x + i));
        top = min_f(top, load(y + i));
        bottom = max_f(bottom, load(y + i));
    }
    const float width = -least_lane(-right) - least_lane(left);
    const float height = -least_lane(-bottom) - least_lane(top);
    return width * height > 0.5f * CACHED_PIXELS;
}

/* This costs about a cycle a lane, which a table that is in cache does not win back. */
INLINE void prefetch_lanes(const void *base, vi offsets)
{
    _Alignas(64) int32_t lanes[LANES];
    store_i(lanes, offsets);
    /* Reading the lanes back from memory is quicker than taking them out of the vector. */
    const volatile int32_t *offset = lanes;
    UNROLL(16)
    for (size_t i = 0; i < LANES; i++)
        PREFETCH((const char *)base + offset[i]);
}

/* The caller's points that come after a batch, as yet unchecked. */
struct upcoming {
    size_t count;
    const float *x, *y;
    bool of_short_call; /* one under CACHED_ROWS */
};

INLINE struct upcoming points_from(const struct query *query, size_t first)
{
    return (struct upcoming){query->count - first, query->x + first, query->y + first,
                             query->count < CACHED_ROWS};
}

INLINE bool has_upcoming(struct upcoming upcoming, size_t i)
{
    return i + LANES <= upcoming.count;
}

INLINE vf load_upcoming(const float *column, size_t i)
{
    return pick(is_coordinate(load(column + i)), load(column + i), splat(0));
}

#endif
