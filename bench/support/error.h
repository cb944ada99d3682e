/* How the program's functions fail: they return false and leave one line in a struct error. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

struct error {
    char message[1024];
};

/* Use these two through the macros below. Control characters in users' text become '?', so that a
 * message stays one line and cannot drive the terminal. */
void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
void error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* return fail(error, "%s:%zu: what is wrong", path, line); */
#define fail(error, ...) (error_set(error, __VA_ARGS__), false)

/* Puts "context: " before the message that a callee left, and is false too. */
#define fail_in(error, ...) (error_prefix(error, __VA_ARGS__), false)

#define fail_memory(error) fail(error, "out of memory")

/* Prints "hitmask: ..." on standard error. */
void error_print(const struct error *error);

/* Prints "hitmask: warning: ..." on standard error and remembers it, unless the same words have
 * been printed before. For the main thread only. */
void warning(const char *format, ...) PRINTF_LIKE(1, 2);

/* The run's warnings in order, from 0, without the prefix; NULL past the last. Each lasts until
 * warnings_forget, after which it may be given again. */
const char *warning_given(size_t index);
void warnings_forget(void);

/* While they are muted, warnings are remembered and not printed. */
void warnings_mute(bool mute);
