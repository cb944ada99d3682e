/* Converts between a mask's pixels (y down) and the world, in double. For a ROS map that is metres,
 * with y up. For a level whose mask does not start at (0, 0), it is the level's own pixels, and
 * only points need converting. */
#pragma once

#include <math.h>

#include "input/maps/map.h"

static inline bool map_has_frame(const struct map *map)
{
    return map->frame.resolution > 0;
}

static inline bool map_is_shifted(const struct map *map)
{
    return map->frame.left != 0 || map->frame.top != 0;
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

/* `place`, or if rounding it to float would leave `pixel`, the nearest float inside. */
static inline double within_pixel(double place, double pixel)
{
    if (!(fabs(pixel) < 0x1p23) || (float)place < (float)(pixel + 1))
        return place;
    return pixel == -1 ? -0x1p-40 : (double)nextafterf((float)(pixel + 1), -INFINITY);
}

/* How many pixels a point lies to the right of a ROS map's lower-left corner, and above it. */
static inline struct vector point_from_corner(const struct map *map, struct vector world)
{
    const struct map_frame *frame = &map->frame;
    struct vector offset =
        direction_to_pixels(map, (struct vector){world.x - frame->x, world.y - frame->y});
    double scale = round(frame->cell_metres / frame->resolution);
    return (struct vector){offset.x / frame->cell_metres * scale,
                           -offset.y / frame->cell_metres * scale};
}

/* A ROS map's cell holds its left and lower edges, though a pixel holds its upper one. */
static inline struct vector point_to_pixels(const struct map *map, struct vector world)
{
    const struct map_frame *frame = &map->frame;
    if (!map_has_frame(map))
        return (struct vector){within_pixel(world.x - frame->left, floor(world.x) - frame->left),
                               within_pixel(world.y - frame->top, floor(world.y) - frame->top)};
    struct vector place = point_from_corner(map, world);
    double right = place.x, up = place.y;
    return (struct vector){within_pixel(right, floor(right)),
                           within_pixel(map->height - up, map->height - 1 - floor(up))};
}

static inline struct vector point_to_world(const struct map *map, struct vector pixels)
{
    if (!map_has_frame(map))
        return (struct vector){pixels.x + map->frame.left, pixels.y + map->frame.top};
    struct vector offset = {length_to_world(map, pixels.x),
                            length_to_world(map, pixels.y - map->height)};
    offset = direction_to_world(map, offset);
    return (struct vector){map->frame.x + offset.x, map->frame.y + offset.y};
}
