/* Lets perf and callgrind see the measured loop, and none of the work that sets it up. */
#pragma once

#include "engines/trial.h"

/* trial_run, under a name that lasts: for callgrind's --toggle-collect. */
bool hitmask_measured_loop(struct trial *trial, uint64_t calls, struct error *error);

/* The same with perf's events on, and off again afterwards. `fifos` is "CONTROL,ACK", as in
 * `perf record -D -1 --control fifo:CONTROL,ACK`. */
bool run_under_perf(struct trial *trial, uint64_t calls, const char *fifos, struct error *error);
