#include "results/result.h"

#include <math.h>
#include <stdlib.h>

const struct score no_score = {.true_hits = NAN,
                               .missed = NAN,
                               .false_hits = NAN,
                               .beyond_sampling = NAN,
                               .error_mean = NAN,
                               .error_p99 = NAN,
                               .error_max = NAN,
                               .tunnelled = NAN,
                               .visited = NAN};

void results_free(struct results *results)
{
    for (size_t k = 0; k < results->rows.count; k++)
        free(results->rows.items[k].repetitions.items);
    free(results->runs.items);
    free(results->rows.items);
    free(results->processes.items);
    free(results->failures.items);
    stress_results_free(&results->stress);
    *results = (struct results){0};
}

struct result result_start(const struct bench_case *work)
{
    return (struct result){.work = *work,
                           .name = case_name(work),
                           .map_width = NAN,
                           .map_height = NAN,
                           .metres_per_pixel = NAN,
                           .rows = NAN,
                           .score = no_score,
                           .prepare_seconds = NAN,
                           .bytes = NAN,
                           .index_seconds = NAN,
                           .index_bytes = NAN,
                           .instructions = NAN,
                           .ns = NAN,
                           .spread = NAN,
                           .payback = NAN};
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
    return result->work.method == HM_METHOD_RING || result->work.method == HM_METHOD_MARCH;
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
