/* What was measured. Every view, and the JSON file, is drawn from these records.
 * Texts are interned. A figure that was not measured, or does not apply, is NaN. */
#pragma once

#include "input/maps/map.h"
#include "results/stress.h"
#include "run/case.h"

/* One start of the program, and where it ran. */
struct run {
    const char *command; /* as a shell would take it */
    const char *date;    /* UTC, ISO 8601 */
    const char *version, *commit, *compiler, *flags;
    const char *cpu, *system;
    double cores;
    const char *plan;  /* a digest of all the cases' names, the same in every shard of one job */
    int shard, shards; /* --shard I/N; 1/1 for a whole job */
    bool interrupted;  /* so that some cases have no row, or fewer repetitions */
};

/* The query that a setting gets most wrong: its largest error, or its deepest miss. For an exact
 * method with no error, it is the largest difference that rounding excuses. */
struct worst {
    bool found;
    double row;  /* in the batch, from 0 */
    double part; /* which of the row's answers, where a column holds several */
    float inputs[KIND_MAX_INPUTS];
    double answer, exact;
};

/* The ticks over which a crowd's visits are counted. */
#define CROWD_ROUND 256

/* Against the exact answers to the same queries. Lengths are in pixels. A difference that the
 * rounding rule allows counts as none. */
struct score {
    double queries;
    double answers; /* more than the queries, where each has several */
    double checked; /* if time ran out: how many exact answers the classic loops confirmed */

    double true_hits; /* the hits in the exact answers, of which `missed` is a part */
    double missed, false_hits;
    double beyond_sampling;      /* of a rim: the hits that no number of samples would find */
    double depth_p99, depth_max; /* over the true hits: how far a wall reaches in unnoticed */

    double error_mean, error_p99, error_max; /* of the first answer: a length, or a position */
    double point_error_p99, point_error_max; /* of a position that comes with it */
    double direction_error_p99, direction_error_max; /* of a direction, in degrees */
    double tunnelled; /* of rays and casts: the answers that went through their first wall */

    double wrong;   /* of an exact method: the answers that are wrong in any column */
    double lookups; /* of a sampled method: the pixels that the plain loop reads for a query */
    double visited; /* of agents: the share of free cells that they reach in 256 ticks */
    struct worst worst;
};

/* A score whose figures are all NaN. */
struct score no_score(void);

/* Whether its worst query is a wrong answer. */
bool score_has_fault(const struct score *score);

struct result {
    struct bench_case work;
    const char *name;
    const char *backend; /* what answered: "avx2", "classic" or a plug-in's name */
    size_t run;          /* in the results' runs */
    size_t place;        /* in the job's list of cases, whatever the shard */

    double map_width, map_height;
    double metres_per_pixel;
    const char *map_crc32; /* NULL if the case has no map */

    double rows;    /* queries or agents in a batch */
    bool cut_short; /* a whole batch would have passed the time cap, so `rows` are fewer */
    uint64_t checksum;
    struct score score;    /* of the first batch */
    struct score extended; /* of more queries, where the first batch is too few to be sure */
    struct score moving;   /* of a ring: on bodies that walk into walls */

    /* Nanoseconds for a query, an agent's step or, in the other phases, a build or an edit. */
    struct figures {
        double *items;
        size_t count;
    } repetitions;
    double prepare_seconds, bytes;     /* of all that the engine prepares */
    double index_seconds, index_bytes; /* of the library's index alone */
    double instructions;               /* for a query, as callgrind counts them */
    const char *instructions_backend;  /* what ran under callgrind, which hides AVX-512; or NULL */

    /* The rest is worked out by results_rank. */
    double ns, spread;     /* the repetitions' median, and spread_of() */
    const char *panel;     /* the same for rows whose times compare: one CPU, map and question */
    bool on_front;         /* no row of its panel is both cheaper and as accurate */
    bool on_sampled_front; /* the same among sampled rows */
    double payback;        /* the queries after which an index has saved its build time */
};

/* One command's row in a hyperfine export. Times are in seconds. */
struct process_time {
    const char *source, *command;
    double mean, deviation, least, most, runs;
    bool failed; /* it exited with an error */
};

/* Starts as zeros. */
struct results {
    struct {
        struct run *items;
        size_t count;
    } runs;
    struct {
        struct result *items;
        size_t count;
    } rows;
    struct {
        struct process_time *items;
        size_t count;
    } processes;
    struct stress_results stress;
    struct texts failures; /* why some cases have no row */
    struct texts warnings; /* about the maps, the rows and the options */
};

void results_free(struct results *results);

/* Adds the warnings that the program has given so far. */
void results_take_warnings(struct results *results);

/* This program on this machine, now, as one whole job. */
struct run run_here(const char *command);

/* A result of which only the case is known. */
struct result result_start(const struct bench_case *work);

void result_set_map(struct result *result, const struct map *map);

/* Adds a row to the last run, as case `number` of its shard. The results take over its
 * repetitions. */
void results_add(struct results *results, const struct result *result, size_t number);

/* The score that advice rests on: the extended one if the row has it. */
const struct score *result_score(const struct result *row);

/* Whether the row's error is a count of wrong hits, not a length. */
bool counts_hits(const struct result *row);

/* Its step in pixels. */
double result_step(const struct result *result);

/* A length of the result's, in the units that the user works in: "px" or "m". */
double result_length(const struct result *result, double pixels);
const char *result_unit(const struct result *result);

/* The two together: "1.50 px". */
const char *length_words(const struct result *row, double pixels);

/* What answered, in words: "avx2", "classic on 2 threads". */
const char *result_engine(const struct result *result);
