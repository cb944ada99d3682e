#include "results/result.h"

#include <math.h>

#include "results/store.h"

struct score no_score(void)
{
    struct score score = {0};
    record_blank(&score_record, &score);
    return score;
}

void results_free(struct results *results)
{
    record_free(&results_record, results);
}

struct result result_start(const struct bench_case *work)
{
    struct result result = {.work = *work, .name = case_name(work)};
    record_blank(&result_record, &result);
    return result;
}

void result_set_map(struct result *result, const struct map *map)
{
    result->map_width = map->width;
    result->map_height = map->height;
    result->map_crc32 = internf("%08x", map->crc32);
    if (map->frame.resolution > 0)
        result->metres_per_pixel = map->frame.resolution;
}

void results_add(struct results *results, const struct result *result, size_t number)
{
    struct result row = *result;
    row.run = results->runs.count - 1;
    const struct run *run = &results->runs.items[row.run];
    row.place = number * (size_t)run->shards + (size_t)run->shard - 1;
    APPEND(&results->rows, row);
}

bool result_is_sampled(const struct result *result)
{
    return case_uses(&result->work, SETTING_SAMPLES) || case_uses(&result->work, SETTING_STEP);
}

double result_length(const struct result *result, double pixels)
{
    return result->work.units == UNITS_WORLD ? pixels * result->metres_per_pixel : pixels;
}

const char *result_unit(const struct result *result)
{
    return result->work.units == UNITS_WORLD ? "m" : "px";
}

const char *result_engine(const struct result *result)
{
    int threads = result->work.threads;
    return threads == 1 ? result->backend : internf("%s on %d threads", result->backend, threads);
}

bool counts_hits(const struct result *row)
{
    return isnan(row->score.error_p99);
}
