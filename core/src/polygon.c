/* Checks a footprint's polygon, and finds the circles that settle most of its poses. */
#include "polygon.h"

#include <math.h>

#include "memory.h"

struct vertex {
    double x, y;
};

static struct vertex vertex_of(const hm_polygon *polygon, int32_t corner)
{
    return (struct vertex){polygon->x[corner], polygon->y[corner]};
}

/* The cross and dot products of the ways from `from` to `a` and to `b`. */
static double cross_from(struct vertex from, struct vertex a, struct vertex b)
{
    return (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
}

static double dot_from(struct vertex from, struct vertex a, struct vertex b)
{
    return (a.x - from.x) * (b.x - from.x) + (a.y - from.y) * (b.y - from.y);
}

static bool lies_on_edge(struct vertex point, struct vertex a, struct vertex b)
{
    return cross_from(point, a, b) == 0 && dot_from(point, a, b) <= 0;
}

static bool separates(struct vertex a, struct vertex b, struct vertex c, struct vertex d)
{
    return cross_from(a, b, c) * cross_from(a, b, d) < 0;
}

/* No two edges cross, and no corner lies on an edge other than its own two. */
static bool is_simple(const hm_polygon *polygon)
{
    for (int32_t i = 0; i < polygon->corners; i++) {
        const struct vertex a = vertex_of(polygon, i), b = vertex_of(polygon, i + 1);
        for (int32_t j = 0; j < polygon->corners; j++) {
            const struct vertex c = vertex_of(polygon, j), d = vertex_of(polygon, j + 1);
            const bool is_end = j == i || j == (i + 1) % polygon->corners;
            if ((!is_end && lies_on_edge(c, a, b)) ||
                (separates(a, b, c, d) && separates(c, d, a, b)))
                return false;
        }
    }
    return true;
}

static double distance_to_edge(struct vertex point, struct vertex a, struct vertex b)
{
    const double share = fmin(fmax(dot_from(a, b, point) / dot_from(a, b, b), 0), 1);
    const struct vertex nearest = {a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
    return sqrt(dot_from(point, nearest, nearest));
}

static float middle_of(const float *values, int32_t count)
{
    float least = values[0], most = values[0];
    for (int32_t i = 1; i < count; i++) {
        least = fminf(least, values[i]);
        most = fmaxf(most, values[i]);
    }
    return (least + most) / 2;
}

static float convex_turn_of(const hm_polygon *polygon)
{
    bool turns_one_way = false, turns_other_way = false;
    for (int32_t i = 0; i < polygon->corners; i++) {
        const double turn = cross_from(vertex_of(polygon, i), vertex_of(polygon, i + 1),
                                       vertex_of(polygon, (i + 2) % polygon->corners));
        turns_one_way |= turn > 0;
        turns_other_way |= turn < 0;
    }
    return (float)(turns_one_way - turns_other_way);
}

static int32_t count_slopes(const hm_polygon *polygon)
{
    const int32_t half = polygon->corners / 2;
    const float *x = polygon->x, *y = polygon->y;
    bool paired = polygon->corners % 2 == 0;
    for (int32_t i = 0, j = half; i < half; i++, j++)
        paired &= x[i + 1] - x[i] == x[j] - x[j + 1] && y[i + 1] - y[i] == y[j] - y[j + 1];
    return paired ? half : polygon->corners;
}

static void measure_polygon(hm_polygon *polygon)
{
    const struct vertex centre = {polygon->centre_x, polygon->centre_y};
    double inner = INFINITY, area = 0;
    bool inside = false;
    for (int32_t i = 0; i < polygon->corners; i++) {
        const struct vertex a = vertex_of(polygon, i), b = vertex_of(polygon, i + 1);
        polygon->lengths[i] = (float)sqrt(dot_from(a, b, b));
        polygon->perimeter += polygon->lengths[i];
        polygon->furthest = fmaxf(polygon->furthest, (float)sqrt(a.x * a.x + a.y * a.y));
        area += cross_from(centre, a, b);
        inner = fmin(inner, distance_to_edge(centre, a, b));
        inside ^=
            (a.y > centre.y) != (b.y > centre.y) && (cross_from(centre, a, b) > 0) == (b.y > a.y);
    }
    polygon->convex_turn = convex_turn_of(polygon);
    polygon->winding = area > 0 ? 1.0f : -1.0f;
    polygon->slopes = count_slopes(polygon);
    polygon->inner = inside ? (float)inner : 0;
}

hm_status hm_polygon_of_points(size_t corners, const float *x, const float *y, hm_polygon *polygon)
{
    if (!x || !y || corners == 0)
        return HM_BAD_ARGUMENT;
    if (corners > HM_MAX_CORNERS)
        return HM_OVER_LIMIT;
    *polygon = (hm_polygon){.corners = (int32_t)corners};
    for (size_t i = 0; i <= corners; i++) {
        polygon->x[i] = x[i % corners];
        polygon->y[i] = y[i % corners];
        if (!isfinite(polygon->x[i]) || !isfinite(polygon->y[i]))
            return HM_BAD_ARGUMENT;
        if (fabsf(polygon->x[i]) > HM_MAX_SIDE || fabsf(polygon->y[i]) > HM_MAX_SIDE)
            return HM_OVER_LIMIT;
    }
    polygon->centre_x = middle_of(polygon->x, polygon->corners);
    polygon->centre_y = middle_of(polygon->y, polygon->corners);
    const struct vertex centre = {polygon->centre_x, polygon->centre_y};
    for (int32_t i = 0; i < polygon->corners; i++) {
        const struct vertex a = vertex_of(polygon, i);
        polygon->outer = fmaxf(polygon->outer, (float)sqrt(dot_from(centre, a, a)));
    }
    return HM_OK;
}

hm_status hm_polygon_create(size_t corners, const float *x, const float *y, hm_polygon **polygon)
{
    if (polygon)
        *polygon = NULL;
    if (!polygon || corners < 3)
        return HM_BAD_ARGUMENT;
    hm_polygon shape;
    const hm_status status = hm_polygon_of_points(corners, x, y, &shape);
    if (status != HM_OK)
        return status;
    if (!is_simple(&shape))
        return HM_BAD_ARGUMENT;
    measure_polygon(&shape);
    *polygon = hm_allocate(sizeof shape);
    if (!*polygon)
        return HM_NO_MEMORY;
    **polygon = shape;
    return HM_OK;
}

void hm_polygon_destroy(hm_polygon *polygon)
{
    hm_release(polygon);
}
