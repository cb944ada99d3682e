/* Where agents start, and what they chase. All of it is in cells. */
#pragma once

#include "model/input_cache.h"
#include "model/picture.h"
#include "support/random.h"
#include "workloads/crowds/paths.h"

struct place {
    int32_t x, y;
};

static inline bool same_place(struct place a, struct place b)
{
    return a.x == b.x && a.y == b.y;
}

static inline struct place place_of(const struct batch *crowd, size_t agent)
{
    return (struct place){((const int32_t *)crowd->answer[0])[agent],
                          ((const int32_t *)crowd->answer[1])[agent]};
}

static inline void put_agent(struct batch *crowd, size_t agent, struct place place)
{
    ((int32_t *)crowd->answer[0])[agent] = place.x;
    ((int32_t *)crowd->answer[1])[agent] = place.y;
    ((uint8_t *)crowd->answer[2])[agent] = HM_NO_DIRECTION;
}

/* The map under --cell and --clearance: a pixel of `picture` is 1 where a cell is blocked. */
struct cell_map {
    hm_picture picture;
    struct cell_rule rule;
    uint8_t *owned;
    size_t free_count;
    const char *map_name;
    int32_t left, top; /* the first cell, as the user numbers them: from the map's own (0, 0) */
};

/* The map must outlive the cells. The caller frees `owned`. */
bool cell_map_create(struct cell_map *cells, const struct map *map, const struct bench_case *work,
                     struct error *error);

/* The case's cells, which the cache keeps. NULL on failure. */
const struct cell_map *cell_map_of(const struct bench_case *work, struct input_cache *cache,
                                   struct error *error);

/* All that sets the case's cells and its input, as a key for the cache. */
const char *cell_map_key(const struct bench_case *work);

/* Finds the user's (x, y), and fails unless it is a free cell. `what` is the subject of the
 * message, as in "the target". */
bool cell_map_find(const struct cell_map *cells, const char *what, double x, double y,
                   struct place *place, struct error *error);

/* How the cells are joined, under --directions and --corners. */
struct layout {
    struct graph graph;
    struct areas areas;
};

/* The cells must outlive the layout. Free it even if this fails. */
bool layout_create(struct layout *layout, hm_picture cells, const hm_job *job, struct error *error);
void layout_free(struct layout *layout);

/* The case's, which the cache keeps. NULL on failure. */
const struct layout *layout_of(const struct bench_case *work, struct input_cache *cache,
                               struct error *error);

/* The area that holds a place; an empty one if that is blocked or outside. */
struct area layout_area_at(const struct layout *layout, struct place place);

/* Draws evenly from the cells of an area that is not empty. */
struct place layout_draw(const struct layout *layout, struct area area, struct random *random);

/* The cell of the largest connected area that is nearest to the middle of the map. */
bool cell_map_find_centre(const struct cell_map *cells, int32_t *x, int32_t *y,
                          struct error *error);

/* Fills `crowd`, an empty batch of agents, from the case's input file or at random. */
bool crowd_place(const struct bench_case *work, struct input_cache *cache, struct batch *crowd,
                 struct error *error);

struct targets {
    size_t count;
    int32_t *x, *y;
};

/* The case's targets, or else the centre. The caller frees `x`, even if this fails. */
bool crowd_targets(const struct bench_case *work, const struct cell_map *cells,
                   struct targets *targets, struct error *error);

/* The job then follows the targets as they move. */
static inline void job_set_targets(hm_job *job, const struct targets *targets)
{
    job->targets = targets->count;
    job->target_x = targets->x;
    job->target_y = targets->y;
}
