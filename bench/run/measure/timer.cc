#include "run/measure/timer.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <type_traits>

namespace
{

// Version 1.8 renamed `error_occurred` to `skipped`, and began to want a unit on the least time.
template <class, class = void> struct wants_time_unit : std::false_type {
};
template <class T> struct wants_time_unit<T, std::void_t<decltype(T::skipped)>> : std::true_type {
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

void run_benchmark(benchmark::State &state, const timed *work)
{
    timer_facts facts = {1, 0, ""};
    bool sound = work->begin(work->context, &facts);
    while (sound && state.KeepRunningBatch(state.max_iterations))
        sound = work->run(work->context, static_cast<uint64_t>(state.max_iterations));
    const char *failure = work->end(work->context);
    report_facts(state, facts);
    if (failure)
        state.SkipWithError(failure);
}

} // namespace

const bool timer_wants_units = wants_time_unit<benchmark::BenchmarkReporter::Run>::value;

const char *timer_take_flags(const char **words, int count)
{
    benchmark::Initialize(&count, const_cast<char **>(words)); // it only moves the pointers
    return count > 1 ? words[1] : nullptr;
}

size_t timer_run(const timed *benchmarks, size_t count, const char *const *context)
{
    for (; *context; context += 2)
        benchmark::AddCustomContext(context[0], context[1]);
    for (const timed *work = benchmarks; work < benchmarks + count; work++)
        benchmark::RegisterBenchmark(work->name, run_benchmark, work)->UseRealTime();
    size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::ClearRegisteredBenchmarks();
    benchmark::Shutdown();
    return matched;
}
