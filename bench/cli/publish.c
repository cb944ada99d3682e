#include "cli/publish.h"

#include <stdlib.h>
#include <string.h>

#include "results/advice.h"
#include "results/store.h"
#include "support/output.h"
#include "views/page/report.h"
#include "views/summary.h"

static struct {
    const char *json, *markdown, *html;
} files;

static const struct field fields[] = {
    {OPTION("json", FIELD_PATH, files, json, "FILE", "write the results as JSON")},
    {OPTION("markdown", FIELD_PATH, files, markdown, "FILE", "write the tables as Markdown")},
    {OPTION("html", FIELD_PATH, files, html, "FILE", "write one self-contained page with charts")},
};

const struct option_group publish_options = {fields, COUNT_OF(fields), &files};

static bool write_json(const struct results *results, const char *path, struct error *error)
{
    return json_write_file(results_to_json(results), path, error);
}

static bool write_markdown(const struct results *results, const char *path, struct error *error)
{
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    view_results(&(struct view){.file = output.file, .style = VIEW_MARKDOWN}, results);
    return output_close(&output, error);
}

/* In the order of the fields. */
static bool (*const writers[COUNT_OF(fields)])(const struct results *, const char *,
                                               struct error *) = {write_json, write_markdown,
                                                                  report_write_html};

static const char *path_of(size_t format)
{
    return field_text(&fields[format], &files);
}

bool publish_check(struct error *error)
{
    for (size_t k = 0; k < COUNT_OF(fields); k++) {
        for (size_t other = 0; path_of(k) && other < k; other++)
            if (path_of(other) == path_of(k))
                return fail(error, "--%s and --%s both name %s", fields[other].name, fields[k].name,
                            path_of(k));
        if (path_of(k) && !output_check(path_of(k), error))
            return false;
    }
    return true;
}

static enum exit_status judge(const struct results *results, struct error *error)
{
    struct advices advices = results_advise(results);
    enum exit_status status = EXIT_DONE;
    for (size_t k = 0; k < advices.count; k++) {
        if (advices.items[k].budget_given && !advices.items[k].met) {
            error_set(error, "no setting is within the budget for %s", advices.items[k].subject);
            status = EXIT_CHECK_FAILED;
        }
    }
    free(advices.items);
    return status;
}

enum exit_status publish(struct results *results, struct error *error)
{
    bool written = true, to_terminal = true;
    results_rank(results);
    for (size_t k = 0; k < COUNT_OF(fields); k++) {
        struct error cause;
        to_terminal &= path_of(k) != intern("-");
        if (path_of(k) && !writers[k](results, path_of(k), &cause)) {
            error_print(&cause);
            written = false;
        }
    }
    if (to_terminal)
        view_results(&(struct view){.file = stdout}, results);
    return written && !results->failures.count ? judge(results, error) : EXIT_BAD_INPUT;
}
