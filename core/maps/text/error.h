/* How functions fail: they return false and leave one line in a struct error. */
#pragma once

#include <stdarg.h>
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

/* As fail(), for a function that returns something else, such as NULL. */
#define fail_with(value, error, ...) (error_set(error, __VA_ARGS__), value)

#define fail_memory(error) fail(error, "out of memory")

/* Puts "name:line: " before the message, or "name: " if the line is 0. */
void error_place(struct error *error, const char *name, size_t line);

/* As error_set. */
void error_set_list(struct error *error, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
