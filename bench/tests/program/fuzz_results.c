/* Any result file or comparison that is accepted must go through every view, and read back once
 * written. */
#include <stdlib.h>

#include "results/store.h"
#include "views/formats.h"
#include "views/summary.h"

static FILE *nowhere;

static void check_comparison(const struct comparison *comparison)
{
    view_comparison(&(struct view){.file = nowhere, .style = VIEW_TERMINAL}, comparison);
    write_comparison_page(nowhere, comparison);

    struct error error;
    struct comparison again = {0};
    json_t *written = comparison_to_json(comparison);
    if (!comparison_from_json(&again, written, "written", &error))
        abort();
    json_t *rewritten = comparison_to_json(&again);
    if (!json_equal(written, rewritten))
        abort();
    json_decref(rewritten);
    json_decref(written);
}

static void check_results(struct results *results)
{
    results_rank(results);
    view_results(&(struct view){.file = nowhere, .style = VIEW_TERMINAL}, results);
    view_results(&(struct view){.file = nowhere, .style = VIEW_MARKDOWN}, results);

    struct error error;
    struct results again = {0};
    json_t *written = results_to_json(results);
    if (!results_from_json(&again, written, "written", &error) ||
        again.rows.count != results->rows.count)
        abort();
    json_decref(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct results results = {0};
    struct comparison comparison = {0};
    if (!nowhere)
        nowhere = or_exit(fopen("/dev/null", "w"));
    json_t *document = json_read_bytes((const char *)data, size, "results", &error);
    if (document && results_from_json(&results, document, "results", &error))
        check_results(&results);
    if (document && comparison_from_json(&comparison, document, "comparison", &error))
        check_comparison(&comparison);
    json_decref(document);
    scratch_release(0);
    return 0;
}
