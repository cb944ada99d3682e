#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "results/advice.h"
#include "results/store.h"
#include "results/store_members.h"

static void put_figures(json_t *object, const struct member *members, size_t count,
                        const void *owner)
{
    for (size_t k = 0; k < count; k++) {
        double value = *(const double *)((const char *)owner + members[k].offset);
        if (!isnan(value))
            json_put(object, members[k].key, json_figure(value));
    }
}

static json_t *run_json(const struct run *run)
{
    json_t *object = or_exit(json_object());
    for (size_t k = 0; k < COUNT_OF(run_texts); k++)
        json_put(object, run_texts[k].key,
                 json_text(*(const char *const *)((const char *)run + run_texts[k].offset)));
    json_put(object, "cores", json_figure(run->cores));
    json_put(object, "shard", json_integer(run->shard));
    json_put(object, "shards", json_integer(run->shards));
    return object;
}

static json_t *worst_json(const struct result *row)
{
    const struct worst *worst = &row->score.worst;
    const struct kind *kind = case_kind(&row->work);
    json_t *query = or_exit(json_object());
    for (size_t c = 0; c < kind->input_count; c++)
        json_put(query, kind->inputs[c].name, json_figure(worst->inputs[c]));
    return json_pack("{s:o, s:o, s:o, s:o}", "row", json_figure(worst->row), "query", query,
                     "answer", json_figure(worst->answer), "exact", json_figure(worst->exact));
}

/* The settings that scripts look for, lifted out of "settings"; null where they play no part. */
static void put_headline(json_t *object, const struct result *row, const json_t *all)
{
    static const char *const lifted[] = {"map", "kind", "method", "samples", "threads", "seed"};
    static const char *const of_agents[] = {"policy", "directions"};
    const struct bench_case *work = &row->work;
    json_put(object, "case", json_text(row->name));
    for (size_t k = 0; k < COUNT_OF(lifted); k++) {
        json_t *value = json_object_get(all, lifted[k]);
        json_put(object, lifted[k], value ? json_incref(value) : json_null());
    }
    json_put(object, "shape", json_text(case_kind(work)->shape));
    double step = length_pixels(work->step, row->metres_per_pixel);
    json_put(object, "step", case_uses(work, SETTING_STEP) ? json_figure(step) : json_null());
    json_put(object, "backend", json_text(row->backend));
    json_put(object, "index", json_boolean(case_is_indexed(work)));
    if (case_kind(work)->result != RESULT_STATE)
        return;
    for (size_t k = 0; k < COUNT_OF(of_agents); k++)
        json_put(object, of_agents[k], json_incref(json_object_get(all, of_agents[k])));
    json_put(object, "agents", json_figure(row->rows));
    if (work->phase == PHASE_RUN)
        json_put(object, "steps_per_second", json_figure(1e9 / row->ns));
}

static json_t *row_json(const struct result *row)
{
    json_t *object = or_exit(json_object()), *times = or_exit(json_array());
    json_t *all = case_json(&row->work);
    put_headline(object, row, all);
    json_put(object, "ns_per_query", json_figure(row->ns));
    json_put(object, "spread", json_figure(row->spread));
    for (size_t k = 0; k < row->repetitions.count; k++)
        json_array_append_new(times, json_figure(row->repetitions.items[k]));
    json_put(object, "repetitions", times);
    json_put(object, "checksum", json_sprintf("%016" PRIx64, row->checksum));
    json_put(object, "map_crc32", json_text(row->map_crc32));
    put_figures(object, row_figures, COUNT_OF(row_figures), row);
    if (row->instructions_backend)
        json_put(object, "instructions_backend", json_text(row->instructions_backend));
    if (row->score.worst.found)
        json_put(object, "worst", worst_json(row));
    json_put(object, "pareto", json_boolean(row->on_front));
    if (!isnan(row->payback))
        json_put(object, "payback_queries", json_figure(row->payback));
    json_put(object, "run", json_integer((json_int_t)row->run));
    json_put(object, "place", json_integer((json_int_t)row->place));
    json_put(object, "settings", all);
    return object;
}

static json_t *choice_json(const struct choice *choice)
{
    return json_text(choice->within_budget ? choice->worst->name : NULL);
}

static json_t *advice_json(const struct results *results)
{
    json_t *list = or_exit(json_array());
    struct advices advices = results_advise(results);
    for (size_t k = 0; k < advices.count; k++) {
        const struct advice *advice = &advices.items[k];
        json_t *object = or_exit(json_object());
        json_put(object, "subject", json_text(advice->subject));
        json_put(object, "budget_given", json_boolean(advice->budget_given));
        json_put(object, "met", json_boolean(advice->met));
        json_put(object, "cheapest", choice_json(&advice->cheapest));
        json_put(object, "cheapest_sampled", choice_json(&advice->cheapest_sampled));
        json_put(object, "text",
                 json_text(advice->sampled ? internf("%s %s", advice->verdict, advice->sampled)
                                           : advice->verdict));
        json_array_append_new(list, object);
    }
    free(advices.items);
    return list;
}

static json_t *process_json(const struct process_time *process)
{
    json_t *object = or_exit(json_object());
    json_put(object, "source", json_text(process->source));
    json_put(object, "command", json_text(process->command));
    put_figures(object, process_figures, COUNT_OF(process_figures), process);
    json_put(object, "failed", json_boolean(process->failed));
    return object;
}

static json_t *add_list(json_t *document, const char *key)
{
    json_t *list = json_array();
    json_put(document, key, list);
    return list;
}

json_t *results_to_json(const struct results *results)
{
    json_t *document =
        or_exit(json_pack("{s:s, s:i}", "format", RESULTS_FORMAT, "version", RESULTS_VERSION));
    json_t *list = add_list(document, "runs");
    for (size_t k = 0; k < results->runs.count; k++)
        json_array_append_new(list, run_json(&results->runs.items[k]));
    json_put(document, "recommendations", advice_json(results));
    list = add_list(document, "failures");
    for (size_t k = 0; k < results->failures.count; k++)
        json_array_append_new(list, json_text(results->failures.items[k]));
    list = add_list(document, "results");
    for (size_t k = 0; k < results->rows.count; k++)
        json_array_append_new(list, row_json(&results->rows.items[k]));
    list = results->processes.count ? add_list(document, "processes") : NULL;
    for (size_t k = 0; k < results->processes.count; k++)
        json_array_append_new(list, process_json(&results->processes.items[k]));
    stress_results_put(&results->stress, document);
    return document;
}
