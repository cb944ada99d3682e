/* A map as the program holds it: a byte a pixel, from a file or a generator. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "hitmask_maps.h"
#include "hitmask_plugin.h"
#include "maps/units.h"
#include "support/memory.h"

#define MAP_DEFAULT "caves"
#define MAP_OPTIONS ((hm_map_options)HM_MAP_OPTIONS)

struct vector {
    double x, y;
};

struct map {
    const char *name; /* as the user gave it */
    int32_t width, height;
    uint8_t *pixels; /* 1 solid, 0 free; row by row from the top */
    size_t solid;    /* how many are */
    uint32_t crc32;  /* zlib's, of `pixels` */
    struct map_frame frame;
    hm_map source; /* as it was read; it owns the pixels */
};

/* Reads a file ("-" is standard input) or makes a built-in map such as "caves:4096". Warnings go to
 * standard error, and no output may then replace a file that was read. On failure the map is zeros.
 */
bool map_load(const char *name, const hm_map_options *options, struct map *map,
              struct error *error);
void map_free(struct map *map);

/* Adds a --map argument: as it is, unless it is a folder. A folder adds its map files in byte order
 * of their names, without going into other folders. Hidden files, files that are plainly no maps
 * and the pictures of its ROS maps are left out; a map that is damaged is listed, so that map_load
 * reports it. A folder with no map is an error, and leaves the list as it was. Names are interned.
 */
bool map_list_add(struct texts *list, const char *argument, struct error *error);

/* Whether a --map argument is a ROS map, a folder that has one, or a pipe, which cannot be tried.
 */
bool map_may_be_ros(const char *argument);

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
