/* A map as the program holds it: a byte a pixel, from a file or a generator. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "hitmask_plugin.h"
#include "support/error.h"

#define MAP_DEFAULT "caves"

enum map_solid { MAP_SOLID_AUTO, MAP_SOLID_OPAQUE, MAP_SOLID_DARK, MAP_SOLID_LIGHT };

struct map_options {
    enum map_solid solid;    /* --solid */
    int threshold;           /* --threshold */
    const char *free_values; /* --free, as typed; or NULL */
    const char *walls;       /* --walls, or NULL */
    const char *key;         /* --key, or NULL */
    const char *layer;       /* --layer, or NULL; names with commas between */
    const char *level;       /* --level, or NULL */
    const char *where;       /* --where, or NULL */
    bool shapes;             /* --shapes */
    int cell;             /* under --shapes the mask starts at a multiple of this, if it is set */
    bool unknown_is_free; /* --unknown free */
    int scale;            /* --scale */
};

#define MAP_OPTIONS ((struct map_options){.threshold = 128, .scale = 1})

struct vector {
    double x, y;
};

/* Where the mask lies in the coordinates that its file has. */
struct map_frame {
    /* A ROS map's lower-left corner is at (x, y) metres, and it is turned by yaw radians. */
    double resolution; /* metres a pixel, after --scale; 0 for any other map */
    double x, y, yaw;
    double cell_metres; /* the resolution before --scale */

    /* A level that is drawn with --shapes has its first pixel here. */
    int32_t left, top;
};

/* One of the numbers in a grid's cells. */
struct map_number {
    double value;
    size_t cells;
    bool solid;
};

#define MAP_MAX_NUMBERS 256

struct map {
    char *name; /* as the user gave it */
    int32_t width, height;
    uint8_t *pixels; /* 1 solid, 0 free; row by row from the top */
    size_t solid;    /* how many are */
    uint32_t crc32;  /* zlib's, of `pixels` */
    bool built_in;
    const char *format; /* "PNG", "Moving AI", "built-in", ... */
    char rule[256];     /* what was taken as solid, in words */
    struct map_frame frame;
    struct map_number *numbers; /* the first MAP_MAX_NUMBERS that a grid has, in rising order */
    size_t number_count;
    size_t unlisted_cells; /* those with any further number */
};

/* Reads a file ("-" is standard input) or makes a built-in map such as "caves:4096". Warnings go to
 * standard error. On failure there is nothing to free. */
bool map_load(const char *name, const struct map_options *options, struct map *map,
              struct error *error);
void map_free(struct map *map);

static inline hm_picture map_picture(const struct map *map)
{
    return (hm_picture){map->width, map->height, map->pixels};
}
