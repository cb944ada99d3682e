/* The classic answers to one query on a map: plain loops, in double, on a byte a pixel. They share
 * no code with the library. hitmask.h says what each means. Rows must be valid. */
#pragma once

#include <math.h>

#include "input/maps/map.h"

/* For the test of a pixel in a scan. The loop over free pixels then fits in one cache line. */
#define SELDOM(condition) __builtin_expect(condition, false)

/* Columns and rows, both ends included. It is empty if right < left or bottom < top. */
struct pixel_box {
    int left, top, right, bottom;
};

struct terrain {
    const uint8_t *pixels; /* borrowed */
    int width, height;
    bool outside;           /* whether it is solid */
    struct pixel_box solid; /* the tight box around the solid pixels */
};

struct terrain terrain_of(hm_picture picture, hm_fill outside);

static inline bool pixel_box_is_empty(struct pixel_box area)
{
    return area.right < area.left || area.bottom < area.top;
}

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline bool terrain_pixel(const struct terrain *terrain, int x, int y)
{
    if ((unsigned)x >= (unsigned)terrain->width || (unsigned)y >= (unsigned)terrain->height)
        return terrain->outside;
    return terrain->pixels[y * terrain->width + x];
}

static inline bool terrain_point(const struct terrain *terrain, double x, double y)
{
    if (x < 0 || y < 0 || x >= terrain->width || y >= terrain->height)
        return terrain->outside;
    return terrain->pixels[(int)y * terrain->width + (int)x];
}

static inline struct vector unit_vector(double dx, double dy)
{
    double length = sqrt(dx * dx + dy * dy);
    return (struct vector){dx / length, dy / length};
}

static inline struct vector along(struct vector from, struct vector direction, double distance)
{
    return (struct vector){from.x + distance * direction.x, from.y + distance * direction.y};
}

static inline struct vector vector_at(double angle)
{
    return (struct vector){cos(angle), sin(angle)};
}

/* Without `volatile`, gcc 12 vectorises the two conversions and then drops them. */
static inline struct vector rounded_to_floats(struct vector vector)
{
    volatile float x = (float)vector.x, y = (float)vector.y;
    return (struct vector){x, y};
}

static inline struct vector difference(struct vector to, struct vector from)
{
    return (struct vector){to.x - from.x, to.y - from.y};
}

static inline double dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vector_length(struct vector vector)
{
    return sqrt(dot(vector, vector));
}

static inline double distance_between(struct vector a, struct vector b)
{
    return vector_length(difference(a, b));
}

/* Whether the box from (left, top) to (right, bottom) is in or on the pixels of `area`. */
static inline bool box_touches(struct pixel_box area, double left, double top, double right,
                               double bottom)
{
    return right >= area.left && left <= area.right + 1 && bottom >= area.top &&
           top <= area.bottom + 1 && !pixel_box_is_empty(area);
}

/* Narrows [*enter, *leave] to when a coordinate is strictly between `low` and `high`. */
static inline void clip_to_slab(double from, double speed, double low, double high, double *enter,
                                double *leave)
{
    if (speed == 0) {
        if (from <= low || from >= high)
            *leave = -INFINITY;
        return;
    }
    double a = (low - from) / speed, b = (high - from) / speed;
    *enter = greater(*enter, lesser(a, b));
    *leave = lesser(*leave, greater(a, b));
}

/* The pixels of the solid box that hold a point of the rectangle from `low` to `high`. */
struct pixel_box terrain_clip(const struct terrain *terrain, struct vector low, struct vector high);

/* Direction k of n. */
struct vector classic_direction(int k, int n);

bool classic_ring(const struct terrain *terrain, double x, double y, double r, int samples);
bool classic_circle(const struct terrain *terrain, double x, double y, double r);

/* Whether classic_circle hits with its centre anywhere in the rectangle from `low` to `high`. */
bool classic_circle_within(const struct terrain *terrain, struct vector low, struct vector high,
                           double r);

/* The gap, capped at the reach, and the closest solid point, which is NaN if it is not within. */
double classic_nearest(const struct terrain *terrain, double x, double y, double reach,
                       struct vector *closest);

/* The same for a point in a solid pixel, and the closest point of a free one. */
double classic_depth(const struct terrain *terrain, double x, double y, double reach,
                     struct vector *closest);

struct march {
    int samples;
    double step, reach;
};

/* The least d = first, first + step, ... at which the sample at r + d is solid: along one unit
 * direction, or along any of the march's. */
double classic_march_along(const struct terrain *terrain, const struct march *march, double x,
                           double y, struct vector direction, double r, double first);
double classic_march(const struct terrain *terrain, const struct march *march, double x, double y,
                     double r, double first);

double classic_ray(const struct terrain *terrain, double x, double y, double dx, double dy,
                   double reach);

/* How far the circle moves before it hits; classic_cast is that less the clearance. */
double classic_contact(const struct terrain *terrain, double x, double y, double r, double dx,
                       double dy, double reach);
double classic_cast(const struct terrain *terrain, double x, double y, double r, double dx,
                    double dy, double reach);

uint32_t classic_overlap(const struct terrain *terrain, const struct terrain *sprite, int x, int y);
