/* Seeded queries. They use only arithmetic that IEEE 754 fixes, so every machine draws the same
 * rows, and the first batch does not depend on how many follow it. */
#pragma once

#include "engines/terrain.h"
#include "model/batch.h"
#include "model/case.h"
#include "model/input_cache.h"
#include "workloads/common/pixel_sampler.h"

/* Fills the set from the case's input, or else with `batches` of its queries, unless it says how
 * many. */
bool read_or_generate(struct row_set *set, const struct bench_case *work, const struct map *map,
                      size_t batches, struct error *error);

/* Whether the case's rows are generated; and whether those, or its edits, have sizes. */
bool draws_rows(const struct bench_case *work);
bool needs_radii(const struct bench_case *work);

/* ---- For the kinds' own generators ---- */

struct generator {
    const struct bench_case *work;
    const struct kind *kind;
    hm_job job;             /* without its map */
    struct terrain terrain; /* if it has a map */
    struct random random;
    double least_radius, most_radius; /* pixels */
    struct pixel_sampler sampler;     /* of the case's placement, if it has a map */

    /* For the placement `moving`, else NULL. generate_on_map() then draws a body and its step, and
     * gives where it lands. generate_radius() gives that body's, which is 0 if the kind has no
     * size. */
    struct moving_bodies *moving;
    struct moving_body {
        struct vector start;
        double r, gap;
    } body;
    struct vector step;
    double speed; /* pixels */
};

/* Draws each column as its role suggests. Without a map, a second position lies near enough to the
 * first that hits and misses are both common. */
void generate_by_roles(struct generator *generator, struct batch *rows, size_t row);

struct vector generate_on_map(struct generator *generator);
struct vector generate_in_square(struct generator *generator, double side);
struct vector generate_direction(struct generator *generator); /* of length 1 */
double generate_radius(struct generator *generator);

/* Where a body starts, and the `step` that it is about to take, whatever the placement. */
struct vector generate_start(struct generator *generator);

/* A kind that has an `extent` gets moving bodies with any gap up to that and a step. It draws again
 * until its own shape is free and within a step of a wall, but no more often than this. */
#define GENERATE_TRIES 4096

static inline struct vector floored(struct vector place)
{
    return (struct vector){floor(place.x), floor(place.y)};
}

/* Sets a row's columns `c` and `c + 1`. */
void put_vector(struct batch *rows, size_t c, size_t row, struct vector vector);

/* ---- The placement `moving`: round bodies that are about to meet a wall. Each starts free, within
 * one step of touching, and every such place is as likely as any other. ---- */

/* Sets `moving`, which must be destroyed even if this fails, as when no such body has room. */
bool moving_bodies_create(struct generator *generator, struct error *error);
void moving_bodies_destroy(struct moving_bodies *bodies);

struct moving_body moving_bodies_draw(struct generator *generator);
