/* A comparison, for services that track figures from commit to commit. */
#include <math.h>

#include "support/words.h"
#include "views/formats.h"

/* What a service can track of a case. The ends of `value` are NaN if it has no interval. */
struct tracked_measure {
    const char *case_name, *name, *unit;
    struct interval value;
};

static json_t *add_measures(json_t *document, const struct comparison *comparison,
                            void (*add)(json_t *, const struct tracked_measure *))
{
    FOR_EACH (finding, &comparison->findings) {
        const char *name = valid_utf8(finding->name);
        const struct figures *times = &finding->rows[HEAD].repetitions;
        const struct tracked_measure measures[] = {
            {name, "latency", "ns", median_interval(times->items, times->count, 0.95)},
            {name, "ratio", "head/base", finding->ratio},
            {name, "instructions", "instructions", {NAN, finding->rows[HEAD].instructions, NAN}}};
        for (size_t m = 0; m < COUNT_OF(measures); m++)
            if (isfinite(measures[m].value.middle))
                add(document, &measures[m]);
    }
    return document;
}

static void add_for_bencher(json_t *document, const struct tracked_measure *measure)
{
    const struct interval *value = &measure->value;
    if (!json_object_get(document, measure->case_name))
        json_object_set_new(document, measure->case_name, json_object());
    json_object_set_new(json_object_get(document, measure->case_name), measure->name,
                        isnan(value->low)
                            ? json_pack("{s:f}", "value", value->middle)
                            : json_pack("{s:f, s:f, s:f}", "value", value->middle, "lower_value",
                                        value->low, "upper_value", value->high));
}

static void add_for_github(json_t *document, const struct tracked_measure *measure)
{
    const struct interval *value = &measure->value;
    json_t *entry =
        or_exit(json_pack("{s:s++, s:s, s:f}", "name", measure->case_name, " ", measure->name,
                          "unit", measure->unit, "value", value->middle));
    if (!isnan(value->low))
        json_object_set_new(entry, "range", json_sprintf("± %.3g", (value->high - value->low) / 2));
    json_array_append_new(document, entry);
}

json_t *bencher_json(const struct comparison *comparison)
{
    return add_measures(or_exit(json_object()), comparison, add_for_bencher);
}

json_t *github_benchmark_json(const struct comparison *comparison)
{
    return add_measures(or_exit(json_array()), comparison, add_for_github);
}
