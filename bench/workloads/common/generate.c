#include "workloads/common/generate.h"

#include <math.h>

#include "engines/job.h"
#include "model/user_rows.h"

#define PAIR_FIELD 1024 /* the side of the square in which pairs lie */

static struct vector draw_in_disc(struct random *random, double radius)
{
    for (;;) {
        double x = random_between(random, -1, 1), y = random_between(random, -1, 1);
        if (x * x + y * y <= 1 && x * x + y * y > 1e-6)
            return (struct vector){x * radius, y * radius};
    }
}

struct vector generate_direction(struct generator *generator)
{
    struct vector point = draw_in_disc(&generator->random, 1);
    if (generator->work->aim == AIM_AXES)
        *(fabs(point.x) < fabs(point.y) ? &point.x : &point.y) = 0;
    return unit_vector(point.x, point.y);
}

double generate_radius(struct generator *generator)
{
    if (generator->moving)
        return generator->body.r;
    return random_between(&generator->random, generator->least_radius, generator->most_radius);
}

/* A float in the pixel, where rounding alone could carry it into the next. */
static double draw_in_pixel(struct random *random, int32_t pixel)
{
    float at = (float)random_between(random, pixel, pixel + 1);
    return fminf(at, nextafterf((float)(pixel + 1), 0));
}

/* Moves a pixel that is beside a wall to a free one within the largest radius of it. */
static void scatter(struct generator *generator, int32_t *x, int32_t *y)
{
    for (int attempt = 0; attempt < 16; attempt++) {
        struct vector offset = draw_in_disc(&generator->random, generator->most_radius);
        if (picture_is_free(generator->sampler.picture, *x + (int32_t)offset.x,
                            *y + (int32_t)offset.y)) {
            *x += (int32_t)offset.x;
            *y += (int32_t)offset.y;
            return;
        }
    }
}

static struct vector draw_on_map(struct generator *generator, bool whole)
{
    int32_t x, y;
    pixel_sampler_draw(&generator->sampler, &generator->random, &x, &y);
    if (generator->sampler.placement == PLACEMENT_NEAR_WALL)
        scatter(generator, &x, &y);
    if (whole)
        return (struct vector){x, y};
    double across = draw_in_pixel(&generator->random, x);
    return (struct vector){across, draw_in_pixel(&generator->random, y)};
}

struct vector generate_start(struct generator *generator)
{
    struct moving_body *body = &generator->body;
    int tries = generator->moving ? GENERATE_TRIES : 1;
    do {
        if (generator->moving)
            *body = moving_bodies_draw(generator);
        else
            body->start = draw_on_map(generator, false);
        generator->step =
            along((struct vector){0, 0}, generate_direction(generator), generator->speed);
        if (!generator->work->whole_pixels)
            break;
        /* As in a game that keeps fractions, and drops them before it tests. */
        generator->step =
            difference(floored(along(body->start, generator->step, 1)), floored(body->start));
        body->start = floored(body->start);
    } while (--tries && classic_circle(&generator->terrain, body->start.x, body->start.y, body->r));
    return body->start;
}

struct vector generate_on_map(struct generator *generator)
{
    bool whole = generator->kind->needs & NEEDS_SPRITE;
    if (!generator->moving)
        return draw_on_map(generator, whole || generator->work->whole_pixels);
    struct vector start = generate_start(generator), at = along(start, generator->step, 1);
    return whole ? floored(at) : at;
}

struct vector generate_in_square(struct generator *generator, double side)
{
    double x = random_between(&generator->random, 0, side);
    return (struct vector){x, random_between(&generator->random, 0, side)};
}

/* The position in columns `c` and `c + 1`. */
static struct vector draw_position(struct generator *generator, const struct batch *rows, size_t c,
                                   size_t row)
{
    if (kind_has_input(rows->kind, COLUMN_MOVE_X))
        return generate_start(generator);
    if (rows->kind->needs & NEEDS_MAP)
        return generate_on_map(generator);
    if (c == 0)
        return generate_in_square(generator, PAIR_FIELD);
    struct vector offset = draw_in_disc(&generator->random, 2 * generator->most_radius);
    return (struct vector){rows->input[0][row] + offset.x, rows->input[1][row] + offset.y};
}

