/* The error that a user allows, and whether a row keeps within it. */
#pragma once

#include "model/result.h"

/* What advice assumes when no budget is given: 1 pixel, 1% or 1 degree. Only a given budget can
 * fail a run. */
#define DEFAULT_BUDGET 1.0
#define DEFAULT_BUDGET_MS 16.7 /* a frame at 60 Hz */

/* Both numbers are percent for a rate, and pixels for a length. */
struct budget {
    const struct metric *metric;
    double limit;
    double figure; /* the row's; for a rate, its upper confidence bound */
};

struct budgets {
    struct budget items[4];
    size_t count; /* 0 if the row was not scored, or its kind takes no budget */
};

/* A metric's budget as the user gave it; NaN if there is none. */
struct length budget_given(const struct metric *metric, const struct bench_case *work);

/* That in percent or pixels, or else DEFAULT_BUDGET. */
double budget_limit(const struct metric *metric, const struct result *row);

bool case_has_budget(const struct bench_case *work);

/* Fails if `grid` gives budgets and none of them applies to any of the cases, since a check that
 * judges nothing would always pass. */
bool check_budgets_apply(const struct grid *grid, const struct bench_case *cases, size_t count,
                         struct error *error);

/* The budgets that were given, or else the one that is assumed. */
struct budgets result_budgets(const struct result *row);

/* The budget of which the row uses the largest share. The row has at least one. */
struct budget result_tightest_budget(const struct result *row);

/* That share, which is above 1 where the row is over; NaN if it has no budget. */
double result_budget_used(const struct result *row);

/* Whether a metric that is JUDGED_BESIDE is over its limit. */
bool result_has_side_fault(const struct result *row);

bool result_is_within_budget(const struct result *row);

/* The metric for a page to show: the one that ranks the row, unless its only budget is on a rate
 * that the ranking knows nothing of. The workload has a ranking. */
const struct metric *result_main_metric(const struct result *row);
