/* What the readers of each format share. */
#pragma once

#include <limits.h>

#include "hitmask_maps.h"
#include "maps/list.h"
#include "maps/text/json.h"

#define MAP_MAX_FILE_GIB 2
#define OPTION_ROOM 128

/* A reader fills in the map's size, pixels, rule and place. If it fails, its message gives only the
 * cause, and input->line the place; the caller frees the pixels. */
struct reader {
    const char *name;    /* of the map */
    struct input *input; /* the file being read, if there is one */
    const struct map_format *format;
    const hm_map_options *options;
    hm_map *map;
    struct error *error;
    struct error rule;   /* for the map's */
    struct error advice; /* what to try if the map comes out too solid or all free; may be empty */
    bool has_advised;    /* the reader has warned of the cause itself */
    bool out_of_memory;  /* so the load fails, whatever the reader says */
    size_t comments, nodes, linked_files; /* so far */
    uint64_t linked_bytes;
    json_t *trees;       /* of the files that a level links to, by path */
    json_t *types;       /* the classes and enums of a Tiled map's project, by name */
    size_t parts_read;   /* objects' corners and properties, again for each use of a template */
    size_t comment_line; /* of the first comment below a grid's rows */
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
bool read_ldtk(struct reader *reader, const json_t *root); /* a project, or a level */
bool read_built_in(struct reader *reader); /* whose name hm_map_is_built_in accepts */

/* Whether a map of this size is within the limits, once it is scaled. */
bool reader_check_size(const struct reader *reader, long long width, long long height);

/* Checks the size, and gives the map that many free pixels. */
bool reader_allocate(struct reader *reader, long long width, long long height);

/* Returns `got`, which says whether an allocation succeeded. If not, the load will fail, even if
 * the caller has no way to say so. */
static inline bool reader_got_memory(struct reader *reader, bool got)
{
    reader->out_of_memory |= !got;
    return got || fail_memory(reader->error);
}

/* In the formats of these, "{free}" and "{free 0}" stand for an option, and for
 * one with a value, as the caller spells them. Their arguments are left as they are. */
void reader_word(const struct reader *reader, struct error *message, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define reader_fail(reader, ...) (reader_word(reader, (reader)->error, __VA_ARGS__), false)
#define reader_rule(reader, ...) reader_word(reader, &(reader)->rule, __VA_ARGS__)
#define reader_advise(reader, words) reader_word(reader, &(reader)->advice, words)

/* The file's name is put first, and the line unless it is 0. */
void reader_warn_at(struct reader *reader, size_t line, const char *format, ...) PRINTF_LIKE(3, 4);
#define reader_warn(reader, ...) reader_warn_at(reader, 0, __VA_ARGS__)

/* An option as the caller spells it; `value` may be NULL. It lasts to the end of the block. */
#define SPELLED(reader, option, value) reader_spell(reader, option, value, (char[OPTION_ROOM]){0})
const char *reader_spell(const struct reader *reader, const char *option, const char *value,
                         char text[OPTION_ROOM]);

/* Puts in `path` where `name` is, if the file `from` names it. */
bool linked_path(const char *from, struct span name, char path[PATH_MAX], struct error *error);

/* Calls `read` while reader->input is the file at `path`, which must be a regular one. A message
 * gets that file's name and line. */
bool linked_read(struct reader *reader, const char *path,
                 bool (*read)(struct reader *reader, void *context), void *context);

/* Lists a file among those that were read. */
void reader_note_file(struct reader *reader, const char *path);

/* A number of up to eight bytes. */
static inline uint64_t number_in(const uint8_t *bytes, size_t size, bool is_big_endian)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[is_big_endian ? i : size - 1 - i];
    return value;
}

#define little_endian(bytes, size) ((uint32_t)number_in(bytes, size, false))

static inline uint8_t *map_row(const hm_map *map, int32_t y)
{
    return map->pixels + (size_t)y * (size_t)map->width;
}

static inline size_t map_area(const hm_map *map)
{
    return (size_t)map->width * (size_t)map->height;
}
