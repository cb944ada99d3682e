/* Any result file that is accepted must go through every view, and read back once written. */
#include <stdlib.h>

#include "results/store.h"
#include "views/summary.h"

static void check_results(struct results *results)
{
    static FILE *nowhere;
    if (!nowhere)
        nowhere = or_exit(fopen("/dev/null", "w"));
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
    results_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct results results = {0};
    json_t *document = json_read_bytes((const char *)data, size, "results", &error);
    if (document && results_from_json(&results, document, "results", &error))
        check_results(&results);
    results_free(&results);
    json_decref(document);
    return 0;
}
