/* The error that a user allows, and whether a row keeps within it. */
#pragma once

#include "results/result.h"

/* What advice assumes when no budget is given: 1 pixel at p99, or 1% missed. Only a given budget
 * can fail a run. */
#define DEFAULT_BUDGET 1.0

/* Degrees at p99. A budget for lengths holds the directions that come with them to this. */
#define DIRECTION_BUDGET 1.0

/* Both numbers are percent for a rate, and pixels for a length. */
struct budget {
    enum setting_id setting; /* one of the SETTING_MAX_ ones */
    double limit;
    double figure; /* the row's: a rate's upper confidence bound, or a length's p99 */
};

struct budgets {
    struct budget items[2]; /* no kind has more */
    size_t count;           /* 0 if the row was not scored, or its kind takes no budget */
};

bool case_has_budget(const struct bench_case *work);

/* Fails if `grid` gives budgets and none of them applies to any of the cases, since a check that
 * judges nothing would always pass. */
bool check_budgets_apply(const json_t *grid, const struct bench_case *cases, size_t count,
                         struct error *error);

/* The least share of failures that the case's budget allows, among hits or beams; NaN if it is not
 * about a rate, or allows none. */
double case_rarest_failure(const struct bench_case *work);

/* The budgets that were given, or else the one that is assumed. */
struct budgets result_budgets(const struct result *row);

static inline bool budget_is_rate(const struct budget *budget)
{
    return budget->setting == SETTING_MAX_MISS || budget->setting == SETTING_MAX_TUNNEL;
}

/* The budget of which the row uses the largest share. The row has at least one. */
struct budget result_tightest_budget(const struct result *row);

/* That share, which is above 1 where the row is over; NaN if it has no budget. */
double result_budget_used(const struct result *row);

bool result_is_within_budget(const struct result *row);

/* The limit on the figure that result_error() gives, even if the budget is about another. */
double result_error_limit(const struct result *row);

/* Whether tunnels are all that its budget limits, so that a page shows them in place of errors. */
bool result_is_about_tunnels(const struct result *row);
