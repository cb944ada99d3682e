#include "cli/measuring.h"

#include "run/measure/measure.h"
#include "support/interrupt.h"
#include "support/isolate.h"

static struct {
    struct timing_rules timing;
    double timeout;
} own = {{.repetitions = 7, .repetition_ms = NAN, .time_cap = 5}, .timeout = 20};

static const struct field fields[] = {
    {OPTION("repetitions", FIELD_INTEGER, own, timing.repetitions, "N",
            "how many times each case is timed; 0 only scores the answers"),
     .most = 10000},
    {OPTION("repetition-ms", FIELD_REAL, own, timing.repetition_ms, "MS",
            "how long a repetition lasts, or one batch if that is longer; unless given, from 8 for "
            "a few cases to 1 for many"),
     .least = 0.01, .most = 60000},
    {OPTION("time-cap", FIELD_REAL, own, timing.time_cap, "SECONDS",
            "about how long one case may take; a slower one is measured on fewer rows"),
     .least = 0.01, .most = 86400},
    {OPTION("timeout", FIELD_REAL, own, timeout, "SECONDS",
            "how long a plug-in may take over one step before it counts as hung; at least twice "
            "the time cap"),
     .least = 0.01, .most = 86400},
};

static const struct field cache_fields[] = {
    {OPTION("cache", FIELD_CHOICE, own, timing.caches, NULL,
            "time with the tables in the caches, or after other work as in a frame; auto times all "
            "rows warm, and the advised ones cold too"),
     .choices = CHOICES("auto", "warm", "cold", "warm,cold")},
};

const struct option_group timing_options = {fields, COUNT_OF(fields), &own},
                          cache_options = {cache_fields, COUNT_OF(cache_fields), &own};

enum exit_status measure_selection(const struct invocation *invocation,
                                   const struct selection *selection, struct error *error)
{
    struct results results = {0};
    struct run run = run_here(invocation->command_line);
    run.plan = selection->plan;
    run.shard = selection->shard;
    run.shards = selection->shards;
    APPEND(&results.runs, run);
    measure_cases(&selection->cases, &own.timing, &results);
    results.runs.items[0].interrupted = interrupted();
    FOR_EACH (message, warnings_given())
        APPEND(&results.warnings, intern(*message));
    /* Where nothing could be measured, an older file is worth more. A shard's file is still
     * written, since it carries the failures to the report. */
    if (results.rows.count || selection->shards > 1)
        return publish(&results, error);
    return interrupted()
               ? fail_with(EXIT_INCONCLUSIVE, error, "interrupted before anything was measured")
               : EXIT_BAD_INPUT;
}

enum exit_status measure_and_publish(const struct invocation *invocation, struct texts kind_names,
                                     struct error *error)
{
    struct selection_rules rules = {
        .kinds = kind_names, .references = true, .plugins_beside = true};
    SCOPED(selection_free) struct selection selection = {0};
    interrupt_catch();
    /* A plug-in that is only as slow as the cap allows has not hung. */
    isolation_begin(fmax(own.timeout, 2 * own.timing.time_cap));
    bool ready = publish_check(NULL, error) && select_cases(invocation, rules, &selection, error) &&
                 publish_check(&selection.cases, error);
    return ready ? measure_selection(invocation, &selection, error) : EXIT_BAD_INPUT;
}
