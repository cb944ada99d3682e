#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "results/store.h"
#include "results/store_members.h"

static bool read_figures(const json_t *object, const struct member *members, size_t count,
                         void *owner, struct error *error)
{
    for (size_t k = 0; k < count; k++) {
        const json_t *value = json_object_get(object, members[k].key);
        double figure = json_get_figure(object, members[k].key);
        if (value && !json_is_null(value) && !(figure >= 0))
            return fail(error, "\"%s\" must be a number, 0 or more", members[k].key);
        *(double *)((char *)owner + members[k].offset) = figure;
    }
    return true;
}

static bool read_whole(const json_t *object, const char *key, double least, double most,
                       size_t *whole, struct error *error)
{
    double figure = json_get_figure(object, key);
    if (!(figure >= least && figure <= most) || figure != floor(figure))
        return fail(error, "\"%s\" must be a whole number from %.0f to %.0f", key, least, most);
    *whole = (size_t)figure;
    return true;
}

static bool read_text(const json_t *object, const char *key, const char **text, struct error *error)
{
    return (*text = json_get_text(object, key)) || fail(error, "\"%s\" must be a text", key);
}

static bool read_run(struct results *results, json_t *object, struct error *error)
{
    struct run run = {.cores = json_get_figure(object, "cores")};
    size_t shard, shards;
    for (size_t k = 0; k < COUNT_OF(run_texts); k++)
        if (!read_text(object, run_texts[k].key,
                       (const char **)((char *)&run + run_texts[k].offset), error))
            return false;
    if (!read_whole(object, "shards", 1, MAX_SHARDS, &shards, error) ||
        !read_whole(object, "shard", 1, (double)shards, &shard, error))
        return false;
    run.shard = (int)shard;
    run.shards = (int)shards;
    APPEND(&results->runs, run);
    return true;
}

static bool read_checksum(const json_t *object, uint64_t *checksum, struct error *error)
{
    const char *text = json_get_text(object, "checksum");
    if (!text || strlen(text) != 16 || strspn(text, "0123456789abcdef") != 16)
        return fail(error, "\"checksum\" must be 16 hexadecimal digits");
    *checksum = strtoull(text, NULL, 16);
    return true;
}

