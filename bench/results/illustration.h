/* What the page draws beyond a result's figures: the map, where a setting errs, and where agents
 * go. The rows are chosen here, and run/replay.h does their work again to fill in the rest. */
#pragma once

#include "kinds/common/sketch.h"
#include "results/advice.h"

/* Of more maps than this, only those that decide a recommendation are drawn. */
#define MOST_MAPS_DRAWN 8

/* A byte a dot, each an index into a palette. A dot covers `shrink` x `shrink` of `area`. */
struct raster {
    hm_box area;
    int32_t shrink, width, height;
    uint8_t *dots;
};

/* Zeros, at most `side` dots each way. The caller frees `dots`. */
struct raster raster_create(hm_box area, int32_t side);

/* The dot that covers a place; NULL if it is outside the area. */
uint8_t *raster_at(const struct raster *raster, int32_t x, int32_t y);

/* 1 for the solid pixels of a part of a map. Shrinking loses no wall, however thin. */
struct raster raster_of_walls(const struct map *map, hm_box area);

struct wrong_answer {
    double x, y, answer, exact;
};

struct illustration {
    const struct result *row;
    const char *role; /* why this row of its panel was chosen; NULL for agents */

    const char *no_map; /* why the map cannot be drawn; NULL if the rest is filled in */
    struct map map;     /* without its name and pixels */
    struct raster walls;

    const char *not_replayed; /* why the next two are empty, or NULL */
    struct {
        struct wrong_answer *items; /* an even sample of the `total` */
        size_t count, total;
    } wrong;
    struct raster visits; /* of agents, over their cells; a dot counts up to 255 */

    struct sketch sketch; /* of the worst query; it has no strokes if the kind draws none */
    struct raster sketch_walls;
};

struct illustrations {
    struct illustration *items;
    size_t count;
};

/* One for each panel of queries that has an error to show, and for each policy of agents. The
 * results must be ranked. */
struct illustrations illustrations_choose(const struct results *results);
void illustrations_free(struct illustrations *illustrations);
