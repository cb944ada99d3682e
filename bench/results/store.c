/* Result files. */
#include "results/store.h"

#include <math.h>

#include "results/advice.h"

static bool check_shard(void *owner, struct error *error)
{
    const struct run *run = owner;
    if (run->shards > MAX_SHARDS)
        return fail(error, "\"shards\" must be a whole number from 1 to %d", MAX_SHARDS);
    return run->shard <= run->shards ||
           fail(error, "\"shard\" must be a whole number from 1 to %zu", run->shards);
}

static const struct member run_members[] = {
    {MEMBER(run, "command", command), .required = true},
    {MEMBER(run, "date", date), .required = true},
    {MEMBER(run, "hitmask", version), .required = true},
    {MEMBER(run, "commit", commit), .required = true},
    {MEMBER(run, "compiler", compiler), .required = true},
    {MEMBER(run, "flags", flags), .required = true},
    {MEMBER(run, "cpu", cpu), .required = true},
    {MEMBER(run, "system", system), .required = true},
    {MEMBER(run, "plan", plan), .required = true},
    {MEMBER(run, "cores", cores), .always = true},
    {MEMBER(run, "shard", shard), .required = true, .least = 1},
    {MEMBER(run, "shards", shards), .required = true, .least = 1},
    {MEMBER(run, "interrupted", interrupted), .rare = true},
};
static const struct record run_record = {MEMBERS(run_members), .finish = check_shard};

static json_t *worst_to_json(const struct result *row, const struct worst *worst)
{
    const struct kind *kind = case_kind(&row->work);
    json_t *query = or_exit(json_object());
    for (size_t c = 0; c < kind->input_count; c++)
        json_put(query, kind->inputs[c].name, json_figure(worst->inputs[c]));
    json_t *object = or_exit(json_pack("{s:o, s:o, s:o, s:o}", "row", json_figure(worst->row),
                                       "query", query, "answer", json_figure(worst->answer),
                                       "exact", json_figure(worst->exact)));
    if (kind->width)
        json_put(object, "part", json_figure(worst->part));
    return object;
}

static bool worst_from_json(json_t *object, const struct result *row, struct worst *worst,
                            struct error *error)
{
    const struct kind *kind = case_kind(&row->work);
    if (!object || json_is_null(object))
        return true;
    *worst = (struct worst){.found = true,
                            .row = json_get_figure(object, "row"),
                            .part = fmax(0, json_get_figure(object, "part")),
                            .answer = json_get_figure(object, "answer"),
                            .exact = json_get_figure(object, "exact")};
    for (size_t c = 0; c < kind->input_count; c++) {
        double input = json_get_figure(json_object_get(object, "query"), kind->inputs[c].name);
        if (!(fabs(input) <= HM_MAX_COORDINATE))
            return fail(error, "the worst query has no valid \"%s\"", kind->inputs[c].name);
        worst->inputs[c] = (float)input;
    }
    return true;
}

/* A score's members are its sizes, and its workload's metrics that are measured. */
struct score_members {
    struct member items[3 + MOST_METRICS];
};

static struct record score_record(const struct result *row, struct score_members *members)
{
    const struct workload *workload = case_workload(&row->work);
    size_t count = 3;
    *members = (struct score_members){{{MEMBER(score, "scored_queries", queries)},
                                       {MEMBER(score, "scored_answers", answers)},
                                       {MEMBER(score, "checked_queries", checked)}}};
    for (size_t k = 0; k < workload->metric_count; k++)
        if (!workload->metrics[k].derive)
            members->items[count++] =
                (struct member){.key = workload->metrics[k].name,
                                .type = MEMBER_FIGURE,
                                .offset = offsetof(struct score, figures) + k * sizeof(double)};
    return (struct record){members->items, count, NULL};
}

