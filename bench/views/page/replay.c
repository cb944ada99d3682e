#include "views/page/replay.h"

#include <string.h>
#include <sys/stat.h>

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

const struct map *replay_map(const struct result *row, struct input_cache *cache,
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

struct bench_case on_plain_library(struct bench_case work)
{
    work.plugin = NULL;
    work.backend = default_case.backend;
    work.index = false;
    work.threads = 1;
    return work;
}

/* Other queries may well get the same answers, above all where those are hits. */
static bool has_worst_query(const struct trial *trial, const struct worst *worst)
{
    const struct batch *rows = &trial->workload->rows;
    bool same = worst->row >= 0 && worst->row < (double)rows->count;
    for (size_t c = 0; same && c < rows->kind->input_count; c++)
        same = rows->input[c][(size_t)worst->row] == worst->inputs[c];
    return same || !worst->found;
}

bool replay_open(struct trial *trial, const struct result *row, struct input_cache *cache,
                 struct error *error)
{
    *trial = (struct trial){0};
    if (row->work.plugin)
        return fail(error, "a report does not run plug-ins");
    /* The library gives the same bits however it is run; the classic loops round their own way. */
    struct bench_case work = case_is_library(&row->work) ? on_plain_library(row->work) : row->work;
    uint64_t checksum;
    if (!can_read_again(work.input, error) || !can_read_again(work.sprite, error) ||
        !trial_open(trial, &work, cache, error) || !trial_checksum(trial, &checksum, error))
        return false;
    if (checksum == row->checksum && has_worst_query(trial, &row->score.worst))
        return true;
    return fail(error, "%s no longer gives the answers that were measured",
                work.input ? work.input : "this hitmask");
}
