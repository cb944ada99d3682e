#include "maps/reader.h"

#include <stdlib.h>

bool reader_check_size(const struct reader *reader, long long width, long long height)
{
    if (width < 1 || height < 1)
        return fail(reader->error, "a map of %lld x %lld pixels is empty", width, height);
    int scale = reader->options->scale;
    if (width <= HM_MAX_SIDE / scale && height <= HM_MAX_SIDE / scale &&
        width * scale * height * scale <= HM_MAX_PIXELS)
        return true;
    char number[16], scaled[OPTION_ROOM + 4] = "";
    snprintf(number, sizeof number, "%d", scale);
    if (scale > 1)
        snprintf(scaled, sizeof scaled, " at %s", SPELLED(reader, "scale", number));
    if (width > HM_MAX_SIDE / scale || height > HM_MAX_SIDE / scale)
        return fail(reader->error, "%lld x %lld pixels%s is over the limit of %d a side", width,
                    height, scaled, HM_MAX_SIDE);
    return fail(reader->error, "%lld x %lld pixels%s is over the limit of %d (2^28) in all", width,
                height, scaled, HM_MAX_PIXELS);
}

bool reader_allocate(struct reader *reader, long long width, long long height)
{
    if (!reader_check_size(reader, width, height))
        return false;
    hm_map *map = reader->map;
    map->width = (int32_t)width;
    map->height = (int32_t)height;
    map->pixels = calloc(map_area(map), 1);
    return map->pixels || fail_memory(reader->error);
}
