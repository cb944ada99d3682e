#include "results/results.h"

#include "results/store.h"

void results_free(struct results *results)
{
    record_free(&results_record, results);
}

void results_take_warnings(struct results *results)
{
    for (size_t k = 0; warning_given(k); k++)
        APPEND(&results->warnings, intern(warning_given(k)));
}

void results_add(struct results *results, const struct result *result, size_t number)
{
    struct result row = *result;
    row.run = results->runs.count - 1;
    const struct run *run = &results->runs.items[row.run];
    row.place = number * run->shards + run->shard - 1;
    APPEND(&results->rows, row);
}
