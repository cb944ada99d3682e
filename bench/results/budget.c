#include "results/budget.h"

#include "support/statistics.h"
#include "support/words.h"

/* Stands in for a limit of 0, so that the rows that are over it can still be ranked. */
#define LEAST_LIMIT 1e-9

bool case_has_budget(const struct bench_case *work)
{
    return !isnan(work->max_error.value) || !isnan(work->max_miss) ||
           !isnan(work->max_depth.value) || !isnan(work->max_tunnel);
}

bool check_budgets_apply(const json_t *grid, const struct bench_case *cases, size_t count,
                         struct error *error)
{
    const char *given = NULL, *fitting = NULL;
    for (enum setting_id s = 0; s < SETTING_COUNT; s++) {
        const char *option = internf("--%s", settings[s].field.name);
        bool is_given = json_object_get(grid, settings[s].field.name), applies = false;
        if (settings[s].part != PART_BUDGET)
            continue;
        for (size_t k = 0; k < count && !applies; k++)
            applies = cases[k].phase == PHASE_RUN && case_uses(&cases[k], s);
        if (is_given && applies)
            return true;
        given = is_given ? join_words(given, " or ", option) : given;
        fitting = applies ? join_words(fitting, " or ", option) : fitting;
    }
    return !given ||
           fail(error, "nothing that is measured takes %s, so nothing would be judged%s%s", given,
                fitting ? "; give " : "", fitting ? fitting : "");
}

static double miss_limit(const struct bench_case *work)
{
    return !case_has_budget(work) && case_uses(work, SETTING_MAX_MISS) ? DEFAULT_BUDGET
                                                                       : work->max_miss;
}

double case_rarest_failure(const struct bench_case *work)
{
    double percent = fmin(miss_limit(work), work->max_tunnel);
    if (!isnan(work->max_depth.value))
        percent = fmin(percent, 1); /* which a 99th percentile leaves out */
    return percent > 0 ? percent / 100 : (double)NAN;
}

static double rate_bound(const struct result *row, double failures, double trials)
{
    /* An exact method's zero is no accident of the sample. */
    if (isnan(failures) ||
        (failures == 0 && row->work.method == HM_METHOD_EXACT && !case_is_users(&row->work)))
        return failures;
    return 100 * rate_upper_bound(failures, trials);
}

struct budgets result_budgets(const struct result *row)
{
    const struct bench_case *work = &row->work;
    const struct score *score = result_score(row);
    double error_limit = length_pixels(work->max_error, row->metres_per_pixel);
    if (!case_has_budget(work) && case_uses(work, SETTING_MAX_ERROR))
        error_limit = DEFAULT_BUDGET;
    const struct budget all[] = {
        {SETTING_MAX_ERROR, error_limit, fmax(score->error_p99, score->point_error_p99)},
        {SETTING_MAX_MISS, miss_limit(work), rate_bound(row, score->missed, score->true_hits)},
        {SETTING_MAX_DEPTH, length_pixels(work->max_depth, row->metres_per_pixel),
         score->depth_p99},
        {SETTING_MAX_TUNNEL, work->max_tunnel, rate_bound(row, score->tunnelled, score->answers)},
    };
    struct budgets budgets = {0};
    for (size_t k = 0; k < COUNT_OF(all) && budgets.count < COUNT_OF(budgets.items); k++)
        if (!isnan(all[k].limit) && !isnan(all[k].figure))
            budgets.items[budgets.count++] = all[k];
    return budgets;
}

static double share_used(struct budget budget)
{
    return budget.figure / fmax(budget.limit, LEAST_LIMIT);
}

struct budget result_tightest_budget(const struct result *row)
{
    struct budgets budgets = result_budgets(row);
    return budgets
        .items[budgets.count > 1 && share_used(budgets.items[1]) > share_used(budgets.items[0])];
}

double result_budget_used(const struct result *row)
{
    return result_budgets(row).count ? share_used(result_tightest_budget(row)) : (double)NAN;
}

double result_error_limit(const struct result *row)
{
    double given = counts_hits(row) ? row->work.max_miss
                                    : length_pixels(row->work.max_error, row->metres_per_pixel);
    return isnan(given) ? DEFAULT_BUDGET : given;
}

bool result_is_about_tunnels(const struct result *row)
{
    struct budgets budgets = result_budgets(row);
    return budgets.count == 1 && budgets.items[0].setting == SETTING_MAX_TUNNEL;
}

bool result_is_within_budget(const struct result *row)
{
    const struct score *score = result_score(row);
    struct budgets budgets = result_budgets(row);
    for (size_t k = 0; k < budgets.count; k++)
        if (budgets.items[k].figure > budgets.items[k].limit)
            return false;
    /* A miss budget alone would favour an engine that calls everything a hit. */
    return budgets.count &&
           !(100 * score->false_hits > result_error_limit(row) * score->true_hits) &&
           !(score->direction_error_p99 > DIRECTION_BUDGET);
}
