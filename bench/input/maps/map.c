#include "input/maps/map.h"

#include <zlib.h>

#include "support/memory.h"
#include "support/output.h"
#include "support/words.h"

static void spell_as_flag(const char *option, const char *value, char *text, size_t size)
{
    snprintf(text, size, "--%s%s%s", option, value ? " " : "", value ? shell_word(value) : "");
}

static struct map_frame frame_of(const hm_map *read, int32_t scale)
{
    struct map_frame frame = {.resolution = read->resolution / scale,
                              .cell_metres = read->resolution,
                              .x = read->x,
                              .y = read->y,
                              .yaw = read->yaw,
                              .height = read->height,
                              .left = read->left,
                              .top = read->top};
    frame_prepare(&frame);
    return frame;
}

bool map_load(const char *name, const hm_map_options *options, struct map *map, struct error *error)
{
    hm_map read;
    hm_map_options with_flags = *options;
    with_flags.spell = spell_as_flag;
    bool loaded = hm_map_load(name, &with_flags, &read) || fail(error, "%s", read.error);
    FOR_EACH (path, &read.files)
        output_spare(*path);
    FOR_EACH (text, &read.warnings)
        warning("%s", *text);
    *map = (struct map){
        .name = intern(name),
        .width = read.width,
        .height = read.height,
        .pixels = read.pixels,
        .solid = read.solid,
        .crc32 = (uint32_t)crc32_z(0, read.pixels, (size_t)read.width * (size_t)read.height),
        .frame = frame_of(&read, options->scale),
        .source = read};
    if (!loaded)
        map_free(map);
    return loaded;
}

void map_free(struct map *map)
{
    hm_map_free(&map->source);
    *map = (struct map){0};
}
