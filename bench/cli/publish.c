#include "cli/publish.h"

#include <unistd.h>

#include "model/input_cache.h"
#include "results/advice.h"
#include "results/store.h"
#include "run/illustrate.h"
#include "support/interrupt.h"
#include "support/output.h"
#include "views/formats.h"
#include "views/summary.h"

/* Those from AS_JUNIT on are for comparisons only. */
enum file_format {
    AS_JSON,
    AS_CSV,
    AS_MARKDOWN,
    AS_HTML,
    AS_JUNIT,
    AS_BENCHER,
    AS_GITHUB,
    AS_BASELINE,
    FORMAT_COUNT
};

static struct {
    const char *paths[FORMAT_COUNT];
    bool all;
} own;

#define FILE_OPTION(format, key, phrase) \
    [format] = {OPTION(key, FIELD_PATH, own, paths[format], "FILE", phrase)}

static const struct field fields[FORMAT_COUNT] = {
    FILE_OPTION(AS_JSON, "json", "write the results as JSON"),
    FILE_OPTION(AS_CSV, "csv", "write the rows as one flat table, in your units"),
    FILE_OPTION(AS_MARKDOWN, "markdown", "write the tables as Markdown"),
    FILE_OPTION(AS_HTML, "html", "write one self-contained page with charts"),
    FILE_OPTION(AS_JUNIT, "junit", "write JUnit XML"),
    FILE_OPTION(AS_BENCHER, "bencher", "write Bencher Metric Format, for its adapter json_v0"),
    FILE_OPTION(AS_GITHUB, "github-benchmark", "write JSON for github-action-benchmark"),
    FILE_OPTION(AS_BASELINE, "save",
                "store head's results as a baseline; with no base, do only that"),
};

const struct option_group publish_options = {fields, AS_JUNIT, &own};
const struct option_group publish_gate_options = {fields, FORMAT_COUNT, &own};

static const struct field terminal_fields[] = {
    {OPTION("all", FIELD_FLAG, own, all, NULL,
            "on a terminal, show every row and detail, as a pipe gets them")},
};

const struct option_group terminal_options = {terminal_fields, COUNT_OF(terminal_fields), &own};

/* Only its reader knows which other files a map links to, and the maps may be read in other
 * processes, or too late to save a long run. So each that is a file is read here too. */
static void spare_inputs(const struct cases *cases)
{
    struct case_groups maps = cases_group(cases, PART_MAP);
    FOR_EACH (group, &maps) {
        const struct bench_case *work = &cases->items[group->items[0]];
        SCOPED(input_cache_clear) struct input_cache cache = {0};
        const struct map *map;
        if (output_would_replace(work->map))
            input_cache_map(&cache, work, &map, &(struct error){""});
    }
    FOR_EACH (work, cases) {
        output_spare(work->input);
        output_spare(work->sprite);
        output_spare(work->platforms);
        output_spare(work->plugin);
    }
}

bool publish_check(const struct cases *cases, struct error *error)
{
    bool replaces = false;
    for (size_t k = 0; k < FORMAT_COUNT; k++)
        replaces |= output_would_replace(own.paths[k]);
    if (cases && replaces)
        spare_inputs(cases);
    for (size_t k = 0; k < FORMAT_COUNT; k++)
        if (!output_claim(fields[k].name, own.paths[k], error))
            return false;
    return true;
}

const char *publish_baseline_path(void)
{
    return own.paths[AS_BASELINE];
}

size_t publish_file_count(void)
{
    size_t count = 0;
    for (size_t k = 0; k < FORMAT_COUNT; k++)
        count += own.paths[k] != NULL;
    return count;
}

/* Partial results replace no file, which may hold complete ones. */
static const char *path_to_write(enum file_format format)
{
    const char *path = own.paths[format];
    if (!interrupted() || !output_would_replace(path))
        return path;
    const char *beside = output_beside(path);
    warning("%s is left as it was, since the run was interrupted; the partial results go to %s",
            path, beside);
    return beside;
}