static bool read_worst(const json_t *object, struct result *row, struct error *error)
{
    const struct kind *kind = case_kind(&row->work);
    struct worst *worst = &row->score.worst;
    if (!object)
        return true;
    *worst = (struct worst){.found = true,
                            .row = json_get_figure(object, "row"),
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

static bool read_repetitions(const json_t *times, struct figures *repetitions, struct error *error)
{
    if (!json_is_array(times))
        return fail(error, "\"repetitions\" must be a list");
    for (size_t k = 0; k < json_array_size(times); k++)
        if (!(json_number_value(json_array_get(times, k)) > 0))
            return fail(error, "\"repetitions\" must hold numbers above 0");
    for (size_t k = 0; k < json_array_size(times); k++)
        APPEND(repetitions, json_number_value(json_array_get(times, k)));
    return true;
}

static bool read_row(struct results *results, json_t *object, struct error *error)
{
    struct bench_case work;
    if (!case_from_json(json_object_get(object, "settings"), &work, error))
        return false;
    struct result row = result_start(&work);
    row.map_crc32 = json_get_text(object, "map_crc32");
    row.instructions_backend = json_get_text(object, "instructions_backend");
    if (!read_text(object, "backend", &row.backend, error) ||
        !read_whole(object, "run", 0, (double)results->runs.count - 1, &row.run, error) ||
        !read_whole(object, "place", 0, INT32_MAX, &row.place, error) ||
        !read_figures(object, row_figures, COUNT_OF(row_figures), &row, error) ||
        !read_checksum(object, &row.checksum, error) ||
        !read_worst(json_object_get(object, "worst"), &row, error) ||
        !read_repetitions(json_object_get(object, "repetitions"), &row.repetitions, error))
        return false;
    APPEND(&results->rows, row);
    return true;
}

static bool read_failure(struct results *results, json_t *text, struct error *error)
{
    if (!json_is_string(text))
        return fail(error, "must be a text");
    APPEND(&results->failures, intern(json_string_value(text)));
    return true;
}

/* Ours, or hyperfine's own, which lists "times" and "exit_codes". */
static bool read_process(struct results *results, json_t *object, struct error *error)
{
    struct process_time process = {.source = json_get_text(object, "source"),
                                   .failed = json_is_true(json_object_get(object, "failed"))};
    if (!read_text(object, "command", &process.command, error) ||
        !read_figures(object, process_figures, COUNT_OF(process_figures), &process, error))
        return false;
    if (isnan(process.mean))
        return fail(error, "\"mean\" must be a number");
    const json_t *times = json_object_get(object, "times");
    const json_t *codes = json_object_get(object, "exit_codes");
    if (json_is_array(times))
        process.runs = (double)json_array_size(times);
    for (size_t k = 0; k < json_array_size(codes); k++) {
        const json_t *code = json_array_get(codes, k);
        process.failed |= !json_is_integer(code) || json_integer_value(code) != 0;
    }
    APPEND(&results->processes, process);
    return true;
}

static bool read_list(struct results *results, json_t *document, const char *key,
                      bool (*read)(struct results *, json_t *, struct error *), struct error *error)
{
    json_t *list = json_object_get(document, key);
    if (!json_is_array(list))
        return fail(error, "\"%s\" must be a list", key);
    for (size_t k = 0; k < json_array_size(list); k++)
        if (!read(results, json_array_get(list, k), error))
            return fail_in(error, "item %zu of \"%s\"", k + 1, key);
    return true;
}

static bool read_document(struct results *results, json_t *document, struct error *error)
{
    const json_t *first = json_array_get(json_object_get(document, "results"), 0);
    if (!json_object_get(document, "format")) {
        if (json_object_get(first, "command"))
            return read_list(results, document, "results", read_process, error);
        return fail(error, "%s",
                    json_object_get(document, "benchmarks")
                        ? "this is Google Benchmark's JSON; use --json on sweep or agents"
                        : "neither a hitmask result file nor a hyperfine export");
    }
    return json_check_format(document, RESULTS_FORMAT, RESULTS_VERSION, error) &&
           read_list(results, document, "runs", read_run, error) &&
           read_list(results, document, "results", read_row, error) &&
           stress_results_get(&results->stress, document, results->runs.count, error) &&
           read_list(results, document, "failures", read_failure, error) &&
           (!json_object_get(document, "processes") ||
            read_list(results, document, "processes", read_process, error));
}

/* Empties `part` into `results`. */
static void merge(struct results *results, struct results *part, const char *name)
{
    stress_results_merge(&results->stress, &part->stress, results->runs.count);
    for (size_t k = 0; k < part->rows.count; k++) {
        part->rows.items[k].run += results->runs.count;
        APPEND(&results->rows, part->rows.items[k]);
    }
    part->rows.count = 0;
    for (size_t k = 0; k < part->runs.count; k++)
        APPEND(&results->runs, part->runs.items[k]);
    for (size_t k = 0; k < part->failures.count; k++)
        texts_add_new(&results->failures, part->failures.items[k]);
    for (size_t k = 0; k < part->processes.count; k++) {
        if (!part->processes.items[k].source)
            part->processes.items[k].source = intern(name);
        APPEND(&results->processes, part->processes.items[k]);
    }
}

bool results_from_json(struct results *results, json_t *document, const char *name,
                       struct error *error)
{
    struct results part = {0};
    bool read = read_document(&part, document, error);
    if (read)
        merge(results, &part, name);
    results_free(&part);
    return read || fail_in(error, "%s", name);
}

bool results_read(struct results *results, const char *path, struct error *error)
{
    json_t *document = json_read_file(path, error);
    const char *name = strcmp(path, "-") != 0 ? path : "standard input";
    bool read = document && results_from_json(results, document, name, error);
    json_decref(document);
    return read;
}
