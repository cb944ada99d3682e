/* A workload: one sort of work, with the settings, set-up, step, judge, pictures and metrics that
 * go with it. The four are in workloads/, and nothing outside that folder asks which one it has. A
 * function that is not needed is NULL. */
#pragma once

#include <stdio.h>

#include "model/case.h"
#include "model/grid.h"
#include "model/metric.h"

struct budget;
struct cases;
struct illustration;
struct input_cache;
struct row_set;
struct trial;
struct workload_checks;

struct picture_words {
    const char *title, *note;
};

/* For a workload that is measured at several sizes. Its rows are ranked by what they deliver, and
 * their cost is that of the whole size. */
struct growth {
    const struct setting *size;
    const struct setting *facet; /* each value has charts of its own */
    const struct metric *cost;   /* stands in place of the time, and has the budget */
    const char *size_title;
    /* What the work is for. Only rows of one task compare. */
    const char *(*task)(const struct bench_case *work);
    /* Its choices but for size and facet. Each such series has a line in the charts, and a picture.
     */
    const char *(*series)(const struct bench_case *work);
    /* Adds a static sentence on each of those choices, unless the list has it. */
    void (*explain)(const struct bench_case *work, struct texts *sentences);
    /* Whether it skips a part of the task, and so only shows what the others could reach at best.
     */
    bool (*is_bound)(const struct bench_case *work);
    const char *bound_words; /* "If they may pass through each other" */
    struct picture_words (*picture_words)(const struct result *row);
    /* The headline where nothing is ranked, from the slowest row of the largest size. */
    const char *(*headline)(const struct result *row);
};

struct workload {
    const struct setting_use *settings;
    const struct metric *metrics;
    size_t metric_count;
    bool row_by_row; /* a row's answers depend on that row alone, so a batch can be cut anywhere */

    /* ---- Set-up. `resolution` is metres a pixel, or 0 if that is not known. ---- */

    /* Its part of case_settle: defaults that depend on other settings, and what cannot go together.
     */
    bool (*settle)(struct bench_case *work, struct error *error);
    /* Changes its own cases of a command's grid into those that are worth measuring, references
     * included. It keeps the values of the settings that the grid `given` has. */
    void (*plan)(struct cases *cases, const struct grid *given);
    /* Refuses settings that are past a limit. */
    bool (*check)(const struct bench_case *work, double resolution, struct error *error);
    /* Puts its own settings in a job. */
    void (*fill_job)(hm_job *job, const struct bench_case *work, double resolution);
    /* Adds to the job what must be read or worked out from the map. */
    bool (*complete_job)(struct session *session, const struct bench_case *work,
                         struct input_cache *cache, struct error *error);
    /* Fills `set`, which starts as one empty batch. */
    bool (*make_rows)(struct row_set *set, const struct bench_case *work, struct input_cache *cache,
                      struct error *error);

    /* ---- The work ---- */

    /* Makes and frees the trial's `own`. */
    bool (*open)(struct trial *trial, struct error *error);
    void (*close)(struct trial *trial);
    /* Sets the trial's `cycle`, and whatever else follows from its batch size. */
    void (*resize)(struct trial *trial);
    /* One call of the work that is timed. */
    bool (*step)(struct trial *trial, struct error *error);
    /* Writes its state after each tick, as CSV. */
    bool (*write_trace)(struct trial *trial, FILE *file, struct error *error);

    /* ---- Judging. Finding the truth may take about `seconds`. ---- */

    /* Fills in the checksum and the score of the trial's result. */
    bool (*score)(struct trial *trial, double seconds, struct error *error);
    /* What a scored row did that its own settings forbid, which fails the run; NULL if nothing. */
    const char *(*fault)(const struct result *row);
    /* Adds the other scores that advice needs. */
    bool (*score_for_advice)(struct trial *trial, double seconds, struct error *error);
    /* Adds to the cases the cheapest settings that meet their budgets. It tries other values only
     * of the settings that the grid `given` lacks. */
    void (*search)(struct cases *cases, const struct grid *given);
    const struct workload_checks *checks; /* for `verify` */

    /* ---- Advice and views ---- */

    /* The metric that ranks a row against its cost. */
    const struct metric *(*ranking)(const struct result *row);
    const struct metric *cost;  /* one that is the same on every machine, to settle ties in time */
    const struct metric *aside; /* one that advice mentions too, from the map where it is worst */
    /* What a row gets wrong: "misses 2%". */
    const char *(*error_words)(const struct result *row);
    /* Further sentences, each after a space. `aside` is the row for that metric, or NULL, and
     * `where` names its map or is empty. */
    const char *(*remarks)(const struct result *row, const struct result *aside, const char *where);
    /* Why a row is over a budget, in a sentence. */
    const char *(*why_over)(const struct result *row, const struct budget *budget);
    const struct growth *growth;
    /* Fills in the workload's part. `trial` repeats the row's work, or is NULL if none can. */
    void (*illustrate)(struct illustration *illustration, const struct map *map,
                       struct trial *trial);
};

#define METRICS(table) .metrics = (table), .metric_count = COUNT_OF(table)

#define FOR_EACH_METRIC(name, workload)                     \
    for (const struct metric *(name) = (workload)->metrics; \
         (name) < (workload)->metrics + (workload)->metric_count; (name)++)
