/* Follows one exact ray by conservative rasterisation, with a row of the mask in each lane.
 *
 * A window of 32 columns and up to 16 rows moves along the ray in even steps, so no step waits for
 * the one before. In each row it picks out the columns that the ray might touch, with a margin for
 * rounding, and ray_axis.h's crossings then decide about each solid pixel among those. Walls beside
 * the ray cost nothing, however near they are. */
#ifndef HM_RAY_SWEEP_H
#define HM_RAY_SWEEP_H

#include "ray_axis.h"
#include "window.h"

/* From further away, floats place a ray too roughly for the window. */
#define FARTHEST_SWEEP 65536.0f
/* Nearer to 0 than this, the distances to the first grid lines might underflow. */
#define NEAREST_SWEEP 0x1p-20f

/* A window starts this far behind the ray, and a step leaves as much again at its far end. */
#define SWEEP_MARGIN 0.25f
#define SWEEP_COLUMNS 30.4f
#define SWEEP_ROWS 14.4f

/* With one lane, a batch is already quicker for two rays. */
#define SWEPT_RAYS (LANES > 1 ? FEW_RAYS : 1)

/* These answer a query of a few rows one by one, and return true. They give up if a row is invalid,
 * starts off the mask or is a very long line of sight. */
bool KERNEL(few_rays)(const struct query *query);
bool KERNEL(few_sight_lines)(const struct query *query);

/* One ray's mirrored axis. */
struct sweep_axis {
    float origin, pace;
    float speed;   /* 1 / pace, times any number that both axes share */
    int32_t first; /* the pixel that holds the origin */
    int32_t flip;  /* a pixel xor this is the mask's own */
};

INLINE vmask can_sweep(struct ray_axis axis)
{
    return both(at_most(splat(NEAREST_SWEEP), abs_f(axis.origin)),
                at_most(abs_f(axis.origin), splat(FARTHEST_SWEEP)));
}

/* For a ray that is on the mask at `distance`. Its mirrored pixel is negative if it is mirrored. */
INLINE struct sweep_axis resume_sweep_axis(struct ray_axis axis, int lane, float distance)
{
    const float origin = LANE(axis.origin, lane), pace = LANE(axis.pace, lane);
    vmask on_line;
    const vi pixel =
        pixel_at((struct ray_axis){splat(origin), splat(pace)}, splat(distance), &on_line);
    const int32_t flip = LANE(pixel, 0) >> 31;
    const float own = origin * (float)(flip | 1);
    return (struct sweep_axis){origin, pace, 1 / pace, LANE(floor_i(splat(own)), 0) ^ flip, flip};
}

INLINE float sweep_crossing(struct sweep_axis axis, int32_t line)
{
    return ((float)line - axis.origin) * axis.pace;
}

/* Where a solid pixel stops the ray, or infinity. */
INLINE float stop_at_pixel(const hm_mask *mask, struct sweep_axis x, struct sweep_axis y,
                           int32_t column, int32_t row)
{
    /* The first pixel's own line may give 0 x infinity, which is NaN. greater_f returns its second
     * argument then. */
    const float enter_x = greater_f(sweep_crossing(x, column), -1);
    const float enter_y = greater_f(sweep_crossing(y, row), -1);
    const float leave_x = sweep_crossing(x, column + 1), leave_y = sweep_crossing(y, row + 1);
    const float enter = greater_f(enter_x, enter_y);
    const float leave = lesser_f(leave_x, leave_y);
    if (USUALLY(enter < leave))
        return greater_f(enter, 0);
    /* Through the pixel's corner, the ray stops if the one across that corner is solid too. */
    const int32_t side = enter_x == leave_y ? -1 : enter_y == leave_x ? 1 : 0;
    const bool pinched =
        side != 0 && mask_solid(mask, (column + side) ^ x.flip, (row - side) ^ y.flip);
    return pinched ? enter + 0.0f : INFINITY;
}

/* The lowest bit that is set, or for a `flip` of -1 the highest. */
INLINE int first_bit_going(uint32_t bits, int32_t flip)
{
    return (zeros_below(bits) & ~flip) | ((31 - zeros_above(bits)) & flip);
}