static json_t *write_case_and_scores(const void *owner)
{
    const struct result *row = owner;
    struct score_members members;
    struct record record = score_record(row, &members);
    json_t *object = json_pack("{s:o}", "settings", case_json(&row->work));
    record_write(&record, &row->score, object);
    FOR_EACH_METRIC (metric, case_workload(&row->work))
        if (metric->derive && metric->name)
            json_put(object, metric->name, json_figure(metric->derive(row)));
    if (!isnan(row->extended.queries))
        json_put(object, "extended", record_write(&record, &row->extended, json_object()));
    if (!isnan(row->moving.queries))
        json_put(object, "moving", record_write(&record, &row->moving, json_object()));
    if (row->score.worst.found)
        json_put(object, "worst", worst_to_json(row, &row->score.worst));
    if (row->extended.worst.found)
        json_put(object, "extended_worst", worst_to_json(row, &row->extended.worst));
    return object;
}

/* The settings come first, since their kind names the metrics and the columns. */
static bool read_case_and_scores(json_t *object, void *owner, struct error *error)
{
    struct result *row = owner;
    if (!case_from_json(json_object_get(object, "settings"), &row->work, error))
        return false;
    struct score_members members;
    struct record record = score_record(row, &members);
    const struct member others[] = {{MEMBER(result, "extended", extended), .record = &record},
                                    {MEMBER(result, "moving", moving), .record = &record}};
    row->score = row->extended = row->moving = no_score();
    return record_read(&record, object, &row->score, error) &&
           record_read(&(struct record){MEMBERS(others)}, object, row, error) &&
           worst_from_json(json_object_get(object, "worst"), row, &row->score.worst, error) &&
           worst_from_json(json_object_get(object, "extended_worst"), row, &row->extended.worst,
                           error);
}

/* The settings that scripts look for, lifted out of "settings"; null where they play no part. */
static json_t *write_main_settings(const void *owner)
{
    static const char *const lifted[] = {"map", "kind", "method", "samples", "threads", "seed"};
    const struct result *row = owner;
    const struct bench_case *work = &row->work;
    json_t *object = or_exit(json_object());
    json_auto_t *all = case_json(work);
    for (size_t k = 0; k < COUNT_OF(lifted); k++) {
        json_t *value = json_object_get(all, lifted[k]);
        json_put(object, lifted[k], value ? json_incref(value) : json_null());
    }
    if (case_uses(work, &map_setting)) /* spelled as in "case" */
        json_put(object, "map", json_text(work->map));
    json_put(object, "shape", json_text(kind_shape(case_kind(work))));
    json_put(object, "step",
             case_uses(work, &step_setting) ? json_figure(result_step(row)) : json_null());
    json_put(object, "index", json_boolean(case_is_indexed(work)));
    FOR_EACH_SETTING (setting)
        if (setting->in_row && case_uses(work, setting))
            json_object_set(object, setting->field.name, json_object_get(all, setting->field.name));
    return object;
}

static bool finish_result(void *owner, struct error *error)
{
    struct result *row = owner;
    row->name = case_name(&row->work);
    FOR_EACH (ns, &row->repetitions)
        if (*ns == 0)
            return fail(error, "\"repetitions\" must hold numbers above 0");
    return true;
}

