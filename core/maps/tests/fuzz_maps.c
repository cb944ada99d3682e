/* Any bytes must load as a map that is whole, or be refused with a message that names the file. */
#include <assert.h>

#include "maps/reader.h"
#include "scratch.h"

#ifndef TARGET
#define TARGET "maps"
#endif

/* The linker sends the readers to these, so that a map can name no file outside our folder, and a
 * few bytes that are a true map of the largest size do not take the whole run. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__typeof__(linked_path) __real_linked_path, __wrap_linked_path;

bool __wrap_linked_path(const char *from, struct span name, char path[PATH_MAX],
                        struct error *error)
{
    return span_has(name, "/") ? fail(error, "the path leaves the folder")
                               : __real_linked_path(from, name, path, error);
}

__typeof__(reader_allocate) __real_reader_allocate, __wrap_reader_allocate;

void __wrap_reader_allocate(struct reader *reader, long long width, long long height)
{
    reader_check_size(reader, width, height);
    if (width * height > 1 << 18)
        reader_fail(reader, "the map is too large to fuzz");
    __real_reader_allocate(reader, width, height);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static bool is_target(const char *name)
{
    return strcmp(TARGET, name) == 0;
}

/* Options follow from the length, so that every seed is a plain map file. */
static hm_map_options options_for(size_t size)
{
    hm_map_options options = HM_MAP_OPTIONS;
    options.solid = (hm_map_solid)(size % 4);
    options.layer = size % 3 == 0 ? "walls" : NULL;
    options.free_values = size % 5 == 0 ? "0,-1,4:7" : NULL;
    options.key = size % 11 == 0 ? "ffffff" : NULL;
    options.walls = is_target("typed") && size % 4 ? "#%\xe2\x96\x88" : NULL;
    options.level = is_target("ldtk") && size % 5 == 1 ? "Top" : NULL;
    if (is_target("shapes") || is_target("ldtk")) {
        options.shapes = size % 4 != 0;
        options.where = size % 3 == 1 ? "wall" : NULL;
        options.layer = is_target("shapes") && size % 3 != 1 ? "ground,things" : NULL;
        options.cell = size % 5 == 2 ? 3 : 1;
    }
    options.unknown_is_free = size % 2;
    options.scale = size % 7 == 0 ? 3 : 1;
    return options;
}

static void check_map(const hm_map *map)
{
    size_t solid = 0;
    assert(map->width > 0 && map->height > 0 && map->format && map->rule[0]);
    for (size_t i = 0; i < map_area(map); i++) {
        assert(map->pixels[i] <= 1);
        solid += map->pixels[i];
    }
    assert(solid == map->solid);
}

static void try_file(const char *name, struct span content, hm_map_options options)
{
    const char *path = scratch_write(name, content);
    hm_map map;
    if (hm_map_load(path, &options, &map)) {
        check_map(&map);
    } else {
        assert(span_starts(span_of(map.error), path) && !strchr(map.error, '\n'));
        assert(strlen(map.error) > strlen(path) + 8);
    }
    hm_map_free(&map);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bool has_picture;
    if (!has_picture)
        scratch_write("plain.pgm", BYTES("P2 3 2 255 0 205 254 100 50 255"));
    has_picture = true;

    hm_map_options options = options_for(size);
    try_file("input", (struct span){(const char *)data, size}, options);
    /* The same bytes again, as a tileset, a template or a level that another file names. */
    if (is_target("shapes")) {
        try_file("outer",
                 BYTES("<map tilewidth='4' tileheight='4'><tileset firstgid='1' source='input'/>"
                       "<objectgroup name='ground'><object gid='1'/></objectgroup>"
                       "<objectgroup name='things'/></map>"),
                 options);
        try_file("outer",
                 BYTES("<map tilewidth='4' tileheight='4'><objectgroup name='ground'/>"
                       "<objectgroup name='things'><object template='input'/></objectgroup></map>"),
                 options);
    }
    if (is_target("ldtk"))
        try_file("outer",
                 BYTES("{\"levels\": [{\"identifier\": \"Top\", \"externalRelPath\": \"input\"}]}"),
                 options);
    return 0;
}