static void write_comparison(FILE *file, enum file_format format,
                             const struct comparison *comparison)
{
    static json_t *(*const documents[FORMAT_COUNT])(const struct comparison *) = {
        [AS_JSON] = comparison_to_json,
        [AS_BENCHER] = bencher_json,
        [AS_GITHUB] = github_benchmark_json,
        [AS_BASELINE] = baseline_to_json,
    };
    if (documents[format])
        json_print(documents[format](comparison), file);
    else if (format == AS_HTML)
        write_comparison_page(file, comparison);
    else if (format == AS_CSV)
        write_comparison_csv(file, comparison);
    else if (format == AS_JUNIT)
        write_junit(file, comparison);
    else
        view_comparison(&(struct view){.file = file, .style = VIEW_MARKDOWN}, comparison);
}

/* Either `results` or `comparison` is NULL. */
static bool write_file(const struct results *results, const struct comparison *comparison,
                       enum file_format format, struct error *error)
{
    struct illustrations illustrations = {0};
    struct output output;
    /* This comes first, so that the page cannot replace a map that it reads. */
    if (results && format == AS_HTML)
        illustrations = illustrate_results(results);
    if (!output_open(&output, path_to_write(format), error))
        return false;
    if (comparison)
        write_comparison(output.file, format, comparison);
    else if (format == AS_JSON)
        results_print(results, output.file);
    else if (format == AS_HTML)
        write_results_page(output.file, results, &illustrations);
    else if (format == AS_CSV)
        write_results_csv(output.file, results);
    else
        view_results(&(struct view){.file = output.file, .style = VIEW_MARKDOWN}, results);
    return output_close(&output, error);
}

static bool write_files(const struct results *results, const struct comparison *comparison)
{
    bool written = true;
    for (enum file_format format = AS_JSON; format < FORMAT_COUNT; format++) {
        struct error cause;
        size_t mark = scratch_mark();
        if (own.paths[format] && !write_file(results, comparison, format, &cause)) {
            error_print(&cause);
            written = false;
        }
        scratch_release(mark);
    }
    return written;
}

static enum exit_status judge_budgets(const struct results *results, struct error *error)
{
    struct advices advices = results_advise(results);
    enum exit_status status = EXIT_DONE;
    FOR_EACH (row, &results->rows)
        if (result_fault(row))
            return fail_with(EXIT_CHECK_FAILED, error, "%s: %s", row->name, result_fault(row));
    FOR_EACH (advice, &advices)
        if (advice->budget_given && !advice->met)
            status = fail_with(EXIT_CHECK_FAILED, error, "no setting is within the budget for %s",
                               advice->subject);
    return status;
}

enum exit_status publish(struct results *results, struct error *error)
{
    results_rank(results);
    bool written = write_files(results, NULL);
    if (!output_stdout_is_claimed())
        (isatty(STDOUT_FILENO) && !own.all ? view_results_briefly
                                           : view_results)(&(struct view){.file = stdout}, results);
    if (!written || results->failures.count)
        return EXIT_BAD_INPUT;
    if (!results_are_interrupted(results))
        return judge_budgets(results, error);
    return fail_with(EXIT_INCONCLUSIVE, error, "interrupted; the results are partial");
}

enum exit_status publish_comparison(const struct comparison *comparison)
{
    static const enum exit_status statuses[] = {[OUTCOME_PASSED] = EXIT_DONE,
                                                [OUTCOME_INCONCLUSIVE] = EXIT_INCONCLUSIVE,
                                                [OUTCOME_FAILED] = EXIT_CHECK_FAILED};
    bool written = write_files(NULL, comparison);
    if (!output_stdout_is_claimed())
        view_comparison(&(struct view){.file = stdout}, comparison);
    return written ? statuses[comparison_outcome(comparison)] : EXIT_BAD_INPUT;
}

enum exit_status publish_baseline(const struct comparison *comparison, struct error *error)
{
    if (!write_file(NULL, comparison, AS_BASELINE, error))
        return EXIT_BAD_INPUT;
    FOR_EACH (finding, &comparison->findings)
        if (finding->verdict == VERDICT_OVER_BUDGET)
            return fail_with(EXIT_CHECK_FAILED, error, "%s is over its budget: %s", finding->name,
                             finding->detail);
    return comparison->interrupted ? fail_with(EXIT_INCONCLUSIVE, error, "interrupted") : EXIT_DONE;
}
