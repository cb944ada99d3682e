/* Which setting to choose: the cheapest that keeps within an error budget on every map. */
#pragma once

#include "model/budget.h"
#include "results/rank.h"

/* Times that are nearer than this share, and their spreads, cannot be told apart from run to run.
 */
#define TIE 0.1

/* Nanoseconds a query; NaN where it was not timed. */
struct cache_times {
    double warm, cold;
};

/* A setting on one engine, over all the maps. */
struct choice {
    const struct result *worst; /* its row on the map where it errs most; NULL for no choice */
    const struct result *aside; /* its row where the workload's `aside` is worst; or NULL */
    /* Means over the maps, and NaN unless each was timed. `ns` ranks it, and is a batch's warm time
     * or else, with `is_cold`, its cold one. `cost` is the workload's. */
    double ns, spread, cost;
    struct cache_times batch, single;
    bool is_cold, within_budget;
    bool stands_in; /* for a loop that was not timed: it has its engine's times, and no `ns` */
};

/* A setting, whatever engine of ours runs it; or a setting of the user's own engine. */
struct setting_summary {
    struct choice fastest;  /* among the engines but `plain`, unless there is no other */
    struct choice own_loop; /* on `plain`; or no choice */
};

/* For one question, on one CPU. If an engine of the user's answers it, each such engine has advice
 * of its own, which chooses among that engine's settings alone. */
struct advice {
    const struct result *question; /* a row that asks it, of the user's engine if it is about one */
    const char *key;               /* the same for all rows of the question */
    const char *cpu;               /* where the times are from */
    size_t map_count;
    double resolution; /* metres a pixel, if all the maps have one that the user works in; or NaN */
    bool has_sibling;  /* another question is of the same kind, so the words must tell them apart */
    bool budget_given;
    bool met; /* some setting is within the budget, on whichever CPU it was measured */

    /* Where none is within the budget, the first two are the ones that come nearest. */
    struct choice cheapest;
    struct choice cheapest_sampled; /* by its cost in a loop of one's own */
    struct choice our_loop;         /* the same among our engines, even if it is about the user's */

    /* The two between which a user chooses. Either may be no choice. */
    struct choice loop;  /* the cheapest of the user's engine, or else `cheapest_sampled` */
    struct choice exact; /* the quickest all round: in batches and single calls, warm and cold */
    bool keeps_loop;     /* the verdict is for the first */

    struct setting_summaries
        ITEMS_OF(struct setting_summary) settings; /* in the order of a table */

    /* In plain words. `verdict` makes the choice, `sampled` has the details or is NULL, and `text`
     * joins the two. */
    const char *subject; /* "circle, missing at most 1% of collisions" */
    const char *verdict, *sampled, *text;

    /* For a workload that grows, `cheapest` is what delivers most, and `key` is its panel. */
    const struct result *peak; /* the size past which that setting delivers no more; or NULL */
    const char *headline;      /* NULL for the other workloads */
};

struct advices ITEMS_OF(struct advice);

/* Advises on each question that has a budget, a sampled row or an engine of the user's, if the
 * results are whole. They must be ranked. It is a scratch list, as are the settings in it. */
struct advices results_advise(const struct results *results);

/* What the verdict recommends; or if nothing is within the budget, what comes nearest. */
const struct choice *advice_choice(const struct advice *advice);

/* Its part for the workloads that grow. */
void advise_on_growth(const struct results *results, struct advices *advices);

/* For a row of those: all that sets its work in its panel, but for its size; and "1,000 agents". */
const char *result_line(const struct result *row);
const char *size_words(const struct result *row);

/* The first advice that covers a row, or NULL. */
const struct advice *advice_on(const struct advices *advices, const struct result *row);

/* The panel's row that has the choice's setting, or NULL. */
const struct result *panel_choice(const struct row_list *panel, const struct choice *choice);

/* Whether the panel shows the map that decides its advice: where the recommended setting errs most
 * or, if that is exact, where the sampled one does. */
bool panel_decides(const struct row_list *panel, const struct advice *advice);

/* Fills in `keeps_loop` and the words from the rest. */
void advice_word(struct advice *advice, bool name_cpu);

/* Whether the user's engine answered a job for the exact method, which it may do approximately. */
bool result_is_users_own(const struct result *row);

/* "avx2, with the index". */
const char *engine_words(const struct result *row);

/* "the plug-in mine", "the file answers.csv". */
const char *users_engine_words(const struct result *row);

/* "circle", "distance from a point". */
const char *case_question(const struct bench_case *work);

/* A row's length in the user's unit. On maps of different scales it has one value only in the unit
 * that it was given in, and so keeps that. */
struct length advice_length(const struct advice *advice, const struct result *row,
                            struct length length);

/* "exact", "ring of 20 samples", "march of 20 samples and step 1 px": for all the advice's maps, or
 * for the row's own if `advice` is NULL. */
const char *setting_words(const struct advice *advice, const struct result *row);

/* As setting_words(), without the method's name: "20 samples, step 1 px", "with the index". */
const char *brief_setting_words(const struct advice *advice, const struct result *row);
