/* Converts between a ROS map's world (metres, y up) and its pixels (y down), in double.
 * Each function needs a map that has a frame. */
#pragma once

#include <math.h>

#include "input/maps/map.h"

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
static inline struct vector direction_to_pixels(const struct map *map, struct vector world)
{
    double cosine = cos(map->frame.yaw), sine = sin(map->frame.yaw);
    return (struct vector){world.x * cosine + world.y * sine, world.x * sine - world.y * cosine};
}

/* A turn and a flip make a reflection, which is its own inverse. */
static inline struct vector direction_to_world(const struct map *map, struct vector pixels)
{
    return direction_to_pixels(map, pixels);
}

static inline struct vector point_to_pixels(const struct map *map, struct vector world)
{
    struct vector offset = {world.x - map->frame.x, world.y - map->frame.y};
    offset = direction_to_pixels(map, offset);
    return (struct vector){length_to_pixels(map, offset.x),
                           map->height + length_to_pixels(map, offset.y)};
}

static inline struct vector point_to_world(const struct map *map, struct vector pixels)
{
    struct vector offset = {length_to_world(map, pixels.x),
                            length_to_world(map, pixels.y - map->height)};
    offset = direction_to_world(map, offset);
    return (struct vector){map->frame.x + offset.x, map->frame.y + offset.y};
}
