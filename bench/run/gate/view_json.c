#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "results/rank.h"
#include "results/store.h"
#include "run/gate/views.h"
#include "support/words.h"

static json_t *texts_json(const struct texts *texts)
{
    json_t *list = or_exit(json_array());
    for (size_t k = 0; k < texts->count; k++)
        json_array_append_new(list, json_text(texts->items[k]));
    return list;
}

static json_t *side_json(const struct comparison *comparison, enum side_name side)
{
    const struct run *run = &comparison->runs[side];
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "from", json_text(comparison->labels[side]),
                     "hitmask", json_text(run->version), "commit", json_text(run->commit),
                     "compiler", json_text(run->compiler), "cpu", json_text(run->cpu));
}

static json_t *row_json(const struct finding *finding, enum side_name side)
{
    const struct result *row = &finding->rows[side];
    if (!finding->has[side])
        return json_null();
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "backend", json_text(row->backend), "checksum",
                     json_sprintf("%016" PRIx64, row->checksum), "ns_per_query",
                     json_figure(finding_ns(finding, side)), "instructions",
                     json_figure(row->instructions), "instructions_backend",
                     json_text(row->instructions_backend));
}

static json_t *finding_json(const struct comparison *comparison, const struct finding *finding)
{
    json_t *object = or_exit(
        json_pack("{s:o, s:s, s:o, s:o, s:o, s:o, s:I, s:o, s:o}", "case",
                  json_text(case_name(&finding->work)), "verdict", verdict_word(finding->verdict),
                  "detail", json_text(finding->detail), "ratio", json_figure(finding->ratio.middle),
                  "ratio_low", json_figure(finding->ratio.low), "ratio_high",
                  json_figure(finding->ratio.high), "rounds", (json_int_t)finding->rounds, "base",
                  row_json(finding, BASE), "head", row_json(finding, HEAD)));
    if (comparison->self)
        json_object_set_new(object, "detects",
                            json_figure(detectable_slowdown(comparison, finding)));
    return object;
}

json_t *comparison_json(const struct comparison *comparison)
{
    json_t *cases = or_exit(json_array());
    for (size_t k = 0; k < comparison->findings.count; k++)
        json_array_append_new(cases, finding_json(comparison, &comparison->findings.items[k]));
    return or_exit(json_pack(
        "{s:s, s:i, s:s, s:s, s:o, s:o, s:o, s:o, s:o, s:o}", "format", COMPARISON_FORMAT,
        "version", COMPARISON_VERSION, "outcome", outcome_word(comparison_outcome(comparison)),
        "summary", comparison_summary(comparison), "tolerance",
        json_figure(comparison->rules.tolerance), "base", side_json(comparison, BASE), "head",
        side_json(comparison, HEAD), "notes", texts_json(&comparison->notes), "failures",
        texts_json(&comparison->failures), "cases", cases));
}

json_t *baseline_json(const struct comparison *comparison)
{
    struct results results = {0};
    APPEND(&results.runs, comparison->runs[HEAD]);
    for (size_t k = 0; k < comparison->findings.count; k++) {
        const struct finding *finding = &comparison->findings.items[k];
        if (finding->has[HEAD])
            results_add(&results, &finding->rows[HEAD], k);
        if (finding->verdict >= VERDICT_MISSING)
            APPEND(&results.failures,
                   internf("%s: %s", case_name(&finding->work), finding->detail));
    }
    results_rank(&results);
    json_t *document = results_to_json(&results);
    results.rows.count = 0; /* the findings keep their repetitions */
    results_free(&results);
    return document;
}

/* What a service can track of a case. The ends of `value` are NaN if it has no interval. */
struct measure {
    const char *name, *unit;
    struct interval value;
};

enum { MEASURES = 3 };

static void list_measures(const struct finding *finding, struct measure measures[MEASURES])
{
    const struct result *head = &finding->rows[HEAD];
    const struct figures *times = &head->repetitions;
    measures[0] =
        (struct measure){"latency", "ns", median_interval(times->items, times->count, 0.95)};
    measures[1] = (struct measure){"ratio", "head/base", finding->ratio};
    measures[2] = (struct measure){"instructions", "instructions", {NAN, head->instructions, NAN}};
}

static void add_measures(json_t *document, const struct comparison *comparison,
                         void (*add)(json_t *, const char *name, const struct measure *))
{
    for (size_t k = 0; k < comparison->findings.count; k++) {
        const struct finding *finding = &comparison->findings.items[k];
        struct measure measures[MEASURES];
        list_measures(finding, measures);
        for (size_t m = 0; m < MEASURES; m++)
            if (isfinite(measures[m].value.middle))
                add(document, valid_utf8(case_name(&finding->work)), &measures[m]);
    }
}

static void add_for_bencher(json_t *document, const char *name, const struct measure *measure)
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

static void add_for_github(json_t *document, const char *name, const struct measure *measure)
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
