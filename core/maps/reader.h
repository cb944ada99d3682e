/* What the readers of each format share.
 *
 * As in libpng, a failure does not return: it jumps out to the nearest reader_try. Nothing leaks,
 * since what a reader allocates belongs to its struct reader, and is released all at once. */
#pragma once

#include <limits.h>
#include <setjmp.h>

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
    struct error error, warning; /* the latest of each */
    jmp_buf *exit;               /* of the innermost reader_try */
    char context[1024];          /* see reader_enter */
    struct {
        struct owned {
            void *thing;
            void (*release)(void *thing);
        } * items;
        size_t count;
    } owned;
    struct error rule;   /* for the map's */
    struct error advice; /* what to try if the map comes out too solid or all free; may be empty */
    bool has_advised;    /* the reader has warned of the cause itself */
    bool out_of_memory;  /* so the load fails, even if the reader has gone on */
    size_t comments, nodes, linked_files; /* so far */
    uint64_t linked_bytes;
    json_t *trees;       /* of the files that a level links to, by path */
    json_t *types;       /* the classes and enums of a Tiled map's project, by name */
    size_t parts_read;   /* objects' corners and properties, again for each use of a template */
    size_t comment_line; /* of the first comment below a grid's rows */
};

void read_picture(struct reader *reader);
void read_npy(struct reader *reader);
void read_drawing(struct reader *reader);
void read_moving_ai(struct reader *reader);
void read_grid_lines(struct reader *reader);
void read_grid_array(struct reader *reader);
void read_ros(struct reader *reader);
void read_tiled_tmx(struct reader *reader);
void read_json_map(struct reader *reader);
void read_ldtk(struct reader *reader, const json_t *root); /* a project, or a level */
void read_built_in(struct reader *reader); /* whose name hm_map_is_built_in accepts */

typedef void reader_step(struct reader *reader, void *argument);

/* Runs `step`. False if it failed, and then reader->error says why. */
bool reader_try(struct reader *reader, reader_step *step, void *argument);

/* Fails, with the message that is in reader->error. */
_Noreturn void reader_stop(struct reader *reader);

/* Takes the result of a call that was given reader->error, and fails if that did. */
static inline void reader_require(struct reader *reader, bool done)
{
    if (!done)
        reader_stop(reader);
}

/* In the formats of these, "{free}" and "{free 0}" stand for an option, and for
 * one with a value, as the caller spells them. Their arguments are left as they are. */
void reader_word(const struct reader *reader, struct error *message, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define reader_fail(reader, ...) \
    (reader_word(reader, &(reader)->error, __VA_ARGS__), reader_stop(reader))
#define reader_rule(reader, ...) reader_word(reader, &(reader)->rule, __VA_ARGS__)
#define reader_advise(reader, words) reader_word(reader, &(reader)->advice, words)

/* Fails with "context: " before the message that a call has left in reader->error. */
#define reader_fail_in(reader, ...) \
    (error_prefix(&(reader)->error, __VA_ARGS__), reader_stop(reader))

/* Has the message of any failure start with these words, such as "chunk 3: ", until reader_leave
 * gets the result. */
size_t reader_enter(struct reader *reader, const char *format, ...) PRINTF_LIKE(2, 3);

static inline void reader_leave(struct reader *reader, size_t outer)
{
    reader->context[outer] = '\0';
}

/* The file's name is put first, and the line unless it is 0. */
#define reader_warn_at(reader, line, ...) \
    (reader_word(reader, &(reader)->warning, __VA_ARGS__), reader_add_warning(reader, line))
#define reader_warn(reader, ...) reader_warn_at(reader, 0, __VA_ARGS__)
void reader_add_warning(struct reader *reader, size_t line);

/* An option as the caller spells it; `value` may be NULL. It lasts to the end of the block. */
#define SPELLED(reader, option, value) reader_spell(reader, option, value, (char[OPTION_ROOM]){0})
const char *reader_spell(const struct reader *reader, const char *option, const char *value,
                         char text[OPTION_ROOM]);

/* Fails unless `got`, which says whether an allocation succeeded. */
static inline void reader_need_memory(struct reader *reader, bool got)
{
    reader->out_of_memory |= !got;
    reader_require(reader, got || fail_memory(&reader->error));
}

/* Hands the reader what has just been allocated, and returns it. Fails if that is NULL. */
void *reader_own(struct reader *reader, void *thing, void (*release)(void *thing));

/* Takes it back, and returns it. NULL gives NULL. */
void *reader_disown(struct reader *reader, void *thing);

/* Releases all that the reader owns, the newest first. */
void reader_release(struct reader *reader);

/* A block of zeros, which the reader owns. */
static inline void *reader_memory(struct reader *reader, size_t size)
{
    return reader_own(reader, calloc(size, 1), free);
}

/* As LIST_ADD, for a list whose items the reader owns. */
#define READER_ADD(reader, list, value)                                                 \
    ((list)->items =                                                                    \
         reader_make_room(reader, (list)->items, (list)->count, sizeof *(list)->items), \
     (list)->items[(list)->count++] = (value))
void *reader_make_room(struct reader *reader, void *items, size_t count, size_t size);

/* Fails unless a map of this size is within the limits, once it is scaled. */
void reader_check_size(struct reader *reader, long long width, long long height);

/* Checks the size, and gives the map that many free pixels. */
void reader_allocate(struct reader *reader, long long width, long long height);

/* Runs `step` while reader->input is `input`, and closes that. A message gets its name and line. */
void reader_read(struct reader *reader, struct input *input, reader_step *step, void *argument);

/* Puts in `path` where `name` is, if the file `from` names it. */
bool linked_path(const char *from, struct span name, char path[PATH_MAX], struct error *error);

/* As reader_read, for the file at `path`, which must be a regular one. */
void linked_read(struct reader *reader, const char *path, reader_step *step, void *argument);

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
