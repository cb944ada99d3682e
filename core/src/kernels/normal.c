/* A smoothed surface normal, from the centroid of the solid pixels in a disc. Its image moments are
 * summed by population counts, a vector of rows at a time. */
#include "circle.h"
#include "window.h"

/* How many pixels there are, and the sums of their offsets from the pixel that holds the centre.
 * At the largest radius, those of half a disc come to a third of 2^31. */
struct moments {
    vi count, x, y;
};

/* Binary digit k of a bit's place is set just where mask k is. */
INLINE vi sum_of_places(vu bits)
{
    return count_ones(bits & 0xaaaaaaaa) + 2 * count_ones(bits & 0xcccccccc) +
           4 * count_ones(bits & 0xf0f0f0f0) + 8 * count_ones(bits & 0xff00ff00) +
           16 * count_ones(bits & 0xffff0000);
}

/* (x, y) is measured from the middle of pixel (column, row), so pixel centres are whole numbers. */
INLINE struct moments sum_disc(const hm_mask *mask, int32_t column, int32_t row, float x, float y,
                               float r)
{
    const int32_t extent = (int32_t)r + 1;
    struct moments sums = {0};
    for (int32_t top = -extent; top <= extent; top += LANES) {
        const vi down = lane_numbers() + top;
        const vf dy = to_float(down) - y, squared = r * r - dy * dy;
        const vf half = pick(less(squared, splat(0)), splat(-1), sqrt_f(abs_f(squared)));
        const vi first = -floor_i(half - x), end = floor_i(x + half) + 1;
        for (int32_t left = -extent; left <= extent; left += TILE) {
            const vu bits = window_rows(window_at(mask, column + left),
                                        clamp_int(row + top, -TILE, mask->height)) &
                            columns_from(first - left) & ~columns_from(end - left);
            const vi count = count_ones(bits);
            sums.count += count;
            sums.x += count * left + sum_of_places(bits);
            sums.y += count * down;
        }
    }
    return sums;
}

static void KERNEL(normal_row)(const struct query *query, size_t row)
{
    const double column = floorf(query->x[row]), line = floorf(query->y[row]);
    const double x = query->x[row] - column - 0.5, y = query->y[row] - line - 0.5;
    const struct moments sums =
        sum_disc(query->mask, (int32_t)column, (int32_t)line, (float)x, (float)y, query->r[row]);
    const double count = sum_lanes(sums.count);
    const double dx = count * x - sum_lanes(sums.x), dy = count * y - sum_lanes(sums.y);
    const double length = sqrt(dx * dx + dy * dy);
    if (length > 0) {
        query->nx[row] = (float)(dx / length) + 0.0f;
        query->ny[row] = (float)(dy / length) + 0.0f;
    }
}

void KERNEL(normal_exact)(const struct query *query)
{
    const struct terrain terrain = terrain_for(query);
    for (size_t first = 0; first < query->count; first += BATCH) {
        const size_t count = at_most_batch(query->count - first);
        struct circles circles;
        LIST(int32_t, open);
        size_t open_count = 0;
        look_up_circles(query, &terrain, first, count, &circles);
        for (size_t i = 0; i < count; i += LANES) {
            const vmask live = require(query, live_circles(&circles, i),
                                       at_most(load(circles.r + i), splat(HM_MAX_NORMAL_RADIUS)));
            store_answers(query, query->nx, first + i, live, splat(0));
            store_answers(query, query->ny, first + i, live, splat(0));
            open_count = list_lanes(open, open_count,
                                    both(live, estimate_touch(&terrain, &circles, i).possible), i);
        }
        for (size_t i = 0; i < open_count; i++)
            KERNEL(normal_row)(query, first + (size_t)open[i]);
    }
}
