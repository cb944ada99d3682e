/* Google Benchmark's flags, with one meaning on every release from 1.6 on. Left to itself, it reads
 * 100ms as 100 seconds, aborts on a negative count, and exits with 0 on a format that it lacks. */
#pragma once

#include "support/error.h"

/* Checks a --benchmark_* flag's value. Returns the flag as the library wants it, interned, or NULL.
 * From release 1.8 on, it `wants_units` on the least time and can take a count of iterations. */
const char *timer_flag(const char *flag, bool wants_units, struct error *error);
