/* The maps and rows that cases ask for, each loaded or generated once and then shared. */
#pragma once

#include "engines/batch.h"
#include "engines/classic/terrain.h"
#include "input/maps/map.h"
#include "run/case.h"

/* A case's rows: batches of one size, end to end. For agents, one batch of their starts. */
struct workload {
    struct batch rows;
    size_t batch_size, batch_count;
    size_t free_cells, cells_wide, cells_high; /* for agents */
    int32_t left, top;                         /* as in struct cell_map */
};

/* What run/measure/truth.h has worked out for one question, kept for its other cases. */
struct truth {
    const char *question;
    struct batch answers;   /* the exact ones, to the first batch */
    size_t checked;         /* how many of its rows the classic loops had time to answer */
    struct terrain terrain; /* zeros if there is no map */
    struct {
        struct setting_figure {
            const char *key;
            double value;
        } * items;
        size_t count;
    } figures;
    struct truth *next;
};

/* Starts as zeros. What it hands out stays valid until input_cache_clear. */
struct input_cache {
    struct cached_input **items;
    size_t count;
    struct truth *truths;
    size_t engine_bytes; /* held by the engines that stay prepared on these maps between turns */
};

void input_cache_clear(struct input_cache *cache);

/* Sets *map to the case's map, or to NULL if it uses none. */
bool input_cache_map(struct input_cache *cache, const struct bench_case *work,
                     const struct map **map, struct error *error);

bool input_cache_sprite(struct input_cache *cache, const struct bench_case *work,
                        hm_picture *sprite, struct error *error);

/* NULL on failure. */
struct workload *input_cache_workload(struct input_cache *cache, const struct bench_case *work,
                                      struct error *error);

/* The case's settings for reading its map. */
hm_map_options case_map_options(const struct bench_case *work);
