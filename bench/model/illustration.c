#include "model/illustration.h"

enum { WALLS_SIDE = 1024 };

struct raster raster_create(hm_box area, int32_t side)
{
    int32_t longer = area.width > area.height ? area.width : area.height;
    struct raster raster = {.area = area, .shrink = (longer + side - 1) / side};
    raster.width = (area.width + raster.shrink - 1) / raster.shrink;
    raster.height = (area.height + raster.shrink - 1) / raster.shrink;
    raster.dots = scratch_adopt(allocate((size_t)raster.width, (size_t)raster.height));
    return raster;
}

uint8_t *raster_at(const struct raster *raster, int32_t x, int32_t y)
{
    x -= raster->area.x;
    y -= raster->area.y;
    if (x < 0 || y < 0 || x >= raster->area.width || y >= raster->area.height)
        return NULL;
    return &raster->dots[y / raster->shrink * raster->width + x / raster->shrink];
}

struct raster raster_of_walls(const struct map *map, hm_box area)
{
    struct raster raster = raster_create(area, WALLS_SIDE);
    for (int32_t y = area.y > 0 ? area.y : 0; y < area.y + area.height && y < map->height; y++)
        for (int32_t x = area.x > 0 ? area.x : 0; x < area.x + area.width && x < map->width; x++)
            if (map->pixels[(size_t)y * (size_t)map->width + (size_t)x])
                *raster_at(&raster, x, y) = 1;
    return raster;
}
