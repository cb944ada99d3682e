/* hitmask-maps: reads a level, a picture or a robot's map as one byte a pixel.
 *
 *     hm_map map;
 *     hm_mask *mask = NULL;
 *     if (hm_map_load("level.tmx", NULL, &map))
 *         hm_mask_from_bytes(map.pixels, map.width, map.height, map.width, HM_FREE, &mask);
 *     else
 *         fprintf(stderr, "%s\n", map.error);
 *     hm_map_free(&map);
 *
 * Linking. It is a library of its own, for Linux: hitmask-maps to pkg-config and Meson, and
 * hitmask::maps to CMake.
 *
 * Formats. PNG, Netpbm, BMP, JPEG, NumPy .npy, text grids, Moving AI, ROS map YAML, Tiled and LDtk
 * are told apart by their content. docs/map-formats.md says what is solid in each, and the limits.
 *
 * Errors. The library never prints or exits, not even when memory runs out, though Jansson may then
 * blame a JSON file's syntax. Errors and warnings are one line of English each. Those about a file
 * start with its name and, where it helps, the line's number.
 *
 * Threads. It has no global state, so any number of threads may load at once. It reads and writes
 * numbers in the same way under every locale. A call takes up to 256 KiB of stack.
 */
#ifndef HITMASK_MAPS_H
#define HITMASK_MAPS_H

#include "hitmask.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Which of a picture's pixels are solid. */
typedef enum hm_map_solid {
    HM_MAP_SOLID_AUTO = 0,   /* as OPAQUE if any pixel is not fully opaque, else as DARK */
    HM_MAP_SOLID_OPAQUE = 1, /* alpha >= threshold */
    HM_MAP_SOLID_DARK = 2,   /* luma < threshold */
    HM_MAP_SOLID_LIGHT = 3   /* luma >= threshold */
} hm_map_solid;

/* Writes how the caller's users give an option, as snprintf would, for a message that advises it.
 * `option` is "solid", "threshold", "key", "free", "walls", "unknown", "layer", "level", "where",
 * "shapes" or "scale". `value` is NULL where the message only names the option. It is called on
 * the loading thread, under the C locale. */
typedef void hm_map_speller(const char *option, const char *value, char *text, size_t size);

/* Start from HM_MAP_OPTIONS. Any text may be NULL, and need last only for the call. An option that
 * has no effect on the file's format gets a warning. */
typedef struct hm_map_options {
    uint32_t size;           /* of this struct */
    hm_map_solid solid;      /* default HM_MAP_SOLID_AUTO */
    int32_t threshold;       /* 0 to 255; default 128 */
    const char *key;         /* a picture's one free colour, as "RRGGBB", in place of those two */
    const char *free_values; /* a grid's free numbers and ranges, as "-1,4:7"; default "0" */
    const char *walls;       /* the solid characters of a typed level or a Moving AI map */
    bool unknown_is_free;    /* in a ROS map; default false */
    const char *layer;       /* Tiled or LDtk layers, with commas between them, if it has several */
    const char *level;       /* an LDtk project's level, if it has several */
    /* Keeps only the tiles and objects that have a property, class or name: "collides",
     * "class=platform", "class!=platform", "name=gate" or "body.solid". By default all are kept. */
    const char *where;
    /* Draws a level's collision shapes in its own pixels; by default a tile is one pixel. Every
     * `layer` and `where` then gives one level the same width, height, left and top. */
    bool shapes;
    int32_t cell;          /* with `shapes`, `left` and `top` are multiples of this; default 1 */
    int32_t scale;         /* enlarges each pixel to scale x scale; default 1 */
    hm_map_speller *spell; /* by default an option is spelled as in "free=0" */
} hm_map_options;

/* clang-format off */
#define HM_MAP_OPTIONS \
    {sizeof(hm_map_options), HM_MAP_SOLID_AUTO, 128, NULL, NULL, NULL, false, NULL, NULL, NULL, \
     false, 1, 1, NULL}
/* clang-format on */

#define HM_MAP_MAX_BUILT_IN_SIDE 16384
#define HM_MAP_MAX_NUMBERS 256
#define HM_MAP_MAX_WARNINGS 100

/* One of the numbers in a grid's cells. */
typedef struct hm_map_number {
    double value;
    size_t cells; /* how many have it, before `scale` */
    bool solid;
} hm_map_number;

typedef struct hm_map_texts {
    char **items;
    size_t count;
} hm_map_texts;

/* It owns all that it points to, except `format`, which is static. */
typedef struct hm_map {
    int32_t width, height; /* in pixels, after `scale` */
    uint8_t *pixels;       /* 1 solid, 0 free; row by row from the top, with no padding */
    size_t solid;          /* how many are */
    const char *format;    /* "PNG", "Moving AI", "built-in" and so on */
    char rule[256];        /* what was taken as solid, in words */

    /* With `shapes`, the first pixel lies here in the level's own pixels, times `scale`. Subtract
     * it from a position in the level to get one in the mask. Otherwise both are 0. */
    int32_t left, top;

    /* A ROS map's lower-left corner is at (x, y) metres, and it is turned by yaw radians. Its cells
     * are `resolution` metres wide, so a pixel is resolution / scale. All 0 for other maps. */
    double resolution, x, y, yaw;

    /* The first HM_MAP_MAX_NUMBERS numbers that a grid has, in rising order. */
    hm_map_number *numbers;
    size_t number_count;
    size_t unlisted_cells; /* those with any further number */

    /* These three are filled in after a failure too, when the rest are all 0. */
    char error[1024];      /* empty after a success */
    hm_map_texts warnings; /* the first HM_MAP_MAX_WARNINGS signs of a misreading, each once */
    hm_map_texts files;    /* the paths that were read: the map's, and those that it links to */
} hm_map;

/* Reads the file at `path`, or standard input for "-", or makes a built-in map such as "caves" or
 * "caves:4096"; for a file of such a name, write "./caves". NULL options mean the defaults. False
 * if it fails, and then map->error says why. Either way, call hm_map_free.
 *
 * A map may link to any file that the process can read: a picture, tileset, template or level.
 * With `where`, a Tiled map's project is read too, from the nearest folder at or above it. */
HM_API bool hm_map_load(const char *path, const hm_map_options *options, hm_map *map);

/* The same for a file's content, which need last only for the call. Messages call it `name`, and
 * files that it links to are looked for as if that were its path. */
HM_API bool hm_map_load_memory(const void *bytes, size_t size, const char *name,
                               const hm_map_options *options, hm_map *map);

/* Leaves the map all 0, so a second call is harmless. So is NULL. */
HM_API void hm_map_free(hm_map *map);

/* "caves", "rooms" and so on, as a static string. NULL past the last, so a loop from 0 lists them.
 */
HM_API const char *hm_map_built_in_name(size_t index);

/* Whether hm_map_load takes `path` for a built-in map. */
HM_API bool hm_map_is_built_in(const char *path);

#ifdef __cplusplus
}
#endif

#endif
