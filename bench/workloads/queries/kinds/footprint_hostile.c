/* Adversarial footprints, for `verify`. */
#include "workloads/queries/bodies.h"

static void add_corner(struct posed_polygon *outline, double x, double y)
{
    outline->corners[outline->count++] = (struct vector){x, y};
}

/* A box with teeth along its top, or none. Its corners are quarters, so that it can touch a wall
 * exactly. */
static void draw_comb(struct posed_polygon *outline, struct random *random)
{
    int teeth = one_in(random, 2) ? 0 : whole_between(random, 1, one_in(random, 4) ? 15 : 2);
    double unit = one_in(random, 2) ? 1 : 0.25, height = unit * whole_between(random, 2, 24), x = 0;
    add_corner(outline, 0, 0);
    for (int k = 0; k < 2 * teeth; k++) {
        double depth = k % 2 ? outline->corners[outline->count - 1].y
                             : unit * whole_between(random, 1, (int)(height / unit) - 1);
        x += unit * whole_between(random, 1, 5);
        add_corner(outline, x, k % 2 ? depth : 0);
        add_corner(outline, x, k % 2 ? 0 : depth);
    }
    x += unit * whole_between(random, 1, teeth ? 5 : 40);
    add_corner(outline, x, 0);
    add_corner(outline, x, height);
    add_corner(outline, 0, height);
    struct vector middle = {round(x / 2), round(height / 2)};
    for (int k = 0; k < outline->count; k++)
        outline->corners[k] = difference(outline->corners[k], middle);
}

/* Corners in order around the origin, which makes it simple. Squashed, it is a sliver. */
static void draw_star(struct posed_polygon *outline, struct random *random)
{
    int count = one_in(random, 8) ? HM_MAX_CORNERS : whole_between(random, 3, 12);
    double size = one_in(random, 8) ? any_scale(random, -12, one_in(random, 8) ? 14 : 7)
                                    : random_between(random, 1, 24);
    double least = one_in(random, 2) ? 1 : 0.1,
           squash = one_in(random, 5) ? any_scale(random, -14, 0) : 1;
    for (int k = 0; k < count; k++) {
        struct vector way = vector_at((k + random_between(random, 0, 0.4)) * 2 * M_PI / count);
        double r = size * random_between(random, least, 1);
        add_corner(outline, r * way.x, r * way.y * squash);
    }
}

/* Rounding a tiny polygon far from its origin can fold it, and then it is drawn again. */
static bool is_accepted(const hm_job *job)
{
    hm_polygon *polygon;
    hm_status status = hm_polygon_create((size_t)job->footprint.count, job->footprint.x,
                                         job->footprint.y, &polygon);
    hm_polygon_destroy(polygon);
    return status == HM_OK || status == HM_NO_MEMORY;
}

/* A box, a comb, a sliver or a star, of any size and at times far from its origin. */
static void draw_polygon(struct random *random, hm_job *job)
{
    do {
        struct posed_polygon outline = {0};
        (one_in(random, 2) ? draw_comb : draw_star)(&outline, random);
        int most = !one_in(random, 3) ? 0 : one_in(random, 8) ? 2000 : 20;
        struct vector shift = {whole_between(random, -most, most), 0};
        shift.y = whole_between(random, -most, most);
        bool backward = one_in(random, 2);
        job->footprint.count = outline.count;
        for (int k = 0; k < outline.count; k++) {
            struct vector corner = outline.corners[backward ? outline.count - 1 - k : k];
            job->footprint.x[k] = (float)(corner.x + shift.x);
            job->footprint.y[k] = (float)(corner.y + shift.y);
        }
    } while (!is_accepted(job));
}

void draw_hostile_footprint(struct hostile *source)
{
    hm_job *job = &source->scenario->job;
    draw_polygon(source->random, job);
    /* Rows put the polygon's corners on those of walls, so the points are its first few. */
    if (job->method == HM_METHOD_OUTLINE && one_in(source->random, 2)) {
        job->method = HM_METHOD_POINTS;
        job->points = job->footprint;
        if (one_in(source->random, 2))
            job->points.count = whole_between(source->random, 1, job->points.count);
    }
    double size = furthest_corner(job) + 1,
           area = lesser(4 * size * size, (double)canvas_area(&source->scenario->map));
    hostile_afford(source, job->footprint.count *
                               (job->method == HM_METHOD_OUTLINE ? 8 * size / job->step : area));
}
