/* Caves follow the lines where a sum of gradient noises is zero. Those lines meet at saddles, so
 * nearly all of the free space is joined up. */
#include <stdlib.h>

#include "maps/built_in/generator.h"

enum { MAX_PERIOD = 96, ONE = 256, ROCK_LEVEL = 5500000 };

/* Periods that share few factors, on shifted lattices, hide the grid. */
static const struct octave {
    int32_t period, shift, weight;
} octaves[] = {{MAX_PERIOD, 0, 8}, {41, 17, 3}, {14, 5, 1}};

/* A straight line along a row: its value at a lattice column, and its rise per unit. */
struct ramp {
    int32_t value, slope;
};

/* Smoothstep, from 0 to ONE. */
static int32_t ease(int32_t t)
{
    return t * t * (3 * ONE - 2 * t) / (ONE * ONE);
}

/* Blends the random gradients above and below a point that is `down` into its lattice row. */
static struct ramp ramp_at(int32_t column, int32_t row, int32_t down, uint32_t purpose)
{
    struct ramp ramp = {0, 0};
    for (int32_t below = 0; below < 2; below++) {
        struct random random = random_at(column, row + below, purpose);
        int32_t share = below ? ease(down) : ONE - ease(down);
        ramp.slope += random_from(&random, -64, 64) * share;
        ramp.value += random_from(&random, -64, 64) * (down - below * ONE) * share;
    }
    return (struct ramp){ramp.value / ONE, ramp.slope / ONE};
}

/* `heights` reaches MAX_PERIOD past both ends of the row. */
static void add_octave(const struct octave *octave, int32_t y, int32_t width, int32_t *heights)
{
    int32_t period = octave->period, across[MAX_PERIOD], share[MAX_PERIOD];
    for (int32_t i = 0; i < period; i++) {
        across[i] = i * ONE / period;
        share[i] = ease(across[i]) * octave->weight;
    }
    int32_t row = (y + octave->shift) / period, down = (y + octave->shift) % period * ONE / period;
    int32_t whole = ONE * octave->weight;
    struct ramp left = ramp_at(0, row, down, (uint32_t)period);
    for (int32_t column = 1, x = -octave->shift; x < width; column++, x += period) {
        struct ramp right = ramp_at(column, row, down, (uint32_t)period);
        for (int32_t i = 0; i < period; i++)
            heights[x + i] += (left.value + left.slope * across[i]) * (whole - share[i]) +
                              (right.value + right.slope * (across[i] - ONE)) * share[i];
        left = right;
    }
}

bool draw_caves(hm_map *map)
{
    int32_t width = map->width;
    size_t size = (size_t)(width + 2 * MAX_PERIOD) * sizeof(int32_t);
    int32_t *padded = malloc(size);
    if (!padded)
        return false;
    int32_t *heights = padded + MAX_PERIOD;
    for (int32_t y = 0; y < map->height; y++) {
        memset(padded, 0, size);
        for (size_t i = 0; i < COUNT_OF(octaves); i++)
            add_octave(&octaves[i], y, width, heights);
        uint8_t *row = map_row(map, y);
        for (int32_t x = 0; x < width; x++)
            row[x] = abs(heights[x]) > ROCK_LEVEL;
    }
    free(padded);
    return true;
}
