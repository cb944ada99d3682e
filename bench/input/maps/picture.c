#include "input/maps/picture.h"

void picture_store(struct picture *picture, const uint8_t *rgba, size_t count, uint8_t *to,
                   size_t step)
{
    uint8_t seen = 0;
    bool tone_is_sum = picture->tone_is_sum;
    for (size_t i = 0; i < count; i++, rgba += 4) {
        unsigned red = rgba[0], green = rgba[1], blue = rgba[2];
        unsigned tone =
            tone_is_sum ? red + green + blue : (299 * red + 587 * green + 114 * blue) / 1000;
        uint8_t flags = picture->tone_flags[tone] | picture->alpha_flags[rgba[3]];
        to[i * step] = flags;
        seen |= flags;
    }
    picture->seen |= seen;
}

static void keep_flag(struct map *map, uint8_t flag)
{
    uint8_t *pixels = map->pixels;
    for (size_t i = 0, area = map_area(map); i < area; i++)
        pixels[i] = (pixels[i] & flag) != 0;
}

enum { DARK = 1, LIGHT = 2, OPAQUE = 4, SEE_THROUGH = 8 };

static bool read_picture(struct reader *reader, bool (*decode_pixels)(struct picture *))
{
    static const struct {
        uint8_t flag;
        const char *rule, *advice;
    } choices[] = {
        [MAP_SOLID_OPAQUE] = {OPAQUE, "opaque: alpha of at least",
                              "--solid dark, --solid light or another --threshold"},
        [MAP_SOLID_DARK] = {DARK, "dark: luma below", "another --threshold or --solid"},
        [MAP_SOLID_LIGHT] = {LIGHT, "light: luma of at least", "another --threshold or --solid"},
    };
    int threshold = reader->options->threshold;
    struct picture picture = {.reader = reader};
    for (int i = 0; i < 256; i++) {
        picture.tone_flags[i] = i < threshold ? DARK : LIGHT;
        picture.alpha_flags[i] = (i >= threshold ? OPAQUE : 0) | (i < 255 ? SEE_THROUGH : 0);
    }
    if (!decode_pixels(&picture))
        return false;
    enum map_solid solid = reader->options->solid;
    if (solid == MAP_SOLID_AUTO)
        solid = picture.seen & SEE_THROUGH ? MAP_SOLID_OPAQUE : MAP_SOLID_DARK;
    keep_flag(reader->map, choices[solid].flag);
    reader_rule(reader, "%s %d", choices[solid].rule, threshold);
    reader->advice = choices[solid].advice;
    return true;
}

bool read_png(struct reader *reader)
{
    return read_picture(reader, decode_png);
}

bool read_netpbm(struct reader *reader)
{
    return read_picture(reader, decode_netpbm);
}
