/* Counts the user's rows that lie off the map or in walls. If most do, the rows were probably made
 * for other units or another map, and whatever is concluded from them is wrong. */
#pragma once

#include "input/maps/map.h"
#include "model/case.h"

struct strays {
    const struct map *map; /* NULL if the rows are not on one */
    const char *input;
    bool in_metres;
    size_t rows, off_map, in_walls;
};

struct strays strays_start(const struct bench_case *work, const struct map *map);

/* Takes a row in the mask's pixels, and judges it by its first position. */
void strays_count(struct strays *strays, const float *row);

/* Warns if they are most of the rows, and there are more than two. */
void strays_warn(const struct strays *strays);
