/* Any bytes must load as a map that is whole, or be refused with a message that names the file. */
#include <assert.h>

#include "input/maps/format.h"
#include "input/maps/survey.h"
#include "scratch.h"

/* A ROS map names another file. Without these characters it cannot name one outside our folder. */
static bool may_leave_folder(const char *path, struct span content)
{
    struct input input;
    struct error error;
    if ((!span_has(content, "/") && !span_has(content, "\\")) ||
        !input_open(&input, path, INPUT_NO_LIMIT, &error))
        return false;
    const struct map_format *format = format_identify(&input, &error);
    input_close(&input);
    return format && format->read == read_ros;
}

/* Options follow from the length, so that every seed is a plain map file. */
static struct map_options options_for(size_t size)
{
    struct map_options options = MAP_OPTIONS;
    options.solid = (enum map_solid)(size % 4);
    options.layer = size % 3 == 0 ? "walls" : NULL;
    options.free_values = size % 5 == 0 ? "0,-1" : NULL;
    options.unknown_is_free = size % 2;
    options.scale = size % 7 == 0 ? 3 : 1;
    return options;
}

static void check_map(const struct map *map)
{
    size_t solid = 0;
    assert(map->width > 0 && map->height > 0 && map->format && map->rule[0]);
    for (size_t i = 0; i < map_area(map); i++) {
        assert(map->pixels[i] <= 1);
        solid += map->pixels[i];
    }
    struct map_survey survey;
    struct error error;
    bool surveyed = map_survey(map, &survey, &error);
    assert(surveyed && solid == map->solid);
    assert(survey.obstacle_count * survey.obstacle_pixels <= solid);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bool has_picture;
    if (!has_picture)
        scratch_write("plain.pgm", BYTES("P2 3 2 255 0 205 254 100 50 255"));
    has_picture = true;

    struct span content = {(const char *)data, size};
    const char *path = scratch_write("input", content);
    warnings_forget();
    if (may_leave_folder(path, content))
        return 0;
    struct map_options options = options_for(size);
    struct map map;
    struct error error = {""};
    if (map_load(path, &options, &map, &error)) {
        check_map(&map);
        map_free(&map);
    } else {
        assert(span_starts(span_of(error.message), path) && !strchr(error.message, '\n'));
        assert(strlen(error.message) > strlen(path) + 8);
    }
    return 0;
}
