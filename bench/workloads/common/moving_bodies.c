/* Candidates are drawn from the cells of a coarse grid that lie near a wall, and kept if their gap
 * suits their radius. Few do, so the library finds the gaps, which it does alike on every machine.
 */
#include <stdlib.h>
#include <string.h>

#include "support/memory.h"
#include "workloads/common/generate.h"

#define LEAST_SPEED (1.0 / 64) /* pixels */

enum { CANDIDATES = 1024, MOST_EMPTY_ROUNDS = 256, LEAST_SIDE = 4 };
enum { HAS_FREE = 1, HAS_SOLID = 2 };

struct moving_bodies {
    double least_radius, most_radius;
    double extent; /* how much further from a wall a body may start, if it is not round */
    hm_mask *mask;
    hm_plan *plan;
    int side, cells_wide, cells_high;
    uint32_t *cells, cell_count; /* those that can hold a start */
    size_t next;                 /* of the candidates */
    float x[CANDIDATES], y[CANDIDATES], r[CANDIDATES], gap[CANDIDATES];
};

static void survey_cells(const struct moving_bodies *bodies, const struct terrain *map,
                         uint8_t *contents)
{
    for (int y = 0; y < map->height; y++) {
        uint8_t *cell = &contents[y / bodies->side * bodies->cells_wide];
        for (int x = 0; x < map->width; x += bodies->side, cell++) {
            const uint8_t *run = &map->pixels[y * map->width + x];
            size_t length = (size_t)lesser(bodies->side, map->width - x);
            *cell |=
                (memchr(run, 0, length) ? HAS_FREE : 0) | (memchr(run, 1, length) ? HAS_SOLID : 0);
        }
    }
}

/* The last column and row of cells may be thin, so those before them are near the outside too. */
static bool is_near_wall(const struct moving_bodies *bodies, const uint8_t *contents,
                         bool solid_outside, int column, int row)
{
    int wide = bodies->cells_wide, high = bodies->cells_high;
    if (solid_outside && (!column || !row || column + 2 >= wide || row + 2 >= high))
        return true;
    for (int j = row - (row > 0); j <= row + 1 && j < high; j++)
        for (int i = column - (column > 0); i <= column + 1 && i < wide; i++)
            if (contents[j * wide + i] & HAS_SOLID)
                return true;
    return false;
}

static bool list_cells(struct moving_bodies *bodies, const struct terrain *map, double widest_gap)
{
    bodies->side = (int)greater(LEAST_SIDE, ceil(widest_gap));
    int wide = bodies->cells_wide = (map->width - 1) / bodies->side + 1;
    int count = wide * (bodies->cells_high = (map->height - 1) / bodies->side + 1);
    uint8_t *contents = calloc((size_t)count, 1);
    bodies->cells = malloc((size_t)count * sizeof *bodies->cells);
    bool listed = contents && bodies->cells;
    if (listed)
        survey_cells(bodies, map, contents);
    for (int cell = 0; listed && cell < count; cell++)
        if (contents[cell] & HAS_FREE &&
            is_near_wall(bodies, contents, map->outside, cell % wide, cell / wide))
            bodies->cells[bodies->cell_count++] = (uint32_t)cell;
    free(contents);
    return listed;
}

static void draw_candidates(struct generator *generator)
{
    struct moving_bodies *bodies = generator->moving;
    struct random *random = &generator->random;
    double across = lesser(bodies->side, generator->terrain.width),
           down = lesser(bodies->side, generator->terrain.height);
    for (size_t k = 0; k < CANDIDATES; k++) {
        int cell = (int)bodies->cells[random_below(random, bodies->cell_count)];
        int left = cell % bodies->cells_wide * bodies->side,
            top = cell / bodies->cells_wide * bodies->side;
        bodies->x[k] = (float)random_between(random, left, left + across);
        bodies->y[k] = (float)random_between(random, top, top + down);
        bodies->r[k] = (float)random_between(random, bodies->least_radius, bodies->most_radius);
    }
    hm_distance(bodies->plan, bodies->mask, NULL, CANDIDATES, bodies->x, bodies->y, NULL,
                bodies->gap);
    bodies->next = 0;
}

/* Moves `next` to a candidate that will do. False if none is left. */
static bool find_candidate(const struct generator *generator)
{
    struct moving_bodies *bodies = generator->moving;
    for (; bodies->next < CANDIDATES; bodies->next++) {
        size_t k = bodies->next;
        double room = (double)bodies->gap[k] - bodies->r[k];
        if (room > 0 && room < generator->speed + bodies->extent &&
            bodies->x[k] < (float)generator->terrain.width &&
            bodies->y[k] < (float)generator->terrain.height)
            return true;
    }
    return false;
}

bool moving_bodies_create(struct generator *generator, struct error *error)
{
    const struct terrain *map = &generator->terrain;
    struct moving_bodies *bodies = generator->moving = allocate(1, sizeof *bodies);
    if (generator->kind->extent) {
        bodies->extent = generator->kind->extent(generator);
    } else if (case_uses(generator->work, &radius_setting)) {
        bodies->least_radius = generator->least_radius;
        bodies->most_radius = generator->most_radius;
    }
    double widest_gap = bodies->most_radius + bodies->extent + generator->speed;
    hm_plan_options options = HM_PLAN_OPTIONS;
    options.reach = (float)(widest_gap + 1);
    if (!(generator->speed >= LEAST_SPEED) || options.reach > HM_MAX_REACH)
        return fail(error,
                    "--speed is %g pixels; it must be 1/64 or more, and with the radius under %.0f",
                    generator->speed, (double)HM_MAX_REACH);
    if (hm_plan_create(&options, &bodies->plan) != HM_OK || !list_cells(bodies, map, widest_gap) ||
        picture_mask(generator->sampler.picture, (hm_fill)generator->work->outside,
                     &bodies->mask) != HM_OK)
        return fail_memory(error);
    for (int round = 0; bodies->cell_count && round < MOST_EMPTY_ROUNDS; round++) {
        draw_candidates(generator);
        if (find_candidate(generator))
            return true;
    }
    return fail(error, "no body of that radius fits beside a wall; try a smaller --radius or "
                       "another --placement");
}

void moving_bodies_destroy(struct moving_bodies *bodies)
{
    if (!bodies)
        return;
    hm_plan_destroy(bodies->plan);
    hm_mask_destroy(bodies->mask);
    free(bodies->cells);
    free(bodies);
}

struct moving_body moving_bodies_draw(struct generator *generator)
{
    struct moving_bodies *bodies = generator->moving;
    while (!find_candidate(generator))
        draw_candidates(generator);
    size_t k = bodies->next++;
    return (struct moving_body){{bodies->x[k], bodies->y[k]}, bodies->r[k], bodies->gap[k]};
}
