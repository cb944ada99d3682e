/* Any suite that is accepted must give cases that keep their names through their JSON form. */
#include <stdlib.h>

#include "model/suite.h"

static void check_case(const struct bench_case *work)
{
    struct error error;
    struct bench_case again;
    json_t *form = case_json(work);
    if (!case_from_json(form, &again, &error) || case_name(&again) != case_name(work))
        abort();
    json_decref(form);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct cases cases = {0};
    json_t *document = json_read_bytes((const char *)data, size, "suite", &error);
    struct suite suite;
    bool accepted = document && suite_from_json(document, "folder/", &suite, &error);
    for (size_t k = 0; accepted && k < suite.count; k++)
        if (!cases_add_grid(&cases, NULL, &suite.items[k], &error))
            abort();
    for (size_t k = 0; k < cases.count && k < 32; k++)
        check_case(&cases.items[k]);
    cases_free(&cases);
    scratch_release(0);
    json_decref(document);
    return 0;
}
