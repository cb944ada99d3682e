#include <stdlib.h>

#include "cli/publish.h"
#include "results/rank.h"
#include "results/store.h"

/* A file that cannot be read is reported, and the others are still used. */
static size_t read_files(const struct texts *paths, struct results *results)
{
    size_t read = 0;
    for (size_t k = 0; k < paths->count; k++) {
        struct error error;
        if (results_read(results, paths->items[k], &error)) {
            read++;
        } else {
            error_print(&error);
            APPEND(&results->failures, intern(error.message));
        }
    }
    return read;
}

static enum exit_status report(const struct invocation *invocation, struct error *error)
{
    struct results results = {0};
    struct texts missing = {0};
    enum exit_status status = EXIT_BAD_INPUT;
    if (publish_check(error) && read_files(&invocation->arguments, &results))
        status = publish(&results, error);
    results_missing_shards(&results, &missing);
    for (size_t k = 0; k < missing.count; k++)
        warning("%s", missing.items[k]);
    if (status == EXIT_DONE && missing.count)
        status = EXIT_INCONCLUSIVE;
    if (status == EXIT_BAD_INPUT && results.runs.count && results.failures.count)
        error_set(error, "some cases were not measured, as the report says");
    free(missing.items);
    results_free(&results);
    return status;
}

const struct command report_command = {
    .name = "report",
    .arguments = "FILE...",
    .least_arguments = 1,
    .most_arguments = SIZE_MAX,
    .summary = "result files, or the shards of one job, as one report",
    .description =
        "Reads what --json wrote, and what hyperfine's --export-json wrote. Shards are merged, and "
        "the status is 3 if one is missing. Times from different CPUs are never ranked together.",
    .examples = "hitmask report results.json --html report.html\n"
                "hitmask report results.json --markdown -\n"
                "hitmask report shard-*.json --json merged.json",
    .groups = {&publish_options},
    .run = report,
};
