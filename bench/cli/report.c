#include "cli/publish.h"
#include "results/rank.h"
#include "results/store.h"
#include "support/output.h"
#include "support/words.h"

static enum exit_status report_comparison(json_t *document, const char *name, struct error *error)
{
    struct comparison comparison = {0};
    return comparison_from_json(&comparison, document, name, error)
               ? publish_comparison(&comparison)
               : EXIT_BAD_INPUT;
}

static enum exit_status report_results(struct results *results, struct error *error)
{
    enum exit_status status = publish(results, error);
    struct texts missing = results_missing_shards(results);
    FOR_EACH (sentence, &missing)
        warning("%s", *sentence);
    if (status == EXIT_DONE && missing.count)
        status = EXIT_INCONCLUSIVE;
    if (status == EXIT_BAD_INPUT && results->runs.count && results->failures.count)
        error_set(error, "some cases were not measured, as the report says");
    return status;
}

/* A file that cannot be read is reported, and the others are still used. */
static enum exit_status report(const struct invocation *invocation, struct error *error)
{
    const struct texts *paths = &invocation->arguments;
    struct results results = {0};
    bool any_read = false;
    FOR_EACH (path, paths)
        output_spare(*path);
    if (!publish_check(NULL, error))
        return EXIT_BAD_INPUT;
    FOR_EACH (path, paths) {
        struct error cause;
        const char *name = input_name(*path);
        json_auto_t *document = json_read_file(*path, &cause);
        if (paths->count == 1 && is_comparison(document))
            return report_comparison(document, name, error);
        if (document && results_from_json(&results, document, name, &cause)) {
            any_read = true;
        } else {
            error_print(&cause);
            APPEND(&results.failures, intern(cause.message));
        }
    }
    return any_read ? report_results(&results, error) : EXIT_BAD_INPUT;
}

const struct command report_command = {
    .name = "report",
    .arguments = "FILE...",
    .least_arguments = 1,
    .most_arguments = SIZE_MAX,
    .summary = "result files, the shards of one job, or a comparison, as one report",
    .description =
        "Reads what --json wrote, and what hyperfine's --export-json wrote. Shards are merged, and "
        "the status is 3 if one is missing. Times from different CPUs are never ranked together.\n"
        "A comparison, from `compare --json`, is given on its own, and the status is the gate's.",
    .examples = "hitmask report results.json --html report.html\n"
                "hitmask report results.json --markdown -\n"
                "hitmask report comparison.json --html gate.html\n"
                "hitmask report shard-*.json --json merged.json",
    .groups = {&publish_options, &terminal_options},
    .run = report,
};
