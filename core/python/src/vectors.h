#pragma once

#include <limits.h> /* for __GLIBC__ */

/* Builds a plain loop for each width of vector, and has the loader choose. A query takes a few
 * nanoseconds a row, so converting its numbers at SSE2's width would double that. */
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define FOR_EACH_WIDTH __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define FOR_EACH_WIDTH
#endif
