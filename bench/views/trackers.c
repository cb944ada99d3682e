/* A comparison, for services that track figures from commit to commit. */
#include <math.h>

#include "support/words.h"
#include "views/comparison.h"

/* What a service can track of a case. The ends of `value` are NaN if it has no interval. */
struct tracked_measure {
    const char *name, *unit;
    struct interval value;
};

enum { MEASURES = 3 };

static void list_measures(const struct finding *finding, struct tracked_measure measures[MEASURES])
{
    const struct result *head = &finding->rows[HEAD];
    const struct figures *times = &head->repetitions;
    measures[0] = (struct tracked_measure){"latency", "ns",
                                           median_interval(times->items, times->count, 0.95)};
    measures[1] = (struct tracked_measure){"ratio", "head/base", finding->ratio};
    measures[2] =
        (struct tracked_measure){"instructions", "instructions", {NAN, head->instructions, NAN}};
}

static void add_measures(json_t *document, const struct comparison *comparison,
                         void (*add)(json_t *, const char *name, const struct tracked_measure *))
{
    for (size_t k = 0; k < comparison->findings.count; k++) {
        const struct finding *finding = &comparison->findings.items[k];
        struct tracked_measure measures[MEASURES];
        list_measures(finding, measures);
        for (size_t m = 0; m < MEASURES; m++)
            if (isfinite(measures[m].value.middle))
                add(document, valid_utf8(finding->name), &measures[m]);
    }
}

static void add_for_bencher(json_t *document, const char *name,
                            const struct tracked_measure *measure)
{
    const struct interval *value = &measure->value;
    if (!json_object_get(document, name))
        json_object_set_new(document, name, json_object());
    json_object_set_new(json_object_get(document, name), measure->name,
                        isnan(value->low)
                            ? json_pack("{s:f}", "value", value->middle)
                            : json_pack("{s:f, s:f, s:f}", "value", value->middle, "lower_value",
                                        value->low, "upper_value", value->high));
}

static void add_for_github(json_t *document, const char *name,
                           const struct tracked_measure *measure)
{
    const struct interval *value = &measure->value;
    json_t *entry = or_exit(json_pack("{s:s++, s:s, s:f}", "name", name, " ", measure->name, "unit",
                                      measure->unit, "value", value->middle));
    if (!isnan(value->low))
        json_object_set_new(entry, "range", json_sprintf("± %.3g", (value->high - value->low) / 2));
    json_array_append_new(document, entry);
}

json_t *bencher_json(const struct comparison *comparison)
{
    json_t *document = or_exit(json_object());
    add_measures(document, comparison, add_for_bencher);
    return document;
}

json_t *github_benchmark_json(const struct comparison *comparison)
{
    json_t *document = or_exit(json_array());
    add_measures(document, comparison, add_for_github);
    return document;
}
