/* Candidates are drawn from the cells of a coarse grid that lie near a wall, and kept if their gap
 * suits their radius. Few do, so the library finds the gaps, which it does alike on every machine.
 */
#include "workloads/common/moving_bodies.h"

#include <stdlib.h>
#include <string.h>

#include "support/memory.h"

enum { CANDIDATES = 1024, MOST_EMPTY_ROUNDS = 256, LEAST_SIDE = 4 };
enum { HAS_FREE = 1, HAS_SOLID = 2 };

struct moving_bodies {
    struct moving_range range;
    hm_picture picture;
    hm_mask *mask;
    hm_plan *plan;
    int side, cells_wide, cells_high;
    uint32_t *cells, cell_count; /* those that can hold a start */
    size_t next;                 /* of the candidates */
    float x[CANDIDATES], y[CANDIDATES], r[CANDIDATES], gap[CANDIDATES];
};

static double widest_gap(const struct moving_range *range)
{
    return range->most_radius + range->extent + range->speed;
}

static void survey_cells(const struct moving_bodies *bodies, uint8_t *contents)
{
    hm_picture picture = bodies->picture;
    for (int y = 0; y < picture.height; y++) {
        uint8_t *cell = &contents[y / bodies->side * bodies->cells_wide];
        for (int x = 0; x < picture.width; x += bodies->side, cell++) {
            const uint8_t *run = &picture.pixels[y * picture.width + x];
            size_t length = (size_t)lesser(bodies->side, picture.width - x);
            *cell |=
                (memchr(run, 0, length) ? HAS_FREE : 0) | (memchr(run, 1, length) ? HAS_SOLID : 0);
        }
    }
}

/* The last column and row of cells may be thin, so those before them are near the outside too. */
static bool is_near_wall(const struct moving_bodies *bodies, const uint8_t *contents,
                         hm_fill outside, int column, int row)
{
    int wide = bodies->cells_wide, high = bodies->cells_high;
    if (outside == HM_SOLID && (!column || !row || column + 2 >= wide || row + 2 >= high))
        return true;
    for (int j = row - (row > 0); j <= row + 1 && j < high; j++)
        for (int i = column - (column > 0); i <= column + 1 && i < wide; i++)
            if (contents[j * wide + i] & HAS_SOLID)
                return true;
    return false;
}

static bool list_cells(struct moving_bodies *bodies, hm_fill outside)
{
    bodies->side = (int)greater(LEAST_SIDE, ceil(widest_gap(&bodies->range)));
    int wide = bodies->cells_wide = (bodies->picture.width - 1) / bodies->side + 1;
    int count = wide * (bodies->cells_high = (bodies->picture.height - 1) / bodies->side + 1);
    uint8_t *contents = calloc((size_t)count, 1);
    bodies->cells = malloc((size_t)count * sizeof *bodies->cells);
    bool listed = contents && bodies->cells;
    if (listed)
        survey_cells(bodies, contents);
    for (int cell = 0; listed && cell < count; cell++)
        if (contents[cell] & HAS_FREE &&
            is_near_wall(bodies, contents, outside, cell % wide, cell / wide))
            bodies->cells[bodies->cell_count++] = (uint32_t)cell;
    free(contents);
    return listed;
}

static void draw_candidates(struct moving_bodies *bodies, struct random *random)
{
    const struct moving_range *range = &bodies->range;
    double across = lesser(bodies->side, bodies->picture.width),
           down = lesser(bodies->side, bodies->picture.height);
    for (size_t k = 0; k < CANDIDATES; k++) {
        int cell = (int)bodies->cells[random_below(random, bodies->cell_count)];
        int left = cell % bodies->cells_wide * bodies->side,
            top = cell / bodies->cells_wide * bodies->side;
        bodies->x[k] = (float)random_between(random, left, left + across);
        bodies->y[k] = (float)random_between(random, top, top + down);
        bodies->r[k] = (float)random_between(random, range->least_radius, range->most_radius);
    }
    hm_distance(bodies->plan, bodies->mask, NULL, CANDIDATES, bodies->x, bodies->y, NULL,
                bodies->gap);
    bodies->next = 0;
}

/* Moves `next` to a candidate that will do. False if none is left. */
static bool find_candidate(struct moving_bodies *bodies)
{
    for (; bodies->next < CANDIDATES; bodies->next++) {
        size_t k = bodies->next;
        double room = (double)bodies->gap[k] - bodies->r[k];
        if (room > 0 && room < bodies->range.speed + bodies->range.extent &&
            bodies->x[k] < (float)bodies->picture.width &&
            bodies->y[k] < (float)bodies->picture.height)
            return true;
    }
    return false;
}

static bool finds_any(struct moving_bodies *bodies, struct random *random)
{
    for (int round = 0; bodies->cell_count && round < MOST_EMPTY_ROUNDS; round++) {
        draw_candidates(bodies, random);
        if (find_candidate(bodies))
            return true;
    }
    return false;
}

static bool prepare(struct moving_bodies *bodies, hm_fill outside, struct random *random,
                    struct error *error)
{
    hm_picture picture = bodies->picture;
    hm_plan_options options = HM_PLAN_OPTIONS;
    options.reach = (float)(widest_gap(&bodies->range) + 1);
    if (!(bodies->range.speed >= MOVING_LEAST_SPEED) || options.reach > HM_MAX_REACH)
        return fail(error,
                    "--speed is %g pixels; it must be 1/64 or more, and with the radius under %.0f",
                    bodies->range.speed, (double)HM_MAX_REACH);
    if (hm_plan_create(&options, &bodies->plan) != HM_OK || !list_cells(bodies, outside) ||
        hm_mask_from_bytes(picture.pixels, picture.width, picture.height, picture.width, outside,
                           &bodies->mask) != HM_OK)
        return fail_memory(error);
    return finds_any(bodies, random) ||
           fail(error, "no body of that radius fits beside a wall; try a smaller --radius or "
                       "another --placement");
}

struct moving_bodies *moving_bodies_create(hm_picture picture, hm_fill outside,
                                           struct moving_range range, struct random *random,
                                           struct error *error)
{
    struct moving_bodies *bodies = allocate(1, sizeof *bodies);
    bodies->picture = picture;
    bodies->range = range;
    if (prepare(bodies, outside, random, error))
        return bodies;
    moving_bodies_destroy(bodies);
    return NULL;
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

struct moving_body moving_bodies_draw(struct moving_bodies *bodies, struct random *random)
{
    while (!find_candidate(bodies))
        draw_candidates(bodies, random);
    size_t k = bodies->next++;
    return (struct moving_body){{bodies->x[k], bodies->y[k]}, bodies->r[k], bodies->gap[k]};
}
