#pragma once

#include <math.h>

struct vector {
    double x, y;
};

#define ZERO_VECTOR ((struct vector){0, 0})

/* Whole pixels or tiles, from left up to but not including right. */
struct box {
    double left, top, right, bottom;
};

#define NO_BOX ((struct box){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline struct box box_join(struct box a, struct box b)
{
    return (struct box){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                        a.right > b.right ? a.right : b.right,
                        a.bottom > b.bottom ? a.bottom : b.bottom};
}
