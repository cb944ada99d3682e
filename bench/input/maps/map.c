#include "input/maps/map.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#include "input/maps/built_in.h"
#include "input/maps/format.h"
#include "input/maps/generator.h"
#include "support/output.h"
#include "support/words.h"

static bool check_options(const struct map_options *options, struct error *error)
{
    if (options->scale < 1)
        return fail(error, "--scale must be 1 or more, not %d", options->scale);
    if (options->threshold < 0 || options->threshold > 255)
        return fail(error, "--threshold must be from 0 to 255, not %d", options->threshold);
    return true;
}

static void warn_of_unused_options(const struct map *map, const struct map_options *options,
                                   unsigned used)
{
    const struct {
        const char *name;
        bool given;
        enum format_options group;
    } all[] = {
        {"--solid", options->solid != MAP_SOLID_AUTO, USES_SOLID},
        {"--threshold", options->threshold != MAP_OPTIONS.threshold, USES_SOLID},
        {"--key", options->key != NULL, USES_SOLID},
        {"--walls", options->walls != NULL, USES_WALLS},
        {"--free", options->free_values != NULL, USES_FREE},
        {"--unknown", options->unknown_is_free, USES_UNKNOWN},
        {"--layer", options->layer != NULL, USES_LAYER},
        {"--shapes", options->shapes, USES_LAYER},
        {"--where", options->where != NULL, USES_LAYER},
        {"--level", options->level != NULL, USES_LEVEL},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].given && !(all[i].group & used))
            warning("%s: %s has no effect on this format (%s)", map->name, all[i].name,
                    map->format);
    if (used & USES_SOLID && options->key && (all[0].given || all[1].given))
        warning("%s: --solid and --threshold have no effect beside --key", map->name);
}

/* A bare word that names no file is more likely a slip for a built-in map. */
static void suggest_built_ins(const char *name, struct error *error)
{
    if (strpbrk(name, "./") || access(name, F_OK) == 0 || errno != ENOENT)
        return;
    const char *names = NULL;
    for (size_t i = 0; built_in_name(i); i++)
        names = join_words(names, ", ", built_in_name(i));
    error_set(error, "%s: there is no such file or built-in map (%s)", name, names);
}

static bool read_file(struct reader *reader, const char *path)
{
    struct input input;
    if (!input_open(&input, path, MAP_MAX_FILE_GIB, reader->error)) {
        suggest_built_ins(path, reader->error);
        return false;
    }
    output_spare(path);
    reader->input = &input;
    reader->format = format_identify(&input, reader->options->walls, reader->error);
    bool done = reader->format && reader->format->read(reader) && !input.failed;
    if (done) {
        reader->map->format = reader->format->name;
        warn_of_unused_options(reader->map, reader->options, reader->format->uses);
    } else {
        input_explain(&input, reader->error);
    }
    input_close(&input);
    reader->input = NULL;
    return done;
}

static bool make_built_in(struct reader *reader, const char *name)
{
    if (!generate_built_in(reader, name))
        return fail_in(reader->error, "%s", name);
    reader->map->built_in = true;
    reader->map->format = "built-in";
    warn_of_unused_options(reader->map, reader->options, USES_NONE);
    return true;
}

/* The reader has checked the scaled size. */
static bool enlarge(struct map *map, int scale, struct error *error)
{
    if (scale == 1)
        return true;
    struct map large = {.width = map->width * scale, .height = map->height * scale};
    large.pixels = calloc(map_area(&large), 1);
    if (!large.pixels)
        return fail(error, "%s: out of memory", map->name);
    for (int32_t y = 0; y < map->height; y++) {
        const uint8_t *from = map_row(map, y);
        uint8_t *to = map_row(&large, y * scale);
        for (int32_t x = 0; x < map->width; x++)
            memset(to + x * scale, from[x], (size_t)scale);
        for (int copy = 1; copy < scale; copy++)
            memcpy(map_row(&large, y * scale + copy), to, (size_t)large.width);
    }
    free(map->pixels);
    map->pixels = large.pixels;
    map->width = large.width;
    map->height = large.height;
    map->frame.resolution /= scale;
    map->frame.left *= scale;
    map->frame.top *= scale;
    return true;
}

static void summarise(struct map *map)
{
    for (int32_t y = 0; y < map->height; y++) {
        const uint8_t *row = map_row(map, y);
        uint16_t solid = 0; /* holds HM_MAX_SIDE, and adds faster than a wider type */
        for (int32_t x = 0; x < map->width; x++)
            solid = (uint16_t)(solid + row[x]);
        map->solid += solid;
        map->crc32 = (uint32_t)crc32(map->crc32, row, (uInt)map->width);
    }
}

/* A robot's map may well be nearly all unknown. */
static void warn_of_odd_share(const struct reader *reader)
{
    const struct map *map = reader->map;
    const char *try = reader->advice ? "; try " : "",
               *advice = reader->advice ? reader->advice : "";
    size_t area = map_area(map);
    bool is_guess = reader->format && reader->format->uses & ~(unsigned)USES_UNKNOWN;
    if (map->solid == 0 || map->solid == area)
        warning("%s: the map is all %s (solid is %s)%s%s", map->name, map->solid ? "solid" : "free",
                map->rule, try, advice);
    else if (is_guess && !reader->has_advised && (double)map->solid * 20 > (double)area * 19)
        warning("%s: the map is %s solid (solid is %s)%s%s", map->name,
                spell_percent((double)map->solid / (double)area), map->rule, try, advice);
}

bool map_load(const char *name, const struct map_options *options, struct map *map,
              struct error *error)
{
    *map = (struct map){0};
    if (!check_options(options, error))
        return false;
    map->name = strdup(name);
    if (!map->name)
        return fail_memory(error);
    struct reader reader = {.options = options, .map = map, .error = error};
    bool loaded = is_built_in(name) ? make_built_in(&reader, name) : read_file(&reader, name);
    if (!loaded || !enlarge(map, options->scale, error)) {
        map_free(map);
        return false;
    }
    summarise(map);
    warn_of_odd_share(&reader);
    return true;
}

void map_free(struct map *map)
{
    free(map->name);
    free(map->pixels);
    free(map->numbers);
    *map = (struct map){0};
}
