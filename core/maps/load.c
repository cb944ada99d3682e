/* The public calls: from a file or a generator to a finished map. */
#include <errno.h>
#include <locale.h>
#include <unistd.h>

#include "maps/format.h"

static void check_options(struct reader *reader)
{
    const hm_map_options *options = reader->options;
    if (options->size != sizeof *options || (unsigned)options->solid > HM_MAP_SOLID_LIGHT)
        reader_fail(reader, "the options are not valid; start them from HM_MAP_OPTIONS");
    if (options->scale < 1)
        reader_fail(reader, "{scale} must be 1 or more, not %d", options->scale);
    if (options->threshold < 0 || options->threshold > 255)
        reader_fail(reader, "{threshold} must be from 0 to 255, not %d", options->threshold);
}

static void warn_of_unused_options(struct reader *reader, unsigned used)
{
    const hm_map_options *options = reader->options, defaults = HM_MAP_OPTIONS;
    const struct {
        const char *name;
        bool given;
        enum format_options group;
    } all[] = {
        {"solid", options->solid != HM_MAP_SOLID_AUTO, USES_SOLID},
        {"threshold", options->threshold != defaults.threshold, USES_SOLID},
        {"key", options->key != NULL, USES_SOLID},
        {"walls", options->walls != NULL, USES_WALLS},
        {"free", options->free_values != NULL, USES_FREE},
        {"unknown", options->unknown_is_free, USES_UNKNOWN},
        {"layer", options->layer != NULL, USES_LAYER},
        {"shapes", options->shapes, USES_LAYER},
        {"where", options->where != NULL, USES_LAYER},
        {"level", options->level != NULL, USES_LEVEL},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].given && !(all[i].group & used))
            reader_warn(reader, "%s has no effect on this format (%s)",
                        SPELLED(reader, all[i].name, NULL), reader->map->format);
    if (used & USES_SOLID && options->key && (all[0].given || all[1].given))
        reader_warn(reader, "{solid} and {threshold} have no effect beside {key}");
}

/* A bare word that names no file is more likely a slip for a built-in map. */
static void suggest_built_ins(const char *name, struct error *error)
{
    if (strpbrk(name, "./") || access(name, F_OK) == 0 || errno != ENOENT)
        return;
    char names[128] = "", *end = names;
    for (size_t i = 0; hm_map_built_in_name(i); i++)
        end = stpcpy(stpcpy(end, i > 0 ? ", " : ""), hm_map_built_in_name(i));
    error_set(error, "%s: there is no such file or built-in map (%s)", name, names);
}

static void read_any_format(struct reader *reader, void *unused)
{
    (void)unused;
    reader->format = format_identify(reader, reader->options->walls != NULL);
    reader->format->read(reader);
    reader->map->format = reader->format->name;
}

/* `content` is NULL if the name says where the map is. */
static void read_map(struct reader *reader, const struct span *content)
{
    struct input input;
    const char *name = reader->name;
    if (content) {
        reader_require(reader,
                       input_open_memory(&input, *content, name, MAP_MAX_FILE_GIB, &reader->error));
    } else if (!input_open(&input, name, MAP_MAX_FILE_GIB, &reader->error)) {
        suggest_built_ins(name, &reader->error);
        reader_stop(reader);
    } else if (strcmp(name, "-") != 0) {
        reader_note_file(reader, name);
    }
    reader_read(reader, &input, read_any_format, NULL);
}

/* The reader has checked the scaled size. */
static void enlarge(struct reader *reader)
{
    hm_map *map = reader->map;
    int scale = reader->options->scale;
    if (scale == 1)
        return;
    hm_map large = {.width = map->width * scale, .height = map->height * scale};
    large.pixels = calloc(map_area(&large), 1);
    reader_need_memory(reader, large.pixels);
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
    map->left *= scale;
    map->top *= scale;
}

static void count_solid(hm_map *map)
{
    for (int32_t y = 0; y < map->height; y++) {
        const uint8_t *row = map_row(map, y);
        uint16_t solid = 0; /* holds HM_MAX_SIDE, and adds faster than a wider type */
        for (int32_t x = 0; x < map->width; x++)
            solid = (uint16_t)(solid + row[x]);
        map->solid += solid;
    }
}

/* A robot's map may well be nearly all unknown. */
static void warn_of_odd_share(struct reader *reader)
{
    const hm_map *map = reader->map;
    const char *advice = reader->advice.message, *try = *advice ? "; try " : "";
    size_t area = map_area(map);
    bool is_guess = reader->format && reader->format->uses & ~(unsigned)USES_UNKNOWN;
    if (map->solid == 0 || map->solid == area)
        reader_warn(reader, "the map is all %s (solid is %s)%s%s", map->solid ? "solid" : "free",
                    map->rule, try, advice);
    else if (is_guess && !reader->has_advised && (double)map->solid * 20 > (double)area * 19)
        reader_warn(reader, "the map is %.3g%% solid (solid is %s)%s%s",
                    100 * (double)map->solid / (double)area, map->rule, try, advice);
}

static void make_map(struct reader *reader, void *content)
{
    check_options(reader);
    if (content || !hm_map_is_built_in(reader->name))
        read_map(reader, content);
    else
        read_built_in(reader);
    reader_release(reader); /* which makes room to enlarge it */
    reader_enter(reader, "%s: ", reader->name);
    enlarge(reader);
    count_solid(reader->map);
    snprintf(reader->map->rule, sizeof reader->map->rule, "%.255s", reader->rule.message);
    warn_of_unused_options(reader, reader->format ? reader->format->uses : USES_NONE);
    warn_of_odd_share(reader);
    reader_need_memory(reader, !reader->out_of_memory);
}

/* The locale is changed for this thread alone, and put back. */
static bool load(const char *name, struct span *content, const hm_map_options *options, hm_map *map)
{
    const hm_map_options defaults = HM_MAP_OPTIONS;
    struct reader reader = {.name = name,
                            .options = options ? options : &defaults,
                            .map = map,
                            .error = {"a NULL argument, or out of memory"}};
    if (!map)
        return false;
    *map = (hm_map){0};
    locale_t plain = name ? newlocale(LC_ALL_MASK, "C", NULL) : NULL;
    bool done = false;
    if (plain) {
        locale_t callers = uselocale(plain);
        done = reader_try(&reader, make_map, content);
        reader_release(&reader);
        uselocale(callers);
        freelocale(plain);
    }
    if (done)
        return true;
    free(map->pixels);
    free(map->numbers);
    *map = (hm_map){.warnings = map->warnings, .files = map->files};
    snprintf(map->error, sizeof map->error, "%s", reader.error.message);
    return false;
}

bool hm_map_load(const char *path, const hm_map_options *options, hm_map *map)
{
    return load(path, NULL, options, map);
}

bool hm_map_load_memory(const void *bytes, size_t size, const char *name,
                        const hm_map_options *options, hm_map *map)
{
    return load(bytes || size == 0 ? name : NULL, &(struct span){bytes, size}, options, map);
}

static void free_texts(hm_map_texts *texts)
{
    FOR_EACH (text, texts)
        free(*text);
    free(texts->items);
}

void hm_map_free(hm_map *map)
{
    if (!map)
        return;
    free(map->pixels);
    free(map->numbers);
    free_texts(&map->warnings);
    free_texts(&map->files);
    *map = (hm_map){0};
}
