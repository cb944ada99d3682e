/* The plain members of a result file, listed once for writing and reading. Private to this folder.
 */
#ifndef RESULTS_STORE_MEMBERS_H
#define RESULTS_STORE_MEMBERS_H

#include "results/result.h"

struct member {
    const char *key;
    size_t offset;
};

/* Doubles. A NaN is left out. */
static const struct member row_figures[] = {
    {"map_width", offsetof(struct result, map_width)},
    {"map_height", offsetof(struct result, map_height)},
    {"metres_per_pixel", offsetof(struct result, metres_per_pixel)},
    {"queries", offsetof(struct result, rows)},
    {"error_mean", offsetof(struct result, score.error_mean)},
    {"error_p99", offsetof(struct result, score.error_p99)},
    {"error_max", offsetof(struct result, score.error_max)},
    {"tunnelled", offsetof(struct result, score.tunnelled)},
    {"missed", offsetof(struct result, score.missed)},
    {"false_hits", offsetof(struct result, score.false_hits)},
    {"true_hits", offsetof(struct result, score.true_hits)},
    {"beyond_sampling", offsetof(struct result, score.beyond_sampling)},
    {"visited", offsetof(struct result, score.visited)},
    {"prepare_seconds", offsetof(struct result, prepare_seconds)},
    {"bytes", offsetof(struct result, bytes)},
    {"index_seconds", offsetof(struct result, index_seconds)},
    {"index_bytes", offsetof(struct result, index_bytes)},
    {"instructions", offsetof(struct result, instructions)},
};

static const struct member run_texts[] = {
    {"command", offsetof(struct run, command)},   {"date", offsetof(struct run, date)},
    {"hitmask", offsetof(struct run, version)},   {"commit", offsetof(struct run, commit)},
    {"compiler", offsetof(struct run, compiler)}, {"flags", offsetof(struct run, flags)},
    {"cpu", offsetof(struct run, cpu)},           {"system", offsetof(struct run, system)},
    {"plan", offsetof(struct run, plan)},
};

/* Doubles, under hyperfine's own keys. */
static const struct member process_figures[] = {
    {"mean", offsetof(struct process_time, mean)},
    {"stddev", offsetof(struct process_time, deviation)},
    {"min", offsetof(struct process_time, least)},
    {"max", offsetof(struct process_time, most)},
    {"runs", offsetof(struct process_time, runs)},
};

#endif
