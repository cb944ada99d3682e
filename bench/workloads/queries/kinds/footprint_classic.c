/* A polygon against each solid pixel under the box around it. */
#include "workloads/queries/classic_bodies.h"

void place_polygon(const hm_job *job, struct vector at, double angle, struct posed_polygon *polygon)
{
    struct vector turn = vector_at(angle);
    polygon->count = job->footprint.count;
    for (int k = 0; k <= polygon->count; k++) {
        int corner = k < polygon->count ? k : 0;
        polygon->corners[k] =
            placed((struct vector){job->footprint.x[corner], job->footprint.y[corner]}, at, turn);
    }
}

void pose_polygon(const hm_job *job, const float *pose, struct posed_polygon *polygon)
{
    place_polygon(job, (struct vector){pose[0], pose[1]}, pose[2], polygon);
}

void polygon_bounds(const struct posed_polygon *polygon, struct vector *low, struct vector *high)
{
    *low = *high = polygon->corners[0];
    for (int k = 1; k < polygon->count; k++) {
        struct vector corner = polygon->corners[k];
        *low = (struct vector){lesser(low->x, corner.x), lesser(low->y, corner.y)};
        *high = (struct vector){greater(high->x, corner.x), greater(high->y, corner.y)};
    }
}

struct pixel_box polygon_area(const struct terrain *terrain, const struct posed_polygon *polygon,
                              double margin)
{
    struct vector low, high;
    polygon_bounds(polygon, &low, &high);
    return terrain_clip(terrain, (struct vector){low.x - margin, low.y - margin},
                        (struct vector){high.x + margin, high.y + margin});
}

bool polygon_contains(const struct posed_polygon *polygon, struct vector point)
{
    bool inside = false;
    for (int k = 0; k < polygon->count; k++) {
        struct vector a = polygon->corners[k], b = polygon->corners[k + 1];
        if ((a.y > point.y) != (b.y > point.y))
            inside ^= a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y) > point.x;
    }
    return inside;
}

/* No line separates them: neither axis, nor the edge's own. */
static bool edge_enters_square(struct vector a, struct vector b, struct vector middle, double half)
{
    a = difference(a, middle);
    b = difference(b, middle);
    return lesser(a.x, b.x) < half && greater(a.x, b.x) > -half && lesser(a.y, b.y) < half &&
           greater(a.y, b.y) > -half &&
           fabs(a.x * b.y - a.y * b.x) < half * (fabs(b.x - a.x) + fabs(b.y - a.y));
}

/* A square that no edge enters is wholly inside or wholly outside. */
static bool overlaps_square(const struct posed_polygon *polygon, struct vector middle, double half)
{
    for (int k = 0; k < polygon->count; k++)
        if (edge_enters_square(polygon->corners[k], polygon->corners[k + 1], middle, half))
            return true;
    return polygon_contains(polygon, middle);
}

bool classic_footprint(const struct terrain *terrain, const struct posed_polygon *polygon,
                       double margin)
{
    for (int k = 0; terrain->outside && k < polygon->count; k++) {
        struct vector corner = polygon->corners[k];
        if (lesser(corner.x, corner.y) < margin ||
            lesser(terrain->width - corner.x, terrain->height - corner.y) < margin)
            return true;
    }
    if (margin <= -0.5)
        return false;
    struct pixel_box area = polygon_area(terrain, polygon, margin);
    for (int j = area.top; j <= area.bottom; j++)
        for (int i = area.left; i <= area.right; i++)
            if (terrain->pixels[j * terrain->width + i] &&
                overlaps_square(polygon, (struct vector){i + 0.5, j + 0.5}, 0.5 + margin))
                return true;
    return false;
}
