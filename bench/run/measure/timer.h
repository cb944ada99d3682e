/* Google Benchmark, for C. Every time is by the wall clock, so that worker threads count.
 *
 * C++ reads this header, so it includes none of ours: macros such as `fail` would rewrite the
 * standard library's members of those names. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a benchmark says of itself beside its time. */
struct timer_facts {
    double items; /* in one call */
    double prepare_seconds;
    const char *label;
};

/* Only `run` is timed. `end` is always called, and says why one of the others failed, or NULL. */
struct timed {
    const char *name;
    void *context;
    bool (*begin)(void *context, struct timer_facts *facts);
    bool (*run)(void *context, uint64_t calls);
    const char *(*end)(void *context);
};

/* From release 1.8 on, it wants a unit on the least time, and can take a count of iterations. */
extern const bool timer_wants_units;

/* Checks a --benchmark_* flag's value. Returns the flag as the library wants it, or NULL. */
struct error;
const char *timer_flag(const char *flag, struct error *error);

/* Takes a command line of --benchmark_* flags, whose first word must last. Returns the first flag
 * that it does not know, or NULL. */
const char *timer_take_flags(const char **words, int count);

/* Runs the benchmarks that the filter matches, and returns their count. `context` holds keys and
 * values in turn, for the head of the output, and ends with NULL. */
size_t timer_run(const struct timed *benchmarks, size_t count, const char *const *context);

#ifdef __cplusplus
}
#endif
