/* What was measured of one case. Texts are interned. A figure that was not measured, or does not
 * apply, is NaN. */
#pragma once

#include "input/maps/map.h"
#include "model/workload.h"

/* The query that a setting gets most wrong: its largest error, or its deepest miss. For an exact
 * method with no error, it is the largest difference that rounding excuses. */
struct worst {
    bool found;
    double row;  /* in the batch, from 0 */
    double part; /* which of the row's answers, where a column holds several */
    float inputs[KIND_MAX_INPUTS];
    double answer, exact;
};

/* A workload's judgement of some rows. */
struct score {
    double queries;
    double answers; /* more than the queries, where each has several */
    double checked; /* if time ran out: how many exact answers the classic loops confirmed */
    double figures[MOST_METRICS]; /* in the order of the workload's metrics */
    struct worst worst;
};

/* A score whose figures are all NaN. */
struct score no_score(void);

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
    struct figures ITEMS_OF(double) repetitions;
    /* Medians of the same after other work has pushed the engine's tables out of the caches; and of
     * the library's function for one query, called for each row of a batch, warm and cold. */
    double cold_ns, single_ns, cold_single_ns;
    double prepare_seconds, bytes;     /* of all that the engine prepares */
    double index_seconds, index_bytes; /* of the index alone; a plug-in's is not timed */
    double instructions;               /* for a query, as callgrind counts them */
    const char *instructions_backend;  /* what ran under callgrind, which hides AVX-512; or NULL */

    /* The rest is worked out by results_rank. */
    double ns, spread;     /* the repetitions' median, and spread_of() */
    const char *cpu;       /* of its run */
    const char *panel;     /* the same for rows whose times compare: one CPU, map and question */
    bool on_front;         /* no row of its panel is both cheaper and as accurate */
    bool on_sampled_front; /* the same among sampled rows */
    double payback;        /* the queries after which an index has saved its build time */
};

/* A result of which only the case is known. */
struct result result_start(const struct bench_case *work);

void result_set_map(struct result *result, const struct map *map);

/* The score that advice rests on: the extended one if the row has it. */
const struct score *result_score(const struct result *row);

/* The figure by which its workload ranks it; NaN if there is none. */
double result_error(const struct result *row);

/* NULL unless its workload grows. */
static inline const struct growth *growth_of(const struct result *row)
{
    return case_workload(&row->work)->growth;
}

/* What that figure is set against: its time, or its growth's cost. */
double result_cost(const struct result *row);

/* As `is_bound` in struct growth, and `fault` in struct workload. */
bool result_is_bound(const struct result *row);
const char *result_fault(const struct result *row);

/* The rounding rule's epsilon for the furthest query that the row can have: a length may differ by
 * this much and be as right. */
double result_epsilon(const struct result *row);

/* Whether it has a worst query, and that is a wrong answer. */
bool result_has_fault(const struct result *row);

/* Its step in pixels. */
double result_step(const struct result *result);

/* A length of the result's, in the units that the user works in: "px" or "m". */
double result_length(const struct result *result, double pixels);
const char *result_unit(const struct result *result);

/* The two together: "1.50 px". */
const char *length_words(const struct result *row, double pixels);

/* Its hot spots; of a long list, their number and the last. NULL if it has none. */
const char *points_words(const struct result *row);

/* What answered, in words: "avx2", "classic on 2 threads". */
const char *result_engine(const struct result *result);