static const struct member result_members[] = {
    {MEMBER(result, "case", name), .derived = true},
    {.write = write_main_settings},
    {MEMBER(result, "backend", backend), .required = true},
    {MEMBER(result, "ns_per_query", ns), .derived = true, .always = true},
    {MEMBER(result, "spread", spread), .derived = true, .always = true},
    {LIST(result, "repetitions", repetitions), .required = true},
    {MEMBER(result, "cold_ns_per_query", cold_ns)},
    {MEMBER(result, "single_ns_per_query", single_ns)},
    {MEMBER(result, "cold_single_ns_per_query", cold_single_ns)},
    {CHECKSUM(result, "checksum", checksum), .required = true},
    {MEMBER(result, "map_crc32", map_crc32), .always = true},
    {MEMBER(result, "map_width", map_width)},
    {MEMBER(result, "map_height", map_height)},
    {MEMBER(result, "metres_per_pixel", metres_per_pixel)},
    {MEMBER(result, "queries", rows)},
    {MEMBER(result, "cut_short", cut_short), .rare = true},
    {MEMBER(result, "prepare_seconds", prepare_seconds)},
    {MEMBER(result, "bytes", bytes)},
    {MEMBER(result, "index_seconds", index_seconds)},
    {MEMBER(result, "index_bytes", index_bytes)},
    {MEMBER(result, "instructions", instructions)},
    {MEMBER(result, "instructions_backend", instructions_backend)},
    {MEMBER(result, "pareto", on_front), .derived = true},
    {MEMBER(result, "payback_queries", payback), .derived = true},
    {MEMBER(result, "run", run), .required = true},
    {MEMBER(result, "place", place), .required = true},
    {.write = write_case_and_scores, .read = read_case_and_scores},
};
const struct record result_record = {MEMBERS(result_members), .finish = finish_result};

/* hyperfine's own export has these two lists in place of "runs" and "failed". */
static bool read_times(json_t *times, void *process, struct error *error)
{
    ((struct process_time *)process)->runs = (double)json_array_size(times);
    return json_is_array(times) || fail(error, "\"times\" must be a list");
}

static bool read_exit_codes(json_t *codes, void *process, struct error *error)
{
    for (size_t k = 0; k < json_array_size(codes); k++) {
        const json_t *code = json_array_get(codes, k);
        if (!json_is_integer(code) || json_integer_value(code) != 0)
            ((struct process_time *)process)->failed = true;
    }
    return json_is_array(codes) || fail(error, "\"exit_codes\" must be a list");
}

static const struct member process_members[] = {
    {MEMBER(process_time, "source", source), .always = true},
    {MEMBER(process_time, "command", command), .required = true},
    {MEMBER(process_time, "mean", mean), .required = true},
    {MEMBER(process_time, "stddev", deviation)},
    {MEMBER(process_time, "min", least)},
    {MEMBER(process_time, "max", most)},
    {MEMBER(process_time, "runs", runs)},
    {MEMBER(process_time, "failed", failed)},
    {.key = "times", .read = read_times},
    {.key = "exit_codes", .read = read_exit_codes},
};
static const struct record process_record = {MEMBERS(process_members)};

static const struct member hyperfine_members[] = {
    {LIST(results, "results", processes), .record = &process_record},
};
static const struct record hyperfine_record = {MEMBERS(hyperfine_members)};

static json_t *choice_json(const struct choice *choice)
{
    return json_text(choice->within_budget ? choice->worst->name : NULL);
}

/* Each setting's row on the map where it errs most. */
static json_t *worst_rows_json(const struct advice *advice)
{
    json_t *list = or_exit(json_array());
    FOR_EACH (setting, &advice->settings) {
        const struct choice *choice = &setting->fastest;
        json_array_append_new(
            list, json_pack("{s:o, s:o, s:o, s:b}", "case", json_text(choice->worst->name), "map",
                            json_text(choice->worst->work.map), "judged",
                            json_figure(result_tightest_budget(choice->worst).figure),
                            "within_budget", choice->within_budget));
    }
    return list;
}

static json_t *write_advice(const void *results)
{
    json_t *list = or_exit(json_array());
    struct advices advices = results_advise(results);
    FOR_EACH (advice, &advices) {
        json_t *object = or_exit(json_object());
        json_put(object, "subject", json_text(advice->subject));
        json_put(object, "budget_given", json_boolean(advice->budget_given));
        json_put(object, "met", json_boolean(advice->met));
        json_put(object, "cheapest",
                 isnan(advice->cheapest.ns) ? json_null() : choice_json(&advice->cheapest));
        json_put(object, "cheapest_sampled", choice_json(&advice->cheapest_sampled));
        json_put(object, "choice", choice_json(advice_choice(advice)));
        json_put(object, "text", json_text(advice->text));
        if (advice->peak)
            json_put(object, "peak", json_text(advice->peak->name));
        if (advice->map_count > 1)
            json_put(object, "worst_maps", worst_rows_json(advice));
        json_array_append_new(list, object);
    }
    return list;
}

