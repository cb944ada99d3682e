#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/selection.h"
#include "results/results.h"
#include "run/measure/examine.h"
#include "run/measure/timer.h"
#include "support/clock.h"
#include "support/output.h"
#include "support/words.h"

#define WARM_UP_SECONDS 0.002
#define OUT_FLAG "--benchmark_out="

struct benchmark {
    const struct bench_case *work;
    struct input_cache *cache;
    struct trial trial;
    const char *failure; /* or NULL */
    bool examined;
    bool slow; /* one call outlasts a warm-up, and needs none */
};

static const char *label_of(const struct result *row)
{
    const char *label = textf("checksum=%016" PRIx64 " bytes=%.0f", row->checksum, row->bytes);
    FOR_EACH_METRIC (metric, case_workload(&row->work)) {
        double value = metric_value(metric, row);
        if (metric->gate == NOT_GATED || !metric->title || isnan(value))
            continue;
        label = metric->of ? textf("%s %s=%.0f/%.0f", label, metric->name, value,
                                   metric_value(metric->of, row))
                           : textf("%s %s=%.3g", label, metric->name, value);
    }
    return label;
}

static bool run_calls(void *context, uint64_t calls)
{
    struct benchmark *benchmark = context;
    struct error error;
    if (!trial_run(&benchmark->trial, calls, &error))
        benchmark->failure = intern(error.message);
    return !benchmark->failure;
}

static bool begin(void *context, struct timer_facts *facts)
{
    struct benchmark *benchmark = context;
    struct trial *trial = &benchmark->trial;
    struct error error;
    benchmark->examined = benchmark->examined
                              ? trial_resume(trial, &error)
                              : trial_examine(trial, benchmark->work, benchmark->cache, &error);
    if (!benchmark->examined) {
        benchmark->failure = intern(error.message);
        trial_close(trial);
        return false;
    }
    *facts =
        (struct timer_facts){trial->items, trial->result.prepare_seconds, label_of(&trial->result)};
    double until = clock_seconds() + WARM_UP_SECONDS;
    for (uint64_t calls = 1; !benchmark->slow && clock_seconds() < until; calls *= 2) {
        if (!run_calls(benchmark, calls))
            return false;
        benchmark->slow = calls == 1 && clock_seconds() > until + 4 * WARM_UP_SECONDS;
    }
    return true;
}

static const char *end(void *context)
{
    struct benchmark *benchmark = context;
    trial_pause(&benchmark->trial);
    return benchmark->failure;
}

static bool copy_out(int descriptor, const char *path, struct error *error)
{
    struct output output;
    char block[1 << 16];
    if (!output_open(&output, path, error))
        return false;
    for (ssize_t size; (size = read(descriptor, block, sizeof block)) > 0;)
        fwrite(block, 1, (size_t)size, output.file);
    return output_close(&output, error);
}

/* Google Benchmark writes its file in place and ignores a full disk, so it gets the file `memory`.
 * *path is where that is to go. */
static bool take_flags(const struct texts *passed, int memory, const char **path,
                       struct error *error)
{
    struct texts words = {0};
    const char *flag = timer_flag("--benchmark_min_time=0.1", error);
    APPEND(&words, "hitmask bench");
    APPEND(&words, flag);
    for (size_t k = 0; k < passed->count && (flag = timer_flag(passed->items[k], error)); k++) {
        bool is_out = !strncmp(flag, OUT_FLAG, strlen(OUT_FLAG));
        *path = is_out ? flag + strlen(OUT_FLAG) : *path;
        APPEND(&words, is_out ? textf(OUT_FLAG "/dev/fd/%d", memory) : flag);
    }
    const char *unknown = flag ? timer_take_flags(words.items, (int)words.count) : NULL;
    return unknown ? fail(error, "Google Benchmark does not take %s", unknown) : flag != NULL;
}

static bool run_benchmarks(const struct timed *benchmarks, size_t count, const struct texts *passed,
                           struct error *error)
{
    struct run run = run_here("");
    const char *const context[] = {"hitmask",  run.version,  "commit", run.commit, "cpu", run.cpu,
                                   "compiler", run.compiler, "flags",  run.flags,  NULL};
    const char *path = NULL;
    int memory = memfd_create("benchmarks", 0);
    if (memory < 0)
        return fail(error, "cannot make a file in memory: %s", strerror(errno));
    bool done = take_flags(passed, memory, &path, error) &&
                output_claim("benchmark_out", path, error) &&
                (timer_run(benchmarks, count, context) ||
                 fail(error, "--benchmark_filter matches no benchmark"));
    if (path && lseek(memory, 0, SEEK_END) > 0 && lseek(memory, 0, SEEK_SET) == 0)
        done &= copy_out(memory, path, error);
    close(memory);
    return done;
}

static bool run_cases(const struct cases *cases, const struct texts *passed, struct error *error)
{
    SCOPED(input_cache_clear) struct input_cache cache = {0};
    SCOPED_BLOCK struct benchmark *benchmarks = allocate(cases->count, sizeof *benchmarks);
    SCOPED_BLOCK struct timed *timed = allocate(cases->count, sizeof *timed);
    struct texts failures = {0};
    size_t count = 0;
    for (size_t k = 0; k < cases->count; k++) {
        const struct bench_case *work = &cases->items[k];
        const struct map *map;
        struct error cause;
        benchmarks[k] = (struct benchmark){.work = work, .cache = &cache};
        if (input_cache_map(&cache, work, &map, &cause))
            timed[count++] =
                (struct timed){printable(case_name(work)), &benchmarks[k], begin, run_calls, end};
        else if (texts_add_new(&failures, intern(cause.message)))
            error_print(&cause);
    }
    bool done = (!count || run_benchmarks(timed, count, passed, error)) && !failures.count;
    for (size_t k = 0; k < cases->count; k++) {
        if (benchmarks[k].failure && !*error->message)
            done = fail(error, "%s", benchmarks[k].failure);
        trial_close(&benchmarks[k].trial);
    }
    return done;
}

static enum exit_status bench(const struct invocation *invocation, struct error *error)
{
    struct selection_rules rules = {.kinds = invocation->arguments,
                                    .default_suite = "kernels",
                                    .references = true,
                                    .names_backend = true,
                                    .plugins_beside = true};
    SCOPED(selection_free) struct selection selection;
    return exit_unless(select_cases(invocation, rules, &selection, error) &&
                       run_cases(&selection.cases, &invocation->passed, error));
}

const struct command bench_command = {
    .name = "bench",
    .arguments = "[KIND...]",
    .most_arguments = SIZE_MAX,
    .summary = "the Google Benchmark suite: every kernel, on every engine",
    .description =
        "Runs the suite `kernels` on the best backend, the scalar one and the classic loops. "
        "per_item is the time for a query, an agent's step or a build. The label has a checksum of "
        "the answers, the bytes that the engine holds, and its error.\n"
        "Google Benchmark's own flags pass through, such as --benchmark_filter=REGEX, "
        "--benchmark_list_tests, --benchmark_min_time=TIME (default 0.1s), "
        "--benchmark_repetitions=N, --benchmark_enable_random_interleaving, "
        "--benchmark_format=console|json|csv and --benchmark_out=FILE.",
    .examples = "hitmask bench circle --map rooms\n"
                "hitmask bench --benchmark_filter=march --benchmark_format=json",
    .lists = QUESTION_SETTINGS | ROW_SETTINGS | CROWD_SETTINGS | ENGINE_SETTINGS,
    .groups = {&selection_options},
    .passes = "--benchmark_",
    .run = bench,
};