/* Tries a window's `solid` pixels in the ray's order. Lane 0 is the mask's row `top`. */
INLINE float stop_in_window(const hm_mask *mask, struct sweep_axis x, struct sweep_axis y,
                            int32_t left, int32_t top, vu solid)
{
    uint32_t words[LANES];
    store_i(words, (vi)solid);
    unsigned lanes = lane_bits(without(first_lanes(LANES), is_zero((vi)solid)));
    while (lanes) {
        const int lane = first_bit_going(lanes, y.flip);
        const int bit = first_bit_going(words[lane], x.flip);
        const float stop = stop_at_pixel(mask, x, y, (left + bit) ^ x.flip, (top + lane) ^ y.flip);
        if (USUALLY(stop < INFINITY))
            return stop;
        words[lane] ^= 1u << bit;
        lanes ^= (unsigned)(words[lane] == 0) << lane;
    }
    return INFINITY;
}

/* In units of 2^-32 pixels. */
INLINE int64_t fixed_point(float pixels)
{
    return (int64_t)(pixels * 0x1p32f);
}

/* Where the ray stops, if that is from `start` to `end`; otherwise some distance beyond `end`. It
 * must meet no wall before `start`, and stay on the mask from there to `end`. */
INLINE float sweep_ray(const hm_mask *mask, struct sweep_axis x, struct sweep_axis y, float start,
                       float end)
{
    const float slope = lesser_f(x.speed / y.speed, SLOWEST_PACE);
    const float least_slope = slope * (1 - 0x1p-19f), most_slope = slope * (1 + 0x1p-19f);
    const float to_first_line = (float)(x.first + 1) - x.origin;
    const float time = 1 / greater_f(x.speed * (1 / SWEEP_COLUMNS), y.speed * (1 / SWEEP_ROWS));
    const float columns = time * x.speed, fall = time * y.speed;
    const int32_t rows = LANES >= 8 ? 16 : (int32_t)(fall + 2 * SWEEP_MARGIN) + 2;
    const float step = lesser_f(SWEEP_COLUMNS * x.pace, SWEEP_ROWS * y.pace);

    int64_t at_x = fixed_point(x.origin - SWEEP_MARGIN + (start > 0 ? start / x.pace : 0));
    int64_t at_y = fixed_point(y.origin - SWEEP_MARGIN + (start > 0 ? start / y.pace : 0));
    const int64_t step_x = fixed_point(columns), step_y = fixed_point(fall);
    for (int32_t steps = (int32_t)((end - start) / step); steps >= 0; steps--) {
        const int32_t column = (int32_t)(at_x >> 32);
        const int32_t row = max_int((int32_t)(at_y >> 32), y.first);
        const int32_t left = (column ^ x.flip) + (x.flip & (1 - TILE));
        const struct window window = window_within(mask, left);
        /* The window's bit for the pixel after the ray's first. In a mirrored window, bits count
         * the other way. */
        const int32_t base = ((x.first + 1 - column) ^ x.flip) + (x.flip & (TILE + 2));
        for (int32_t k = 0; k < rows; k += LANES) {
            const int32_t top = ((row + k) ^ y.flip) + (y.flip & (1 - LANES));
            const vu bits = window_rows(window, top);
            if (LANES < 8 && !any_bit(bits))
                continue;
            const vi line = (lane_numbers() + top) ^ y.flip;
            const vf enters = max_f(to_float(line) - y.origin, splat(0)) * least_slope;
            const vf leaves = (to_float(line + 1) - y.origin) * most_slope;
            const vf most = splat(4 * FARTHEST_SWEEP);
            const vi from = floor_i(min_f(enters - to_first_line, most));
            const vi to = floor_i(min_f(leaves - to_first_line, most)) + 1;
            const vu solid =
                bits & (columns_from((from ^ x.flip) + base) ^ columns_from((to ^ x.flip) + base));
            if (any_bit(solid)) {
                const float stop = stop_in_window(mask, x, y, left, top, solid);
                if (USUALLY(stop < INFINITY))
                    return stop;
            }
        }
        at_x += step_x;
        at_y += step_y;
    }
    return INFINITY;
}

#endif
