#include "run/input_cache.h"

#include <stdlib.h>

#include "kinds/common/generate.h"
#include "run/crowd.h"
#include "run/job.h"
#include "run/user_rows.h"

/* A map or a workload. A failure is kept too, so that a bad file is read once. */
struct cached_input {
    const char *key, *failure;
    struct map map;
    struct workload workload;
};

void input_cache_clear(struct input_cache *cache)
{
    for (size_t k = 0; k < cache->count; k++) {
        if (cache->items[k]->map.pixels)
            map_free(&cache->items[k]->map);
        batch_free(&cache->items[k]->workload.rows);
        free(cache->items[k]);
    }
    free(cache->items);
    while (cache->truths) {
        struct truth *truth = cache->truths;
        cache->truths = truth->next;
        batch_free(&truth->answers);
        free(truth->figures.items);
        free(truth);
    }
    *cache = (struct input_cache){0};
}

/* True if the item is new, and so is still to be filled. */
static bool find_or_add(struct input_cache *cache, const char *key, struct cached_input **item)
{
    for (size_t k = 0; k < cache->count; k++)
        if ((*item = cache->items[k])->key == key)
            return false;
    *item = allocate(1, sizeof **item);
    (*item)->key = key;
    APPEND(cache, *item);
    return true;
}

static bool is_sound(const struct cached_input *item, struct error *error)
{
    return !item->failure || fail(error, "%s", item->failure);
}

hm_map_options case_map_options(const struct bench_case *work)
{
    return (hm_map_options){.size = sizeof(hm_map_options),
                            .solid = (hm_map_solid)work->solid,
                            .threshold = work->threshold,
                            .free_values = work->free_values,
                            .walls = work->walls,
                            .key = work->sprite ? NULL : work->key,
                            .layer = work->layer,
                            .level = work->level,
                            .where = work->where,
                            .shapes = work->shapes,
                            .cell = work->cell,
                            .unknown_is_free = work->unknown,
                            .scale = work->scale};
}

static const struct map *load(struct input_cache *cache, const char *key, const char *name,
                              hm_map_options options, struct error *error)
{
    struct cached_input *item;
    if (find_or_add(cache, key, &item) && !map_load(name, &options, &item->map, error)) {
        item->map = (struct map){0};
        item->failure = intern(error->message);
    }
    return is_sound(item, error) ? &item->map : NULL;
}

/* Names all that case_map_options has. */
static const char *map_key(struct bench_case work)
{
    work.key = case_map_options(&work).key;
    return internf("%s/cell:%d", case_key(&work, PART_MAP), work.shapes ? work.cell : 1);
}

bool input_cache_map(struct input_cache *cache, const struct bench_case *work,
                     const struct map **map, struct error *error)
{
    *map = NULL;
    if (!case_uses(work, SETTING_MAP))
        return true;
    *map = load(cache, map_key(*work), work->map, case_map_options(work), error);
    if (*map && case_uses_metres(work) && !map_has_frame(*map))
        return fail(error, "%s: only a ROS map's YAML file gives a scale in metres%s", work->map,
                    work->input && work->units == UNITS_WORLD
                        ? "; to take the rows as pixels, even if they are named like x_m, give "
                          "--units pixels"
                        : "");
    return *map;
}

bool input_cache_sprite(struct input_cache *cache, const struct bench_case *work,
                        hm_picture *sprite, struct error *error)
{
    if (!work->sprite) {
        *sprite = generate_sprite();
        return true;
    }
    hm_map_options options = MAP_OPTIONS;
    options.key = work->key;
    const char *key = internf("sprite:%s/key:%s", work->sprite, work->key ? work->key : "");
    const struct map *map = load(cache, key, work->sprite, options, error);
    if (map)
        *sprite = map_picture(map);
    return map;
}

static bool place_agents(struct workload *workload, const struct bench_case *work,
                         const struct map *map, struct error *error)
{
    struct cell_map cells;
    if (!cell_map_create(&cells, map, work, error))
        return false;
    workload->free_cells = cells.free_count;
    workload->left = cells.left;
    workload->top = cells.top;
    workload->cells_wide = (size_t)cells.picture.width;
    workload->cells_high = (size_t)cells.picture.height;
    bool placed = crowd_place(work, &cells, &workload->rows, error);
    cell_map_free(&cells);
    return placed;
}

static bool fill_rows(struct workload *workload, const struct bench_case *work,
                      const struct map *map, struct error *error)
{
    struct batch *rows = &workload->rows;
    if (rows->kind->result == RESULT_STATE)
        return place_agents(workload, work, map, error);
    hm_job job = case_job(work, map ? map->frame.resolution : 0);
    rows->width = kind_width(rows->kind, &job);
    if (work->input)
        return user_rows_read(work, &job, map, rows, error);
    workload->batch_count = generate_batch_count(work, map);
    return batch_resize(rows, workload->batch_count * (size_t)work->queries, error) &&
           generate_queries(work, map, rows, error);
}

struct workload *input_cache_workload(struct input_cache *cache, const struct bench_case *work,
                                      struct error *error)
{
    const struct map *map;
    struct cached_input *item;
    if (!input_cache_map(cache, work, &map, error))
        return NULL;
    const char *key = case_key(work, PART_KIND | PART_MAP | PART_ROWS);
    /* Moving bodies gather along a solid outside as along any wall, and agents keep clear of it. */
    bool walled = (work->placement == PLACEMENT_MOVING || case_uses(work, SETTING_CLEARANCE)) &&
                  work->outside;
    if (find_or_add(cache, internf("%d agents/%d/%s", work->agents, walled, key), &item)) {
        struct workload *workload = &item->workload;
        *workload = (struct workload){.rows.kind = case_kind(work), .batch_count = 1};
        if (!fill_rows(workload, work, map, error))
            item->failure = intern(error->message);
        workload->batch_size = workload->rows.count / workload->batch_count;
    }
    return is_sound(item, error) ? &item->workload : NULL;
}
