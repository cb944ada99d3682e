/* A map as the program holds it: a byte a pixel, from a file or a generator. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "hitmask_plugin.h"
#include "maps/hitmask_maps.h"
#include "maps/units.h"
#include "support/error.h"

#define MAP_DEFAULT "caves"
#define MAP_OPTIONS ((hm_map_options)HM_MAP_OPTIONS)

struct vector {
    double x, y;
};

struct map {
    char *name; /* as the user gave it */
    int32_t width, height;
    uint8_t *pixels;    /* 1 solid, 0 free; row by row from the top */
    size_t solid;       /* how many are */
    uint32_t crc32;     /* zlib's, of `pixels` */
    const char *format; /* "PNG", "Moving AI", "built-in", ... */
    char rule[256];     /* what was taken as solid, in words */
    struct map_frame frame;
    hm_map_number *numbers; /* these three are as in hm_map */
    size_t number_count;
    size_t unlisted_cells;
};

/* Reads a file ("-" is standard input) or makes a built-in map such as "caves:4096". Warnings go to
 * standard error, and no output may then replace a file that was read. On failure the map is zeros.
 */
bool map_load(const char *name, const hm_map_options *options, struct map *map,
              struct error *error);
void map_free(struct map *map);

static inline bool map_has_frame(const struct map *map)
{
    return map->frame.resolution > 0;
}

static inline bool map_is_shifted(const struct map *map)
{
    return map->frame.left != 0 || map->frame.top != 0;
}

static inline hm_picture map_picture(const struct map *map)
{
    return (hm_picture){map->width, map->height, map->pixels};
}
