#include <inttypes.h>

#include "cli/selection.h"
#include "run/gate/probe.h"
#include "support/output.h"

static struct {
    uint64_t repeat;
    const char *trace, *perf_control;
} own = {.repeat = 1};

static const struct field own_fields[] = {
    {OPTION("repeat", FIELD_UINT64, own, repeat, "N", "how many times to answer the batch"),
     .least = 1},
    {OPTION("trace", FIELD_PATH, own, trace, "FILE",
            "write each agent's cell and goal at each tick, as CSV")},
    {OPTION("perf-control", FIELD_TEXT, own, perf_control, "CONTROL,ACK",
            "switch perf on for the repeats alone, through the fifos of its --control")},
};

static bool write_trace(struct trial *trial, struct error *error)
{
    SCOPED(output_discard) struct output output;
    return output_open(&output, own.trace, error) &&
           trial->workload->write_trace(trial, output.file, error) && output_close(&output, error);
}

/* The call that gave the checksum was the first of the repeats, and warmed the caches. */
static bool repeat(struct trial *trial, struct error *error)
{
    uint64_t calls = own.repeat - (trial->result.work.phase == PHASE_RUN);
    if (!own.perf_control)
        return hitmask_measured_loop(trial, calls, error);
    if (!run_under_perf(trial, calls, own.perf_control, error))
        return false;
    fprintf(stderr, "hitmask: perf saw %.0f items on %s\n", (double)calls * trial->items,
            trial->session.name);
    return true;
}

static bool run_case(const struct bench_case *work, struct input_cache *cache, bool named,
                     struct error *error)
{
    SCOPED(trial_close) struct trial trial;
    uint64_t checksum = 0;
    bool done = trial_open(&trial, work, cache, error) &&
                trial_checksum(&trial, &checksum, error) && repeat(&trial, error) &&
                (!own.trace || write_trace(&trial, error));
    if (done && !output_stdout_is_claimed())
        printf("%016" PRIx64 "%s%s\n", checksum, named ? "  " : "", named ? case_name(work) : "");
    return done;
}

static enum exit_status run(const struct invocation *invocation, struct error *error)
{
    SCOPED(selection_free) struct selection selection;
    SCOPED(input_cache_clear) struct input_cache cache = {0};
    const struct cases *cases = &selection.cases;
    bool done = select_cases(invocation, (struct selection_rules){.kinds = invocation->arguments},
                             &selection, error);
    if (done && own.trace && (cases->count != 1 || !case_workload(cases->items)->write_trace))
        done = fail(error, "--trace is for one case of agents");
    done = done && output_claim("trace", own.trace, error);
    for (size_t k = 0; done && k < cases->count; k++)
        done = run_case(&cases->items[k], &cache, selection.suite || cases->count > 1, error);
    return exit_unless(done);
}

const struct command run_command = {
    .name = "run",
    .arguments = "KIND",
    .most_arguments = 1,
    .summary = "fixed work and a checksum, with no timer, for hyperfine, perf and callgrind",
    .description = "Answers one batch --repeat times, and prints a checksum of the answers. It is "
                   "the same for every backend of the library, with or without the index, on any "
                   "number of threads. With --suite the kind may be left out, and each case gets a "
                   "line.",
    .examples = "hitmask run distance --method march --samples 32 --repeat 100\n"
                "hitmask run agents --policy chase --agents 10 --ticks 100 --trace trace.csv",
    .takes = QUESTION_SETTINGS | ROW_SETTINGS | CROWD_SETTINGS | ENGINE_SETTINGS | PHASE_SETTINGS,
    .defaults = "batches=1 horizon=0",
    .groups = {OPTION_GROUP(own_fields, own), &selection_options},
    .run = run,
};
