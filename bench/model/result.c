#include "model/result.h"

#include <string.h>

#include "support/corners.h"
#include "support/words.h"

struct score no_score(void)
{
    struct score score = {.queries = NAN, .answers = NAN, .checked = NAN};
    for (size_t k = 0; k < MOST_METRICS; k++)
        score.figures[k] = NAN;
    return score;
}

struct result result_start(const struct bench_case *work)
{
    struct result row = {.work = *work, .name = case_name(work)};
    row.score = row.extended = row.moving = no_score();
    row.map_width = row.map_height = row.metres_per_pixel = row.rows = NAN;
    row.prepare_seconds = row.bytes = row.index_seconds = row.index_bytes = row.instructions = NAN;
    row.ns = row.cold_ns = row.single_ns = row.cold_single_ns = row.spread = row.payback = NAN;
    return row;
}

void result_set_map(struct result *result, const struct map *map)
{
    result->map_width = map->width;
    result->map_height = map->height;
    result->map_crc32 = internf("%08x", map->crc32);
    if (map->frame.resolution > 0)
        result->metres_per_pixel = map->frame.resolution;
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
    return textf("%s %s", spell_figure(result_length(row, pixels)), result_unit(row));
}

const char *points_words(const struct result *row)
{
    const char *list = row->work.points;
    if (!list || strlen(list) <= 48)
        return list;
    struct corners points;
    corners_parse(list, &points, &(struct error){""});
    return textf("%zu, ending [%g,%g]", points.count, points.x[points.count - 1],
                 points.y[points.count - 1]);
}

const char *result_engine(const struct result *result)
{
    int threads = result->work.threads;
    return threads == 1 ? result->backend : textf("%s on %d threads", result->backend, threads);
}

const struct score *result_score(const struct result *row)
{
    return isnan(row->extended.queries) ? &row->score : &row->extended;
}

double result_error(const struct result *row)
{
    const struct workload *workload = case_workload(&row->work);
    return workload->ranking ? metric_value(workload->ranking(row), row) : (double)NAN;
}

double result_cost(const struct result *row)
{
    return growth_of(row) ? metric_value(growth_of(row)->cost, row) : row->ns;
}

bool result_is_bound(const struct result *row)
{
    return growth_of(row) && growth_of(row)->is_bound(&row->work);
}

const char *result_fault(const struct result *row)
{
    return case_workload(&row->work)->fault ? case_workload(&row->work)->fault(row) : NULL;
}

bool result_has_fault(const struct result *row)
{
    bool errs = false;
    FOR_EACH_METRIC (metric, case_workload(&row->work))
        errs |= metric->gate != NOT_GATED && metric_value(metric, row) > 0;
    return errs && result_score(row)->worst.found;
}

double result_epsilon(const struct result *row)
{
    const struct bench_case *work = &row->work;
    const struct worst *worst = &row->score.worst;
    double side = fmax(0, fmax(row->map_width, row->map_height)), r = 0, gone = side;
    if (case_uses(work, &radius_setting))
        r = length_pixels(work->radius[1], row->metres_per_pixel);
    if (case_uses(work, &reach_setting))
        gone = fmin(gone, length_pixels(work->reach, row->metres_per_pixel));
    /* A user's own rows may lie anywhere. */
    for (size_t c = 0; worst->found && c < case_kind(work)->input_count; c++) {
        enum column_role role = case_kind(work)->inputs[c].role;
        if (role == COLUMN_X || role == COLUMN_Y)
            side = fmax(side, fabsf(worst->inputs[c]));
    }
    return rounding_epsilon(side, side, r, gone);
}
