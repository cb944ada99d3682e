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

/* A power of two, in pixels, that is over twice the rounding error of a position's trip to the
 * world and back. It is about a billionth, but nearer a ten-millionth for an origin in UTM. */
static inline double frame_quantum(const struct map *map)
{
    const struct map_frame *frame = &map->frame;
    double origin = map_has_frame(map) ? length_to_pixels(map, fmax(fabs(frame->x), fabs(frame->y)))
                                       : fmax(fabs((double)frame->left), fabs((double)frame->top));
    return ldexp(0x1p-50, ilogb(origin + 0x1p20));
}

/* Rounds to a multiple of the quantum. */
static inline double quantise(double pixels, double quantum)
{
    double big = 0x1.8p52 * quantum;
    return pixels + big - big;
}

/* A radius, or a box's width or height, that is already in pixels. It is rounded as its body's
 * position is, so that a body that touches a wall still only touches it after a round trip. */
static inline double quantise_size(double pixels, double quantum)
{
    return pixels > quantum ? quantise(pixels, quantum) : pixels;
}

/* A turn and a flip make a reflection, which is its own inverse. */
static inline struct vector reflect(const struct map *map, struct vector v)
{
    double cosine = cos(map->frame.yaw), sine = sin(map->frame.yaw);
    return (struct vector){v.x * cosine + v.y * sine, v.x * sine - v.y * cosine};
}

/* A direction keeps its length. A part that is only the turn's rounding error becomes 0, so that
 * what slides along a wall does not head into it. */
static inline struct vector direction_to_pixels(const struct map *map, struct vector world)
{
    struct vector v = reflect(map, world);
    return (struct vector){fabs(v.x) < 0x1p-50 * fabs(v.y) ? 0 : v.x,
                           fabs(v.y) < 0x1p-50 * fabs(v.x) ? 0 : v.y};
}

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
    struct vector offset = reflect(map, (struct vector){world.x - frame->x, world.y - frame->y});
    double scale = round(frame->cell_metres / frame->resolution);
    return (struct vector){offset.x / frame->cell_metres * scale,
                           -offset.y / frame->cell_metres * scale};
}

/* The position of a body that has a size. Which cell it is in does not matter, but how far it is
 * from a wall does, so this undoes point_to_world exactly. */
static inline struct vector body_to_pixels(const struct map *map, struct vector world,
                                           double quantum)
{
    struct vector place = point_from_corner(map, world);
    place.y = map->height - place.y;
    if (!map_has_frame(map))
        place = (struct vector){world.x - map->frame.left, world.y - map->frame.top};
    return (struct vector){quantise(place.x, quantum), quantise(place.y, quantum)};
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

/* Moves a coordinate off its pixel's edges, so that it is in the same pixel after a round trip. A
 * shifted level has whole numbers exactly, so there it may stay on the lower edge. */
static inline double off_edges(const struct map *map, double place, double quantum)
{
    double low = floor(place) + (map_has_frame(map) ? quantum : 0),
           high = floor(place) + 1 - quantum;
    return place < low ? low : place > high ? high : place;
}

static inline struct vector point_to_world(const struct map *map, struct vector pixels)
{
    if (!map_has_frame(map))
        return (struct vector){pixels.x + map->frame.left, pixels.y + map->frame.top};
    struct vector offset = {length_to_world(map, pixels.x),
                            length_to_world(map, pixels.y - map->height)};
    offset = reflect(map, offset);
    return (struct vector){map->frame.x + offset.x, map->frame.y + offset.y};
}
