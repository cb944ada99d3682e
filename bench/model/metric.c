#include "model/metric.h"

#include "model/result.h"
#include "support/words.h"

double metric_value(const struct metric *metric, const struct result *row)
{
    return metric->derive ? metric->derive(row)
                          : result_score(row)->figures[metric - case_workload(&row->work)->metrics];
}

bool metric_is_rate(const struct metric *metric, const struct result *row)
{
    return metric->of && metric_value(metric->of, row) > 0;
}

double metric_rate(const struct metric *metric, const struct result *row)
{
    return metric_value(metric, row) / (metric->of ? fmax(metric_value(metric->of, row), 1) : 1);
}

double metric_shown(const struct metric *metric, const struct result *row, double value)
{
    if (metric->unit == UNIT_PIXELS)
        return result_length(row, value);
    return metric->unit == UNIT_SHARE      ? 100 * value
           : metric->unit == UNIT_MILLIONS ? value / 1e6
                                           : value;
}

const char *metric_symbol(const struct metric *metric, const struct result *row)
{
    if (metric->unit == UNIT_PIXELS)
        return result_unit(row);
    return metric->unit == UNIT_SHARE ? "%" : metric->unit == UNIT_DEGREES ? "°" : "";
}

const char *metric_cell(const struct metric *metric, const struct result *row, double value)
{
    if (isnan(value))
        return NULL;
    if (metric->unit == UNIT_COUNT || metric->unit == UNIT_BYTES)
        return (metric->unit == UNIT_COUNT ? spell_count : spell_bytes)(value);
    return textf("%s%s", spell_figure(metric_shown(metric, row, value)),
                 metric->unit == UNIT_PIXELS ? "" : metric_symbol(metric, row));
}

const char *metric_words(const struct metric *metric, const struct result *row)
{
    double value = metric_rate(metric, row);
    if (metric->of)
        return spell_percent(value);
    return metric->unit == UNIT_PIXELS ? length_words(row, value) : metric_cell(metric, row, value);
}
