#include "model/input_cache.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct cached_input {
    const struct cached_type *type;
    const char *key, *failure;
    void *item;
};

void input_cache_clear(struct input_cache *cache)
{
    for (size_t k = cache->count; k-- > 0;) {
        if (cache->items[k].type->release)
            cache->items[k].type->release(cache->items[k].item);
        free(cache->items[k].item);
    }
    free(cache->items);
    *cache = (struct input_cache){0};
}

void *input_cache_get(struct input_cache *cache, const struct cached_type *type, const char *key,
                      const void *context, struct error *error)
{
    struct cached_input entry = {type, intern(key), NULL, NULL};
    FOR_EACH (kept, cache)
        if (kept->type == type && kept->key == entry.key)
            entry = *kept;
    if (!entry.item) {
        entry.item = allocate(1, type->size);
        if (!type->make(entry.item, context, cache, error))
            entry.failure = intern(error->message);
        APPEND_OWNED(cache, entry);
    }
    return entry.failure ? fail_with(NULL, error, "%s", entry.failure) : entry.item;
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

struct map_request {
    const char *name;
    hm_map_options options;
};

static bool make_map(void *map, const void *context, struct input_cache *cache, struct error *error)
{
    const struct map_request *request = context;
    (void)cache;
    return map_load(request->name, &request->options, map, error);
}

static void release_map(void *map)
{
    map_free(map);
}

bool is_pipe(const char *path)
{
    struct stat file;
    return !strcmp(path, "-") || (!stat(path, &file) && S_ISFIFO(file.st_mode));
}

static const struct map *load(struct input_cache *cache, const char *key, const char *name,
                              hm_map_options options, struct error *error)
{
    static const struct cached_type type = {sizeof(struct map), make_map, release_map};
    static struct input_cache for_good; /* since a pipe cannot be read again */
    return input_cache_get(is_pipe(name) ? &for_good : cache, &type, key,
                           &(struct map_request){name, options}, error);
}

/* Names all that case_map_options has. */
static const char *map_key(struct bench_case work)
{
    work.key = case_map_options(&work).key;
    return textf("%s/cell:%d", case_key(&work, PART_MAP), work.shapes ? work.cell : 1);
}

bool input_cache_map(struct input_cache *cache, const struct bench_case *work,
                     const struct map **map, struct error *error)
{
    *map = NULL;
    if (!case_uses(work, &map_setting))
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

const struct map *input_cache_sprite(struct input_cache *cache, const struct bench_case *work,
                                     struct error *error)
{
    hm_map_options options = MAP_OPTIONS;
    options.key = work->key;
    const char *key = textf("sprite:%s/key:%s", work->sprite, work->key ? work->key : "");
    return load(cache, key, work->sprite, options, error);
}

static bool make_rows(void *item, const void *work, struct input_cache *cache, struct error *error)
{
    struct row_set *set = item;
    *set = (struct row_set){.rows.kind = case_kind(work), .batch_count = 1};
    bool made = case_workload(work)->make_rows(set, work, cache, error);
    set->batch_size = set->rows.count / set->batch_count;
    return made;
}

static void release_rows(void *set)
{
    batch_free(&((struct row_set *)set)->rows);
}

struct row_set *input_cache_rows(struct input_cache *cache, const struct bench_case *work,
                                 struct error *error)
{
    static const struct cached_type type = {sizeof(struct row_set), make_rows, release_rows};
    /* Where rows are placed can depend on the outside, and on all the choices of a growing size. */
    unsigned parts =
        PART_KIND | PART_MAP | PART_ROWS | (case_workload(work)->growth ? PART_METHOD : 0);
    const char *key = textf("%d/%s", work->outside, case_key(work, parts));
    return input_cache_get(cache, &type, key, work, error);
}