static bool check_run(const struct results *results, size_t run, const char *list, size_t item,
                      struct error *error)
{
    return run < results->runs.count ||
           fail(error, "item %zu of \"%s\": \"run\" must be the place of one of the %zu runs",
                item + 1, list, results->runs.count);
}

static bool check_runs(void *owner, struct error *error)
{
    const struct results *results = owner;
    bool sound = true;
    for (size_t k = 0; sound && k < results->rows.count; k++)
        sound = check_run(results, results->rows.items[k].run, "results", k, error);
    for (size_t k = 0; sound && k < results->stress.count; k++)
        sound = check_run(results, results->stress.items[k].run, "stress", k, error);
    return sound;
}

static const struct member results_members[] = {
    {LIST(results, "runs", runs), .record = &run_record, .required = true},
    {.key = "recommendations", .write = write_advice},
    {LIST(results, "failures", failures), .required = true},
    {LIST(results, "warnings", warnings)},
    {LIST(results, "results", rows), .record = &result_record, .required = true},
    {LIST(results, "processes", processes), .record = &process_record},
    {LIST(results, "stress", stress), .record = &stress_series_record},
};
const struct record results_record = {MEMBERS(results_members), .finish = check_runs};

void results_add(struct results *results, const struct result *result, size_t number)
{
    struct result row = *result;
    row.run = results->runs.count - 1;
    const struct run *run = &results->runs.items[row.run];
    row.place = number * run->shards + run->shard - 1;
    APPEND(&results->rows, row);
}

json_t *results_to_json(const struct results *results)
{
    return record_write(&results_record, results, json_document(RESULTS_FORMAT, RESULTS_VERSION));
}

void results_print(const struct results *results, FILE *file)
{
    record_print(&results_record, results, json_document(RESULTS_FORMAT, RESULTS_VERSION), file);
}

static bool read_document(struct results *results, json_t *document, struct error *error)
{
    if (is_comparison(document))
        return fail(error, "this is a comparison, which `hitmask report` shows only on its own; "
                           "`compare --save` stores results");
    if (json_object_get(document, "format"))
        return json_check_format(document, RESULTS_FORMAT, RESULTS_VERSION, error) &&
               record_read(&results_record, document, results, error);
    if (json_object_get(json_array_get(json_object_get(document, "results"), 0), "command"))
        return record_read(&hyperfine_record, document, results, error);
    if (json_object_get(document, "benchmarks"))
        return fail(error, "this is Google Benchmark's JSON; use --json on sweep or agents");
    return fail(error, "neither a hitmask result file nor a hyperfine export");
}

static void merge(struct results *results, struct results *part, const char *name)
{
    FOR_EACH (series, &part->stress) {
        series->run += results->runs.count;
        APPEND(&results->stress, *series);
    }
    FOR_EACH (row, &part->rows) {
        row->run += results->runs.count;
        APPEND(&results->rows, *row);
    }
    FOR_EACH (run, &part->runs)
        APPEND(&results->runs, *run);
    FOR_EACH (failure, &part->failures)
        texts_add_new(&results->failures, *failure);
    FOR_EACH (message, &part->warnings)
        texts_add_new(&results->warnings, *message);
    FOR_EACH (process, &part->processes) {
        process->source = process->source ? process->source : intern(name);
        APPEND(&results->processes, *process);
    }
}

bool results_from_json(struct results *results, json_t *document, const char *name,
                       struct error *error)
{
    struct results part = {0};
    if (!read_document(&part, document, error))
        return fail_in(error, "%s", name);
    migrate_results(&part);
    merge(results, &part, name);
    return true;
}
