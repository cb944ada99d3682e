/* Which setting to choose: the cheapest that keeps within an error budget on every map. */
#pragma once

#include "results/rank.h"

/* What advice assumes when no budget is given: 1 pixel at p99, or 1% missed. Only a given budget
 * can fail a run. */
#define DEFAULT_BUDGET 1.0

/* A setting, over all the maps. */
struct choice {
    const struct result *worst; /* its row on the map where it errs most; NULL for no choice */
    double ns;                  /* the mean over the maps */
    bool within_budget;
};

/* For one question, on one CPU. */
struct advice {
    const struct result *question; /* a row that asks it */
    const char *cpu;               /* where the times are from */
    size_t map_count;
    bool has_sibling; /* another question is of the same kind, so the words must tell them apart */
    bool budget_given;
    bool met; /* some setting is within the budget, on whichever CPU it was measured */

    /* Where none is within the budget, these are the ones that come nearest. */
    struct choice cheapest, cheapest_sampled;

    /* In plain words. `sampled` is NULL if there is nothing to add. */
    const char *subject; /* "circle, missing at most 1% of collisions" */
    const char *verdict, *sampled;
};

struct advices {
    struct advice *items;
    size_t count;
};

/* Advises on each question that has a budget or a sampled row, unless a shard is missing. The
 * results must be ranked; the caller frees `items`. */
struct advices results_advise(const struct results *results);

/* The figure that a budget is held against: the p99 error in the budget's unit, or the upper
 * confidence bound of the miss rate in percent. NaN if no budget applies to the row. */
double result_judged_error(const struct result *result);
double result_budget(const struct result *result);

/* The budget of a row whose error is a length. */
double budget_pixels(const struct result *row);

/* The advice that covers a row, or NULL. */
const struct advice *advice_on(const struct advices *advices, const struct results *results,
                               const struct result *row);

/* The panel's row that has the choice's setting, or NULL. */
const struct result *panel_choice(const struct panel *panel, const struct choice *choice);

/* Whether the panel shows the map that decides its advice: where the recommended setting errs most
 * or, if that is exact, where the sampled one does. */
bool panel_decides(const struct panel *panel, const struct advice *advice);

/* Fills in the words from the rest. */
void advice_word(struct advice *advice, bool name_cpu);

/* Whether a plug-in answered a job for the exact method, which it may do approximately. */
bool result_is_plugins_own(const struct result *row);

/* "circle", "distance from a point". */
const char *case_question(const struct bench_case *work);

/* "exact", "ring of 20 samples", "march of 20 samples and step 1". */
const char *case_method_words(const struct bench_case *work);
