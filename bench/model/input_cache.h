/* The maps and rows that cases ask for, and whatever else is worked out once and then shared. */
#pragma once

#include "input/maps/map.h"
#include "model/batch.h"
#include "model/workload.h"

/* Starts as zeros. What it hands out stays valid until input_cache_clear. */
struct input_cache {
    struct cached_input *items;
    size_t count;
    size_t engine_bytes; /* held by the engines that stay prepared on these maps between turns */
};

void input_cache_clear(struct input_cache *cache);

/* A sort of thing that the cache can hold. */
struct cached_type {
    size_t size;
    /* `item` starts as zeros, and is released even if this fails. */
    bool (*make)(void *item, const void *context, struct input_cache *cache, struct error *error);
    void (*release)(void *item); /* or NULL */
};

/* The item of this type and key, which is made from `context` if it is new. NULL on failure. A
 * failure is kept too, so that a bad file is read once. */
void *input_cache_get(struct input_cache *cache, const struct cached_type *type, const char *key,
                      const void *context, struct error *error);

/* Whether the path is a pipe's, or "-" for standard input. */
bool is_pipe(const char *path);

/* Sets *map to the case's map, or to NULL if it uses none. */
bool input_cache_map(struct input_cache *cache, const struct bench_case *work,
                     const struct map **map, struct error *error);

/* The map that the case names as its sprite. NULL on failure. */
const struct map *input_cache_sprite(struct input_cache *cache, const struct bench_case *work,
                                     struct error *error);

/* A case's rows: batches of one size, end to end. */
struct row_set {
    struct batch rows;
    size_t batch_size, batch_count;
};

/* NULL on failure. */
struct row_set *input_cache_rows(struct input_cache *cache, const struct bench_case *work,
                                 struct error *error);

/* The case's settings for reading its map. */
hm_map_options case_map_options(const struct bench_case *work);
