/* All that was measured. Every view, and the JSON file, is drawn from these records.
 * Texts are interned. A figure that was not measured, or does not apply, is NaN. */
#pragma once

#include "model/result.h"
#include "results/stress.h"

/* One start of the program, and where it ran. */
struct run {
    const char *command; /* as a shell would take it */
    const char *date;    /* UTC, ISO 8601 */
    const char *version, *commit, *compiler, *flags;
    const char *cpu, *system;
    double cores;
    const char *plan;     /* a digest of all the cases' names, the same in every shard of one job */
    size_t shard, shards; /* --shard I/N; 1/1 for a whole job */
    bool interrupted;     /* so that some cases have no row, or fewer repetitions */
};

/* One command's row in a hyperfine export. Times are in seconds. */
struct process_time {
    const char *source, *command;
    double mean, deviation, least, most, runs;
    bool failed; /* it exited with an error */
};

/* Starts as zeros. Its lists are scratch lists. */
struct results {
    struct ITEMS_OF(struct run) runs;
    struct ITEMS_OF(struct result) rows;
    struct ITEMS_OF(struct process_time) processes;
    struct stress_results stress;
    struct texts failures; /* why some cases have no row */
    struct texts warnings; /* about the maps, the rows and the options */
};

/* This program on this machine, now, as one whole job. */
struct run run_here(const char *command);

/* Adds a row to the last run, as case `number` of its shard. */
void results_add(struct results *results, const struct result *result, size_t number);
