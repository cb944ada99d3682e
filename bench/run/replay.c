#include "run/replay.h"

#include <string.h>
#include <sys/stat.h>

#include "engines/trial.h"

/* A name that is no file passes: it is a built-in map, or its reader will say what is wrong. */
static bool can_read_again(const char *path, struct error *error)
{
    struct stat file;
    if (path && !strcmp(path, "-"))
        return fail(error, "standard input cannot be read again");
    if (path && !stat(path, &file) && !S_ISREG(file.st_mode))
        return fail(error, "%s is not a plain file, so it cannot be read again", path);
    return true;
}

static const struct map *replay_map(const struct result *row, struct input_cache *cache,
                                    struct error *error)
{
    const struct map *map;
    warnings_mute(true);
    bool read =
        can_read_again(row->work.map, error) && input_cache_map(cache, &row->work, &map, error);
    warnings_mute(false);
    if (!read)
        return NULL;
    if (!map || !row->map_crc32) {
        error_set(error, "the results have no record of it");
        return NULL;
    }
    struct result now = *row;
    result_set_map(&now, map);
    if (now.map_crc32 == row->map_crc32 && now.map_width == row->map_width)
        return map;
    error_set(error,
              "%s has changed since it was measured (%.0f x %.0f with CRC %s then, "
              "%.0f x %.0f with CRC %s now)",
              row->work.map, row->map_width, row->map_height, row->map_crc32, now.map_width,
              now.map_height, now.map_crc32);
    return NULL;
}

/* Other queries may well get the same answers, above all where those are hits. */
static bool has_worst_query(const struct trial *trial, const struct worst *worst)
{
    const struct batch *rows = &trial->rows->rows;
    bool same = worst->row >= 0 && worst->row < (double)rows->count;
    for (size_t c = 0; same && c < rows->kind->input_count; c++)
        same = rows->input[c][(size_t)worst->row] == worst->inputs[c];
    return same || !worst->found;
}

/* Opens a trial that gives the row's answers on this machine. Close it even if this fails. */
static bool replay_open(struct trial *trial, const struct result *row, struct input_cache *cache,
                        struct error *error)
{
    *trial = (struct trial){0};
    if (row->work.plugin)
        return fail(error, "a report does not run plug-ins");
    /* The library gives the same bits however it is run; the classic loops round their own way. */
    struct bench_case work = case_is_library(&row->work)
                                 ? case_on_backend(row->work, BACKEND_OF(HM_BACKEND_AUTO))
                                 : row->work;
    uint64_t checksum;
    if (!can_read_again(work.input, error) || !can_read_again(work.sprite, error) ||
        !can_read_again(work.platforms, error) || !trial_open(trial, &work, cache, error))
        return false;
    if (row->cut_short)
        trial_set_batch_size(trial, (size_t)fmax(1, fmin(row->rows, (double)trial->batch_size)));
    if (!trial_checksum(trial, &checksum, error))
        return false;
    if (checksum == row->checksum && has_worst_query(trial, &row->score.worst))
        return true;
    return fail(error, "%s no longer gives the answers that were measured",
                work.input ? work.input : "this hitmask");
}

static void illustrate(struct illustration *illustration, struct input_cache *cache)
{
    const struct result *row = illustration->row;
    struct error error;
    const struct map *map = replay_map(row, cache, &error);
    if (!map) {
        illustration->no_map = intern(error.message);
        return;
    }
    illustration->map =
        (struct map){.width = map->width, map->height, .crc32 = map->crc32, .frame = map->frame};
    illustration->walls = raster_of_walls(map, (hm_box){0, 0, map->width, map->height});
    struct trial trial;
    bool replayed = replay_open(&trial, row, cache, &error);
    if (!replayed)
        illustration->not_replayed = intern(error.message);
    case_workload(&row->work)->illustrate(illustration, map, replayed ? &trial : NULL);
    trial_close(&trial);
}

void replay_illustrations(struct illustrations *illustrations)
{
    struct input_cache cache = {0};
    for (size_t k = 0; k < illustrations->count; k++) {
        if (k &&
            illustrations->items[k].row->map_crc32 != illustrations->items[k - 1].row->map_crc32)
            input_cache_clear(&cache);
        illustrate(&illustrations->items[k], &cache);
    }
    input_cache_clear(&cache);
}
