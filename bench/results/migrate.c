/* Fills in what release 1.0.0 left out of its files. No other file knows of older releases. */
#include <string.h>

#include "results/store.h"

/* NULL if the row's workload has no metric of that name. */
static double *figure_named(struct result *row, const char *name)
{
    const struct workload *workload = case_workload(&row->work);
    for (size_t k = 0; k < workload->metric_count; k++)
        if (workload->metrics[k].name && !strcmp(workload->metrics[k].name, name))
            return &row->score.figures[k];
    return NULL;
}

void migrate_results(struct results *results)
{
    FOR_EACH (row, &results->rows) {
        if (!isnan(row->score.queries))
            continue;
        /* It always scored one batch, and each query had one answer. */
        row->score.queries = row->score.answers = row->rows;
        /* It did not count wrong answers, but where it found no error there were none. */
        double *wrong = figure_named(row, "wrong"), *error_max = figure_named(row, "error_max");
        if (wrong && error_max && row->work.method == HM_METHOD_EXACT &&
            *error_max <= result_epsilon(row))
            *wrong = 0;
    }
}

/* Two programs are timed in rounds wherever they agree, and have no times otherwise. */
static bool base_seems_stored(const struct comparison *comparison)
{
    bool stored = false;
    FOR_EACH (finding, &comparison->findings) {
        if (finding->rounds)
            return false;
        stored |= finding_is_sound(finding) || !isnan(finding->rows[BASE].ns);
    }
    return stored;
}

void migrate_comparison(struct comparison *comparison, const json_t *document)
{
    FOR_EACH (finding, &comparison->findings)
        if (!finding->short_name)
            finding->short_name = finding->name;
    if (!json_object_get(document, "base_is_stored"))
        comparison->stored = base_seems_stored(comparison);
}