void put_vector(struct batch *rows, size_t c, size_t row, struct vector vector)
{
    rows->input[c][row] = (float)vector.x;
    rows->input[c + 1][row] = (float)vector.y;
}

void generate_by_roles(struct generator *generator, struct batch *rows, size_t row)
{
    for (size_t c = 0; c < rows->kind->input_count; c++) {
        enum column_role role = rows->kind->inputs[c].role;
        if (role == COLUMN_X)
            put_vector(rows, c, row, draw_position(generator, rows, c, row));
        else if (role == COLUMN_DX)
            put_vector(rows, c, row, generate_direction(generator));
        else if (role == COLUMN_MOVE_X)
            put_vector(rows, c, row, generator->step);
        else if (role == COLUMN_ANGLE)
            rows->input[c][row] = generator->work->upright
                                      ? 0
                                      : (float)random_between(&generator->random, -M_PI, M_PI);
        else if (role == COLUMN_RADIUS)
            rows->input[c][row] = (float)generate_radius(generator);
        else if (role == COLUMN_SIZE)
            rows->input[c][row] = (float)(2 * generate_radius(generator));
    }
}

static bool find_places(struct generator *generator, const struct map *map, struct error *error)
{
    enum placement placement = (enum placement)generator->work->placement;
    generator->terrain = terrain_of(map_picture(map), (hm_fill)generator->work->outside);
    generator->sampler = (struct pixel_sampler){map_picture(map), .placement = placement};
    if (placement == PLACEMENT_MOVING)
        return moving_bodies_create(generator, error) || fail_in(error, "%s", map->name);
    if (!pixel_sampler_create(&generator->sampler, map_picture(map), placement, error))
        return false;
    return generator->sampler.count || fail(error, "%s: no pixel is %s; try --placement anywhere",
                                            map->name, map->solid ? "free" : "near a wall");
}

static bool generate_queries(const struct bench_case *work, const struct map *map,
                             struct batch *rows, struct error *error)
{
    double resolution = map ? map->frame.resolution : 0;
    struct generator generator = {.work = work,
                                  .kind = rows->kind,
                                  .job = case_job(work, resolution),
                                  .random = {work->seed},
                                  .speed = length_pixels(work->speed, resolution),
                                  .least_radius = length_pixels(work->radius[0], resolution),
                                  .most_radius = length_pixels(work->radius[1], resolution)};
    if (generator.most_radius > HM_MAX_REACH)
        return fail(error, "--radius is above the limit of %.0f pixels", (double)HM_MAX_REACH);
    if (generator.speed > HM_MAX_REACH)
        return fail(error, "--speed is above the limit of %.0f pixels", (double)HM_MAX_REACH);
    bool placed = !map || !(rows->kind->needs & NEEDS_MAP) || find_places(&generator, map, error);
    for (size_t row = 0; placed && row < rows->count; row++)
        (rows->kind->generate ? rows->kind->generate : generate_by_roles)(&generator, rows, row);
    pixel_sampler_free(&generator.sampler);
    moving_bodies_destroy(generator.moving);
    return placed;
}

bool read_or_generate(struct row_set *set, const struct bench_case *work, const struct map *map,
                      size_t batches, struct error *error)
{
    hm_job job = case_job(work, map ? map->frame.resolution : 0);
    set->rows.width = kind_width(set->rows.kind, &job);
    if (work->input)
        return user_rows_read(work, &job, map, &set->rows, error);
    set->batch_count = work->batches ? (size_t)work->batches : batches;
    return batch_resize(&set->rows, set->batch_count * (size_t)work->queries, error) &&
           generate_queries(work, map, &set->rows, error);
}

bool draws_rows(const struct bench_case *work)
{
    return !work->input;
}

bool needs_radii(const struct bench_case *work)
{
    const struct kind *kind = case_kind(work);
    bool sized = work->placement == PLACEMENT_NEAR_WALL || kind_has_input(kind, COLUMN_RADIUS) ||
                 kind_has_input(kind, COLUMN_SIZE);
    return (draws_rows(work) && sized) || case_edits(work) || case_offers_radius(work);
}
