#include "input/maps/map.h"

#include <zlib.h>

#include "support/memory.h"
#include "support/output.h"
#include "support/words.h"

static void spell_as_flag(const char *option, const char *value, char *text, size_t size)
{
    snprintf(text, size, "--%s%s%s", option, value ? " " : "", value ? shell_word(value) : "");
}

/* Takes over the pixels and the numbers. */
static struct map take_map(const char *name, hm_map *read, int32_t scale)
{
    size_t area = (size_t)read->width * (size_t)read->height;
    struct map map = {
        .name = or_exit(strdup(name)),
        .width = read->width,
        .height = read->height,
        .pixels = read->pixels,
        .solid = read->solid,
        .crc32 = (uint32_t)crc32_z(0, read->pixels, area),
        .format = read->format,
        .frame = {.resolution = read->resolution / scale,
                  .cell_metres = read->resolution,
                  .x = read->x,
                  .y = read->y,
                  .yaw = read->yaw,
                  .height = read->height,
                  .left = read->left,
                  .top = read->top},
        .numbers = read->numbers,
        .number_count = read->number_count,
        .unlisted_cells = read->unlisted_cells,
    };
    frame_prepare(&map.frame);
    snprintf(map.rule, sizeof map.rule, "%s", read->rule);
    read->pixels = NULL;
    read->numbers = NULL;
    return map;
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
    *map = loaded ? take_map(name, &read, options->scale) : (struct map){0};
    hm_map_free(&read);
    return loaded;
}

void map_free(struct map *map)
{
    free(map->name);
    free(map->pixels);
    free(map->numbers);
    *map = (struct map){0};
}
