#include "model/budget.h"

#include "support/statistics.h"
#include "support/words.h"

/* Stands in for a limit of 0, so that the rows that are over it can still be ranked. */
#define LEAST_LIMIT 1e-9

struct length budget_given(const struct metric *metric, const struct bench_case *work)
{
    if (!metric->budget)
        return (struct length){NAN, false};
    const void *member = (const char *)work + metric->budget->field.offset;
    return metric->budget->field.type == FIELD_LENGTH
               ? *(const struct length *)member
               : (struct length){*(const double *)member, false};
}

double budget_limit(const struct metric *metric, const struct result *row)
{
    double given = length_pixels(budget_given(metric, &row->work), row->metres_per_pixel);
    return isnan(given) ? DEFAULT_BUDGET : given;
}

bool case_has_budget(const struct bench_case *work)
{
    bool any = false;
    FOR_EACH_METRIC (metric, case_workload(work))
        any |= !isnan(budget_given(metric, work).value);
    return any;
}

bool check_budgets_apply(const struct grid *grid, const struct bench_case *cases, size_t count,
                         struct error *error)
{
    const char *given = NULL, *fitting = NULL;
    FOR_EACH_SETTING (setting) {
        if (setting->part != PART_BUDGET)
            continue;
        const char *option = textf("--%s", setting->field.name);
        bool is_given = grid_has(grid, setting->field.name), applies = false;
        for (size_t k = 0; k < count && !applies; k++)
            applies = cases[k].phase == PHASE_RUN && case_uses(&cases[k], setting);
        if (is_given && applies)
            return true;
        given = is_given ? join_words(given, " or ", option) : given;
        fitting = applies ? join_words(fitting, " or ", option) : fitting;
    }
    return !given ||
           fail(error, "nothing that is measured takes %s, so nothing would be judged%s%s", given,
                fitting ? "; give " : "", fitting ? fitting : "");
}

static double judged_figure(const struct metric *metric, const struct result *row)
{
    double value = metric_value(metric, row);
    /* An exact method's zero is no accident of the sample. */
    if (!metric->of || isnan(value) ||
        (value == 0 && row->work.method == HM_METHOD_EXACT && !case_is_users(&row->work)))
        return value;
    return 100 * rate_upper_bound(value, metric_value(metric->of, row));
}

struct budgets result_budgets(const struct result *row)
{
    const struct bench_case *work = &row->work;
    bool assumed = !case_has_budget(work);
    struct budgets budgets = {0};
    FOR_EACH_METRIC (metric, case_workload(work)) {
        if (metric->role != JUDGED_IF_GIVEN && metric->role != JUDGED_BY_DEFAULT)
            continue;
        bool holds = assumed ? metric->role == JUDGED_BY_DEFAULT && case_uses(work, metric->budget)
                             : !isnan(budget_given(metric, work).value);
        double figure = holds ? judged_figure(metric, row) : (double)NAN;
        if (!isnan(figure) && budgets.count < COUNT_OF(budgets.items))
            budgets.items[budgets.count++] =
                (struct budget){metric, budget_limit(metric, row), figure};
    }
    return budgets;
}

static double share_used(struct budget budget)
{
    return budget.figure / fmax(budget.limit, LEAST_LIMIT);
}

struct budget result_tightest_budget(const struct result *row)
{
    struct budgets budgets = result_budgets(row);
    struct budget tightest = budgets.items[0];
    for (size_t k = 1; k < budgets.count; k++)
        if (share_used(budgets.items[k]) > share_used(tightest))
            tightest = budgets.items[k];
    return tightest;
}

double result_budget_used(const struct result *row)
{
    return result_budgets(row).count ? share_used(result_tightest_budget(row)) : (double)NAN;
}

bool result_has_side_fault(const struct result *row)
{
    FOR_EACH_METRIC (metric, case_workload(&row->work)) {
        double whole = metric->of ? metric_value(metric->of, row) / 100 : 1;
        if (metric->role == JUDGED_BESIDE &&
            metric_value(metric, row) > budget_limit(metric, row) * whole)
            return true;
    }
    return false;
}

bool result_is_within_budget(const struct result *row)
{
    struct budgets budgets = result_budgets(row);
    bool within = budgets.count && !result_has_side_fault(row);
    for (size_t k = 0; k < budgets.count; k++)
        within &= budgets.items[k].figure <= budgets.items[k].limit;
    return within;
}

const struct metric *result_main_metric(const struct result *row)
{
    const struct metric *ranking = case_workload(&row->work)->ranking(row);
    struct budgets budgets = result_budgets(row);
    const struct metric *only = budgets.count == 1 ? budgets.items[0].metric : ranking;
    return only->of && only->budget != ranking->budget ? only : ranking;
}
