/* Converts between a ROS map's world (metres, y up) and its pixels (y down), in double.
 * Each function needs a map that has a frame. */
#ifndef INPUT_MAPS_FRAME_H
#define INPUT_MAPS_FRAME_H

#include <math.h>

#include "input/maps/map.h"

struct xy {
    double x, y;
};

static inline bool map_has_frame(const struct map *map)
{
    return map->frame.resolution > 0;
}

static inline double length_to_pixels(const struct map *map, double metres)
{
    return metres / map->frame.resolution;
}

static inline double length_to_world(const struct map *map, double pixels)
{
    return pixels * map->frame.resolution;
}

/* A direction keeps its length. */
static inline struct xy direction_to_pixels(const struct map *map, struct xy world)
{
    double cosine = cos(map->frame.yaw), sine = sin(map->frame.yaw);
    return (struct xy){world.x * cosine + world.y * sine, world.x * sine - world.y * cosine};
}

/* A turn and a flip make a reflection, which is its own inverse. */
static inline struct xy direction_to_world(const struct map *map, struct xy pixels)
{
    return direction_to_pixels(map, pixels);
}

static inline struct xy point_to_pixels(const struct map *map, struct xy world)
{
    struct xy offset = {world.x - map->frame.x, world.y - map->frame.y};
    offset = direction_to_pixels(map, offset);
    return (struct xy){length_to_pixels(map, offset.x),
                       map->height + length_to_pixels(map, offset.y)};
}

static inline struct xy point_to_world(const struct map *map, struct xy pixels)
{
    struct xy offset = {length_to_world(map, pixels.x),
                        length_to_world(map, pixels.y - map->height)};
    offset = direction_to_world(map, offset);
    return (struct xy){map->frame.x + offset.x, map->frame.y + offset.y};
}

#endif
