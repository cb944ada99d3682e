/* What the page draws beyond a row's figures: its map, and on that whatever its workload adds. */
#pragma once

#include "model/result.h"

/* A byte a dot, each an index into a palette. A dot covers `shrink` x `shrink` of `area`. */
struct raster {
    hm_box area;
    int32_t shrink, width, height;
    uint8_t *dots;
};

/* Zeros, at most `side` dots each way. The dots last as a scratch text does. */
struct raster raster_create(hm_box area, int32_t side);

/* The dot that covers a place; NULL if it is outside the area. */
uint8_t *raster_at(const struct raster *raster, int32_t x, int32_t y);

/* 1 for the solid pixels of a part of a map. Shrinking loses no wall, however thin. */
struct raster raster_of_walls(const struct map *map, hm_box area);

enum stroke_type {
    STROKE_CIRCLE,  /* a body of radius `size` at `from` */
    STROKE_LINE,    /* a body's edge or path, from `from` to `to` */
    STROKE_SAMPLES, /* a dot at `from`, and another each `size` as far as `to` */
    STROKE_TRUTH,   /* from the query to the wall that the exact method finds */
    STROKE_ORIGIN   /* the query's own place, at `from` */
};

/* Starts as zeros, but for its row. It is a scratch list. */
struct sketch {
    const struct result *row; /* whose units the caption uses */
    struct stroke {
        enum stroke_type type;
        struct vector from, to;
        double size;
    } * items;
    size_t count;
    hm_box window;       /* a square */
    const char *wall;    /* what the legend calls the end of a STROKE_TRUTH */
    const char *caption; /* what went wrong, in a sentence */
};

enum shade { SHADE_NONE, SHADE_FAINT, SHADE_MEDIUM, SHADE_STRONG, SHADE_ALARM };

enum mark_type { MARK_OVERLOOKED, MARK_IMAGINED, MARK_WORST };

struct illustration {
    const struct result *row;
    const char *role; /* why this row of its panel was chosen; NULL if each series has one */

    const char *no_map; /* why the map cannot be drawn; NULL if the rest is filled in */
    struct map map;     /* without its name and pixels */
    struct raster walls;
    const char *not_replayed; /* why the row's work could not be repeated, or NULL */

    /* The workload's part. */
    struct {
        struct mark {
            enum mark_type type;
            struct vector at;
            const char *tip;
        } * items;
        size_t count;
    } marks;
    const char *mark_names[MARK_WORST + 1]; /* for the legend; NULL for a type that has no mark */
    const char *caption;

    struct raster shades; /* a dot is an enum shade */
    double cell;          /* pixels to a unit of its area */

    struct sketch sketch; /* of the worst query; it may have no strokes */
    struct raster sketch_walls;
};

/* Of more maps than this, only those that decide a recommendation are drawn. */
#define MOST_MAPS_DRAWN 8

struct illustrations ITEMS_OF(struct illustration);
