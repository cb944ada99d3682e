/* Google Benchmark's flags, with one meaning on every release from 1.6 on. Left to itself, it reads
 * 100ms as 100 seconds, aborts on a negative count, and exits with 0 on a format that it lacks. */
#pragma once

#include "support/error.h"

/* Checks a --benchmark_* flag's value. Returns the flag as the library wants it, or NULL. */
const char *timer_flag(const char *flag, struct error *error);
