#include "checks.h"

#include <limits.h>
#include <zlib.h>

hm_map_options options = HM_MAP_OPTIONS;
char warnings[4096];

static const char *path_in(const char *folder, const char *name)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

const char *seed_path(const char *name)
{
    return path_in(SEEDS, name);
}

const char *data_path(const char *name)
{
    return path_in(DATA, name);
}

struct span formatted(const char *format, ...)
{
    static char text[8192];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text - 1);
    return (struct span){text, (size_t)length};
}

struct span read_whole_file(const char *path)
{
    enum { MOST = 65536 };
    char *bytes = malloc(MOST);
    FILE *file = fopen(path, "rb");
    assert_true(bytes && file);
    size_t size = fread(bytes, 1, MOST, file);
    assert_true(size < MOST);
    fclose(file);
    return (struct span){bytes, size};
}

struct span repeated(const char *before, const char *middle, size_t count, const char *after)
{
    char *text = malloc(strlen(before) + count * strlen(middle) + strlen(after) + 1);
    if (!text)
        abort();
    char *end = stpcpy(text, before);
    while (count-- > 0)
        end = stpcpy(end, middle);
    return (struct span){text, (size_t)(stpcpy(end, after) - text)};
}

void free_span(struct span span)
{
    free((void *)span.start);
}

/* A comparison, so that cmocka prints both texts. */
void expect_text(const char *text, const char *part)
{
    if (!strstr(text, part))
        assert_string_equal(text, part);
}

static void spell_as_flag(const char *option, const char *value, char *text, size_t size)
{
    snprintf(text, size, "--%s%s%s", option, value ? " " : "", value ? value : "");
}

static bool try_load(const char *name, hm_map *map)
{
    options.spell = spell_as_flag;
    bool loaded = hm_map_load(name, &options, map);
    options = (hm_map_options)HM_MAP_OPTIONS;
    warnings[0] = '\0';
    for (size_t i = 0, used = 0; i < map->warnings.count && used < sizeof warnings; i++)
        used += snprintf(warnings + used, sizeof warnings - used, "%s\n", map->warnings.items[i]);
    return loaded;
}

hm_map load(const char *name)
{
    hm_map map;
    if (!try_load(name, &map))
        assert_string_equal(map.error, "(loads)");
    return map;
}

uint32_t checksum(const hm_map *map)
{
    return crc32_z(0, map->pixels, (size_t)map->width * map->height);
}

void expect_drawing(const char *name, const char *drawing)
{
    hm_map map = load(name);
    char text[1024], *end = text;
    assert_in_range((map.width + 1) * map.height, 2, sizeof text);
    for (int32_t y = 0; y < map.height; y++) {
        if (y > 0)
            *end++ = '/';
        for (int32_t x = 0; x < map.width; x++)
            *end++ = ".#"[map.pixels[y * map.width + x]];
    }
    *end = '\0';
    hm_map_free(&map);
    assert_string_equal(text, drawing);
}

void expect_load_fails(const char *name, const char *message)
{
    hm_map map;
    if (try_load(name, &map))
        assert_string_equal("(loads)", message);
    assert_null(map.pixels);
    expect_text(map.error, message);
    hm_map_free(&map);
}

void expect_map(struct span content, const char *drawing)
{
    expect_drawing(scratch_write("map", content), drawing);
}

void expect_refusal(struct span content, const char *message)
{
    expect_load_fails(scratch_write("map", content), message);
}
