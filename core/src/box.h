/* Arithmetic on whole numbers and boxes of pixels. */
#ifndef HM_BOX_H
#define HM_BOX_H

#include "bits.h"
#include "hitmask.h"

static inline int32_t min_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t max_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline uint8_t min_byte(uint8_t a, uint8_t b)
{
    return a < b ? a : b;
}

static inline int32_t clamp_int(int64_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : (int32_t)value;
}

static inline int32_t box_right(hm_box box)
{
    return box.x + box.width;
}

static inline int32_t box_bottom(hm_box box)
{
    return box.y + box.height;
}

static inline bool box_is_empty(hm_box box)
{
    return box.width <= 0 || box.height <= 0;
}

static inline hm_box box_between(int32_t left, int32_t top, int32_t right, int32_t bottom)
{
    return (hm_box){left, top, right - left, bottom - top};
}

/* The part of `box`, which may lie anywhere, that is within (0, 0) to (width, height). */
static inline hm_box box_clip(hm_box box, int32_t width, int32_t height)
{
    return box_between(clamp_int(box.x, 0, width), clamp_int(box.y, 0, height),
                       clamp_int((int64_t)box.x + box.width, 0, width),
                       clamp_int((int64_t)box.y + box.height, 0, height));
}

static inline hm_box box_grow(hm_box box, int32_t x, int32_t y)
{
    return (hm_box){box.x - x, box.y - y, box.width + 2 * x, box.height + 2 * y};
}

static inline hm_box box_union(hm_box a, hm_box b)
{
    if (box_is_empty(a) || box_is_empty(b))
        return box_is_empty(a) ? b : a;
    return box_between(min_int(a.x, b.x), min_int(a.y, b.y), max_int(box_right(a), box_right(b)),
                       max_int(box_bottom(a), box_bottom(b)));
}

static inline hm_box box_common(hm_box a, hm_box b)
{
    return box_between(max_int(a.x, b.x), max_int(a.y, b.y), min_int(box_right(a), box_right(b)),
                       min_int(box_bottom(a), box_bottom(b)));
}

/* The squares of `side` pixels that a box touches. Its corner must not be negative. */
static inline hm_box box_coarsen(hm_box box, int32_t side)
{
    return box_between(box.x / side, box.y / side, (box_right(box) - 1) / side + 1,
                       (box_bottom(box) - 1) / side + 1);
}

#endif
