#include "cli/measuring.h"

#include "run/measure/measure.h"

static struct timing_rules timing = {.repetitions = 7, .repetition_ms = 8};

static const struct field fields[] = {
    {OPTION("repetitions", FIELD_INTEGER, timing, repetitions, "N",
            "how many times each case is timed; 0 only scores the answers"),
     .most = 10000},
    {OPTION("repetition-ms", FIELD_REAL, timing, repetition_ms, "MS",
            "how long a repetition lasts, or one batch if that is longer"),
     .least = 0.01, .most = 60000},
};

const struct option_group timing_options = {fields, COUNT_OF(fields), &timing};

static enum exit_status measure(const struct invocation *invocation,
                                const struct selection *selection, struct error *error)
{
    struct results results = {0};
    struct run run = run_here(invocation->command_line);
    run.plan = selection->plan;
    run.shard = selection->shard;
    run.shards = selection->shards;
    APPEND(&results.runs, run);
    measure_cases(&selection->cases, &timing, &results);
    /* Where nothing could be measured, an older file is worth more. A shard's file is still
     * written, since it carries the failures to the report. */
    bool in_vain = !results.rows.count && selection->shards == 1;
    enum exit_status status = in_vain ? EXIT_BAD_INPUT : publish(&results, error);
    results_free(&results);
    return status;
}

enum exit_status measure_and_publish(const struct invocation *invocation, struct texts kind_names,
                                     struct error *error)
{
    struct selection_rules rules = {
        .kinds = kind_names, .references = true, .plugins_beside = true};
    struct selection selection = {0};
    bool ready = publish_check(error) && select_cases(invocation, rules, &selection, error);
    enum exit_status status = ready ? measure(invocation, &selection, error) : EXIT_BAD_INPUT;
    cases_free(&selection.cases);
    return status;
}
