#include "run/measure/timer.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <string>
#include <type_traits>
#include <vector>

extern "C" {
#include "run/measure/timer_flags.h"
}

namespace
{

using Run = benchmark::BenchmarkReporter::Run;

// Version 1.8 renamed `error_occurred` to `skipped`, and began to want a unit on the least time.
template <class, class = void> struct wants_time_unit : std::false_type {
};
template <class T> struct wants_time_unit<T, std::void_t<decltype(T::skipped)>> : std::true_type {
};

// Google Benchmark exits with 0 after a failure, so the outcome is kept here.
struct Outcome {
    struct error *error;
    bool failed = false;
};

void report_facts(benchmark::State &state, const timer_facts &facts)
{
    using benchmark::Counter;
    // Every benchmark has the same counters, or CSV output aborts. None is 0, or its coefficient of
    // variation is a NaN, which is not JSON.
    state.counters["per_item"] =
        Counter(facts.items, Counter::Flags(Counter::kIsIterationInvariantRate | Counter::kInvert));
    state.counters["prepare_ms"] = std::max(facts.prepare_seconds * 1e3, 1e-6);
    state.counters["items_per_second"] = Counter(facts.items, Counter::kIsIterationInvariantRate);
    state.SetLabel(facts.label);
}

void run_benchmark(benchmark::State &state, const timed *work, Outcome *outcome)
{
    timer_facts facts = {1, 0, ""};
    struct error error = {};
    bool sound = !work->begin || work->begin(work->context, &facts, &error);
    while (sound && state.KeepRunningBatch(state.max_iterations))
        sound = work->run(work->context, static_cast<uint64_t>(state.max_iterations), &error);
    if (work->end)
        work->end(work->context);
    report_facts(state, facts);
    if (sound)
        return;
    state.SkipWithError(error.message);
    if (!outcome->failed)
        *outcome->error = error;
    outcome->failed = true;
}

auto *add_benchmark(const timed *work, Outcome *outcome)
{
    return benchmark::RegisterBenchmark(work->name, run_benchmark, work, outcome)->UseRealTime();
}

struct Stopwatch : benchmark::BenchmarkReporter {
    double seconds = 0;

    bool ReportContext(const Context &) override
    {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override
    {
        for (const Run &run : runs)
            seconds = run.real_accumulated_time;
    }
};

bool take_flags(const char *const *flags, size_t count, struct error *error)
{
    // Google Benchmark keeps a pointer to the first word.
    static std::vector<std::string> words;
    const bool units = wants_time_unit<Run>::value;
    words = {"hitmask bench", timer_flag("--benchmark_min_time=0.1", units, error)};
    for (size_t k = 0; k < count; k++) {
        const char *flag = timer_flag(flags[k], units, error);
        if (!flag)
            return false;
        words.emplace_back(flag);
    }
    std::vector<char *> arguments(words.size());
    std::transform(words.begin(), words.end(), arguments.begin(),
                   [](std::string &word) { return word.data(); });
    int left = static_cast<int>(arguments.size());
    benchmark::Initialize(&left, arguments.data());
    return left == 1 || fail(error, "Google Benchmark does not take %s", arguments[1]);
}

} // namespace

bool timer_once(const timed *timed, uint64_t calls, double *seconds, struct error *error)
{
    Outcome outcome = {error};
    Stopwatch stopwatch;
    add_benchmark(timed, &outcome)
        ->Iterations(static_cast<benchmark::IterationCount>(calls))
        ->Repetitions(1);
    benchmark::RunSpecifiedBenchmarks(&stopwatch, ".");
    benchmark::ClearRegisteredBenchmarks();
    *seconds = stopwatch.seconds;
    return !outcome.failed && (*seconds > 0 || fail(error, "%s was not timed", timed->name));
}

bool timer_main(const timed *benchmarks, size_t count, const char *const *flags, size_t flag_count,
                const char *const *context, struct error *error)
{
    if (!take_flags(flags, flag_count, error))
        return false;
    Outcome outcome = {error};
    for (; *context; context += 2)
        benchmark::AddCustomContext(context[0], context[1]);
    for (size_t k = 0; k < count; k++)
        add_benchmark(&benchmarks[k], &outcome);
    size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::ClearRegisteredBenchmarks();
    benchmark::Shutdown();
    return !outcome.failed && (matched || fail(error, "--benchmark_filter matches no benchmark"));
}
