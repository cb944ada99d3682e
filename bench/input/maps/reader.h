/* What the readers of each format share. Private to this folder. */
#pragma once

#include "input/maps/map.h"
#include "input/text/input.h"
#include "support/memory.h"

#define MAP_MAX_FILE_GIB 2
#define MAP_MAX_NESTING 64

/* A reader fills in the map's size, pixels, rule and frame. If it fails, its message gives only the
 * cause, and input->line the place; the caller frees the pixels. */
struct reader {
    struct input *input;
    const struct map_format *format;
    const struct map_options *options;
    struct map *map;
    struct error *error;
    const char *advice; /* what to try if the map comes out too solid or all free; may stay NULL */
    bool has_advised;   /* the reader has warned of the cause itself */
    size_t comments, nodes, linked_files; /* so far */
    uint64_t linked_bytes;
};

bool read_picture(struct reader *reader);
bool read_npy(struct reader *reader);
bool read_drawing(struct reader *reader);
bool read_moving_ai(struct reader *reader);
bool read_grid_lines(struct reader *reader);
bool read_grid_array(struct reader *reader);
bool read_ros(struct reader *reader);
bool read_tiled_tmx(struct reader *reader);
bool read_json_map(struct reader *reader);

/* Whether a map of this size is within the limits, once it is scaled. */
bool reader_check_size(const struct reader *reader, long long width, long long height);

/* Checks the size, and gives the map that many free pixels. */
bool reader_allocate(struct reader *reader, long long width, long long height);

bool reader_check_nesting(const struct reader *reader, int depth);

/* Words the map's rule. */
void reader_rule(struct reader *reader, const char *format, ...) PRINTF_LIKE(2, 3);

/* A number of up to four bytes, the lowest first. */
static inline uint32_t little_endian(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

static inline uint8_t *map_row(const struct map *map, int32_t y)
{
    return map->pixels + (size_t)y * (size_t)map->width;
}

static inline size_t map_area(const struct map *map)
{
    return (size_t)map->width * (size_t)map->height;
}
