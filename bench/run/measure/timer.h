/* Google Benchmark, for C. Every time is by the wall clock, so that worker threads count. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "support/error.h"

/* What a benchmark says of itself beside its time. */
struct timer_facts {
    double items; /* in one call */
    double prepare_seconds;
    const char *label;
};

struct timed {
    const char *name;
    void *context;
    /* Only `run` is timed. The other two may be NULL. */
    bool (*begin)(void *context, struct timer_facts *facts, struct error *error);
    bool (*run)(void *context, uint64_t calls, struct error *error);
    void (*end)(void *context);
};

/* Times one repetition of `calls` calls, and prints nothing. */
bool timer_once(const struct timed *timed, uint64_t calls, double *seconds, struct error *error);

/* Runs the benchmarks as Google Benchmark's own main would, under its --benchmark_* flags. Unlike
 * that, it fails on a bad flag, a filter that matches nothing, and a benchmark that fails.
 * `context` holds keys and values in turn, for the head of the output, and ends with NULL. */
bool timer_main(const struct timed *benchmarks, size_t count, const char *const *flags,
                size_t flag_count, const char *const *context, struct error *error);

#ifdef __cplusplus
}
#endif
