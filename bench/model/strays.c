#include "model/strays.h"

#include <math.h>

#include "support/words.h"

struct strays strays_start(const struct bench_case *work, const struct map *map)
{
    return (struct strays){.map = case_needs(work, NEEDS_MAP) ? map : NULL,
                           .input = input_name(work->input),
                           .in_metres = work->units == UNITS_WORLD};
}

void strays_count(struct strays *strays, const float *row)
{
    const struct map *map = strays->map;
    double x = row[0], y = row[1];
    if (!map || isnan(x) || isnan(y))
        return;
    strays->rows++;
    if (x < 0 || y < 0 || x >= map->width || y >= map->height)
        strays->off_map++;
    else
        strays->in_walls += map->pixels[(size_t)y * (size_t)map->width + (size_t)x];
}

static const char *remedy(const struct strays *strays)
{
    if (strays->in_metres)
        return "if they are in pixels, leave out --units world";
    if (map_has_frame(strays->map))
        return "if they are in metres, give --units world";
    if (strays->off_map > strays->in_walls)
        return "if the map has a pixel for each tile, try --shapes or --scale";
    return "`hitmask info --png FILE` shows how the map was read";
}

void strays_warn(const struct strays *strays)
{
    if (strays->rows > 2 && 2 * (strays->off_map + strays->in_walls) > strays->rows)
        warning("%s: of %s rows, %s lie off %s and %s in its walls; %s", strays->input,
                spell_count((double)strays->rows), spell_count((double)strays->off_map),
                strays->map->name, spell_count((double)strays->in_walls), remedy(strays));
}
