#include "results/result.h"

#include <math.h>

#include "results/store.h"
#include "support/words.h"

struct score no_score(void)
{
    struct score score = {0};
    record_blank(&score_record, &score);
    return score;
}

bool score_has_fault(const struct score *score)
{
    return score->worst.found &&
           (score->missed > 0 || score->false_hits > 0 || score->error_max > 0 ||
            score->point_error_max > 0 || score->direction_error_max > 0);
}

void results_free(struct results *results)
{
    record_free(&results_record, results);
}

void results_take_warnings(struct results *results)
{
    for (size_t k = 0; warning_given(k); k++)
        APPEND(&results->warnings, intern(warning_given(k)));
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

double result_step(const struct result *result)
{
    return length_pixels(result->work.step, result->metres_per_pixel);
}

double result_length(const struct result *result, double pixels)
{
    return result->work.units == UNITS_WORLD ? pixels * result->metres_per_pixel : pixels;
}

const char *result_unit(const struct result *result)
{
    return result->work.units == UNITS_WORLD ? "m" : "px";
}

const char *length_words(const struct result *row, double pixels)
{
    return internf("%s %s", spell_figure(result_length(row, pixels)), result_unit(row));
}

const char *result_engine(const struct result *result)
{
    int threads = result->work.threads;
    return threads == 1 ? result->backend : internf("%s on %d threads", result->backend, threads);
}

const struct score *result_score(const struct result *row)
{
    return isnan(row->extended.queries) ? &row->score : &row->extended;
}

bool counts_hits(const struct result *row)
{
    return case_kind(&row->work)->answers[0].type != TYPE_FLOAT;
}
