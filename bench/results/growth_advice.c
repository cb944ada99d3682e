/* Advice for a workload that grows: the setting and size that deliver most within a budget of time,
 * and the size past which they deliver less. Each panel has its own. */
#include <math.h>

#include "results/advice.h"
#include "support/words.h"

/* A row that delivers this share of another's is as good. */
#define AS_GOOD 0.99

static double time_limit(const struct result *row)
{
    double given = budget_given(growth_of(row)->cost, &row->work).value;
    return isnan(given) ? DEFAULT_BUDGET_MS : given;
}

/* A row that was not timed can meet only a budget that nobody gave. */
static bool fits(const struct result *row)
{
    return isnan(row->ns) ? !case_has_budget(&row->work) : result_cost(row) <= time_limit(row);
}

/* Advice is about the user's own engine if there is one, and else about the library. */
static int standing_of(const struct result *row)
{
    return 2 * case_is_users(&row->work) + case_is_library(&row->work);
}

static bool is_better(const struct result *a, const struct result *b)
{
    if (standing_of(a) != standing_of(b))
        return standing_of(a) > standing_of(b);
    if (fits(a) != fits(b))
        return fits(a);
    return fits(a) && result_error(a) != result_error(b) ? result_error(a) > result_error(b)
                                                         : result_cost(a) < result_cost(b);
}

static bool is_eligible(const struct result *row, bool bound)
{
    return result_is_bound(row) == bound && !isnan(result_error(row)) && !result_fault(row);
}

/* The cheapest of those that are as good as the best, among the rows that are bounds or among the
 * others. NULL if there is none. */
static const struct result *best_row(const struct row_list *panel, bool bound)
{
    const struct result *best = NULL;
    FOR_EACH_ROW (row, panel)
        if (is_eligible(row, bound) && (!best || is_better(row, best)))
            best = row;
    const struct result *cheapest = best;
    FOR_EACH_ROW (row, panel)
        if (best && is_eligible(row, bound) && standing_of(row) == standing_of(best) &&
            result_error(row) >= AS_GOOD * result_error(best) &&
            result_cost(row) < result_cost(cheapest))
            cheapest = row;
    return cheapest;
}

const char *result_line(const struct result *row)
{
    struct bench_case work = row->work;
    field_parse(&growth_of(row)->size->field, "1", &work, &(struct error){""});
    return case_key(&work, PART_METHOD | PART_ENGINE);
}

const char *size_words(const struct result *row)
{
    return textf("%s %s", spell_count(row->rows), growth_of(row)->size->field.name);
}

/* "4.51 arrivals a tick". */
static const char *figure_words(const struct metric *metric, const struct result *row)
{
    return textf("%s %s", metric_words(metric, row), metric->title);
}

/* "750 agents (yield, lanes) make 4.51 arrivals a tick, at 0.102 ms a tick". */
static const char *word_row(const struct result *row)
{
    const char *setting = growth_of(row)->series(&row->work);
    const char *words = textf("%s (%s%s) make %s", size_words(row), setting,
                              case_is_library(&row->work) ? "" : textf(", on %s", row->backend),
                              figure_words(result_main_metric(row), row));
    return isnan(row->ns) ? words
                          : textf("%s, at %s", words, figure_words(growth_of(row)->cost, row));
}

/* Finds the size at which the chosen setting delivers most. The words start with a space, or are
 * empty if it was measured at one size. */
static const char *find_peak(struct advice *advice, const struct row_list *panel)
{
    const struct result *chosen = advice->cheapest.worst, *largest = chosen, *peak = NULL;
    const char *line = result_line(chosen);
    double most = 0;
    bool varies = false;
    FOR_EACH_ROW (row, panel) {
        if (result_line(row) != line)
            continue;
        varies |= row->rows != chosen->rows;
        most = fmax(most, result_error(row));
        largest = row->rows > largest->rows ? row : largest;
    }
    FOR_EACH_ROW (row, panel)
        if (result_line(row) == line && result_error(row) >= AS_GOOD * most &&
            (!peak || row->rows < peak->rows))
            peak = row;
    if (!varies || !peak)
        return "";
    if (largest->rows == peak->rows)
        return textf(" More deliver more, up to the %s that were tried.", size_words(largest));
    advice->peak = peak;
    return textf(" Past %s, more deliver %s: %s make %s.", size_words(peak),
                 result_error(largest) < AS_GOOD * most ? "less" : "no more",
                 spell_count(largest->rows), metric_words(result_main_metric(largest), largest));
}

static const char *word_subject(const struct result *row, const char *cpu)
{
    const char *others = case_key(&row->work, PART_ROWS | PART_QUESTION);
    return textf("%s on %s%s, within %g %s%s", case_question(&row->work), row->work.map,
                 *others ? textf(" (%s)", others) : "", time_limit(row),
                 growth_of(row)->cost->title, cpu ? textf(", as timed on %s", cpu) : "");
}

static void advise_on(const struct row_list *panel, const struct results *results,
                      struct advices *advices)
{
    const struct result *bound = best_row(panel, true), *best = best_row(panel, false);
    const struct result *row = best ? best : bound;
    if (!row)
        return;
    struct advice advice = {row,
                            row->panel,
                            results->runs.items[row->run].cpu,
                            .map_count = 1,
                            .budget_given = case_has_budget(&row->work),
                            .met = fits(row),
                            .cheapest = {row, .ns = row->ns, .within_budget = fits(row)},
                            .subject = word_subject(row, results_cpu_to_name(results, row->run))};
    const char *words = advice.met ? textf("%s, the most of all that fit.", word_row(row))
                        : isnan(row->ns)
                            ? "Nothing was timed."
                            : textf("Nothing fits. At the least cost, %s.", word_row(row));
    advice.verdict = textf("%s%s", words, find_peak(&advice, panel));
    advice.headline = advice.met ? textf("%s.", word_row(row)) : "Nothing fits the budget.";
    if (best && bound && fits(bound))
        advice.sampled = textf("%s, %s.", growth_of(row)->bound_words, word_row(bound));
    advice.text = advice.sampled ? textf("%s %s", advice.verdict, advice.sampled) : advice.verdict;
    APPEND(advices, advice);
}

void advise_on_growth(const struct results *results, struct advices *advices)
{
    struct row_lists panels = results_panels(results);
    FOR_EACH (panel, &panels) {
        const struct result *row = panel->items[0];
        if (growth_of(row) && row->work.phase == PHASE_RUN &&
            case_uses(&row->work, growth_of(row)->cost->budget))
            advise_on(panel, results, advices);
    }
}
