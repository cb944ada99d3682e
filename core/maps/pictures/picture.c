#include "maps/pictures/picture.h"

#include "maps/format.h"

static uint8_t flags_of(const struct picture *picture, const uint8_t *rgba)
{
    unsigned red = rgba[0], green = rgba[1], blue = rgba[2];
    return picture->luma_flags[(299 * red + 587 * green + 114 * blue) / 1000] |
           picture->sum_flags[red + green + blue] | picture->alpha_flags[rgba[3]] |
           ((red << 16 | green << 8 | blue) == picture->marked_colour ? PICTURE_MARKED : 0);
}

/* Maps are mostly runs of one colour, and a run is judged and counted once. */
void picture_store(struct picture *picture, const uint8_t *rgba, size_t count, uint8_t *to,
                   size_t step)
{
    for (size_t first = 0, i = 0; first < count; first = i) {
        uint8_t flags = flags_of(picture, rgba + 4 * first);
        for (; i < count && memcmp(rgba + 4 * i, rgba + 4 * first, 4) == 0; i++)
            to[i * step] = flags;
        picture->counts[flags] += i - first;
    }
}

size_t picture_count(const struct picture *picture, uint8_t with, uint8_t without)
{
    size_t count = 0;
    for (size_t flags = 0; flags < COUNT_OF(picture->counts); flags++)
        if ((flags & (with | without)) == with)
            count += picture->counts[flags];
    return count;
}

enum { DARK = 1, LIGHT = 2, OPAQUE = 4, SEE_THROUGH = 8 };

/* Makes solid the pixels that have the flag, or those that lack it. */
static void settle(hm_map *map, uint8_t flag, bool has)
{
    uint8_t *pixels = map->pixels;
    for (size_t i = 0, area = map_area(map); i < area; i++)
        pixels[i] = ((pixels[i] & flag) != 0) == has;
}

static uint32_t colour_of(struct reader *reader, const char *key)
{
    const char *digits = key + (*key == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6)
        reader_fail(reader, "{key} takes a colour as RRGGBB, such as ff00ff, not \"%s\"", key);
    return (uint32_t)strtoul(digits, NULL, 16);
}

static void warn_of_few_clear(const struct picture *picture)
{
    struct reader *reader = picture->reader;
    size_t clear = picture_count(picture, 0, OPAQUE), area = map_area(reader->map);
    if (clear == 0 || clear * 50 >= area)
        return;
    reader_warn(
        reader,
        "the picture is read by its alpha, though only %zu of its %zu pixels %s clear; for a "
        "drawing, try {solid dark} or {solid light}",
        clear, area, clear == 1 ? "is" : "are");
    reader->has_advised = true;
}

static void warn_of_unknown_grey(const struct picture *picture, uint8_t solid_flag)
{
    struct reader *reader = picture->reader;
    size_t count = picture_count(picture, PICTURE_MARKED, solid_flag);
    if (is_much_unknown(picture, count))
        reader_warn(
            reader,
            "%.3g%% of the picture is grey 205, a robot map's \"unknown\", and reads as free; "
            "to make it solid, give the map's YAML file or %s",
            100 * (double)count / (double)map_area(reader->map),
            SPELLED(reader, "threshold", solid_flag == DARK ? "206" : "205"));
}

void read_picture(struct reader *reader)
{
    static const struct {
        uint8_t flag;
        const char *rule;
    } choices[] = {
        [HM_MAP_SOLID_OPAQUE] = {OPAQUE, "opaque: alpha of at least"},
        [HM_MAP_SOLID_DARK] = {DARK, "dark: luma below"},
        [HM_MAP_SOLID_LIGHT] = {LIGHT, "light: luma of at least"},
    };
    const char *key = reader->options->key;
    struct picture picture = {reader,
                              .marked_colour = key ? colour_of(reader, key) : UNKNOWN_COLOUR};
    int threshold = reader->options->threshold;
    for (int i = 0; i < 256; i++) {
        picture.luma_flags[i] = i < threshold ? DARK : LIGHT;
        picture.alpha_flags[i] = (i >= threshold ? OPAQUE : 0) | (i < 255 ? SEE_THROUGH : 0);
    }
    reader->format->decode(&picture);
    picture_turn_upright(&picture);
    if (key) {
        settle(reader->map, PICTURE_MARKED, false);
        reader_rule(reader, "every colour but %s", key + (*key == '#'));
        reader_advise(reader, "{key} with the background's exact colour");
        return;
    }
    hm_map_solid solid = reader->options->solid;
    if (solid == HM_MAP_SOLID_AUTO)
        solid = picture_count(&picture, SEE_THROUGH, 0) ? HM_MAP_SOLID_OPAQUE : HM_MAP_SOLID_DARK;
    settle(reader->map, choices[solid].flag, true);
    if (solid == HM_MAP_SOLID_OPAQUE)
        warn_of_few_clear(&picture);
    else
        warn_of_unknown_grey(&picture, choices[solid].flag);
    reader_rule(reader, "%s %d", choices[solid].rule, threshold);
    reader_advise(reader, solid == HM_MAP_SOLID_OPAQUE
                              ? "{solid dark}, {solid light} or another {threshold}"
                              : "another {threshold} or {solid}, or {key}");
}
