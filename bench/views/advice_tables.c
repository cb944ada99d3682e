/* The settings behind a piece of advice, one line each, whatever engines and maps they ran on. */
#include <math.h>
#include <stdlib.h>

#include "support/words.h"
#include "views/summary.h"

/* The lines that all the fronts may take together, and the fewest that one is cut to. */
enum { LINES_OF_FRONTS = 12, LEAST_LINES_A_FRONT = 3 };

/* "0.82% missed", "0.98 px at p99". */
static const char *error_cell(const struct result *row)
{
    const struct metric *metric = result_tightest_budget(row).metric;
    return fill_in(metric->brief_words, metric_words(metric, row));
}

/* `question` may be NULL. */
static void add_setting(struct table *table, const struct advice *advice, const char *question,
                        const struct setting_summary *setting)
{
    const struct choice *fastest = &setting->fastest;
    const struct result *row = fastest->worst;
    const char *method = case_text(&row->work, &method_setting);
    table_row(table);
    table_text(table, "question", question);
    table_text(table, "method",
               case_is_users(&row->work) ? textf("%s (%s)", method, row->backend) : method);
    table_figure(table, "samples", case_text(&row->work, &samples_setting));
    table_text(table, "points", points_words(row));
    struct length step = advice_length(advice, row, row->work.step);
    const char *number = case_uses(&row->work, &step_setting) ? textf("%g", step.value) : NULL;
    table_figure(table, "step px", step.metres ? NULL : number);
    table_figure(table, "step m", step.metres ? number : NULL);
    table_end_keys(table);
    const struct choice *own_loop = &setting->own_loop;
    const char *caches = fastest->is_cold ? ", cold" : "";
    table_number(table, textf("ns%s", caches), own_loop->worst == row ? NAN : fastest->ns,
                 spell_figure);
    table_number(table, textf("own loop%s", caches), own_loop->worst ? own_loop->ns : NAN,
                 spell_figure);
    if (case_workload(&row->work)->cost)
        table_number(table, case_workload(&row->work)->cost->heading, fastest->cost, spell_figure);
    table_figure(table, advice->map_count > 1 ? "worst error" : "error", error_cell(row));
    table_text(table, "\twithin", fastest->within_budget ? "ok" : NULL);
    table_text(table, "on", advice->map_count > 1 && result_error(row) > 0 ? row->work.map : NULL);
}

void view_worst_maps(struct view *view, const struct advice *advice)
{
    struct table table = {0};
    FOR_EACH (setting, &advice->settings)
        add_setting(&table, advice, NULL, setting);
    view_heading(view, textf("Each setting at its worst, for %s", advice->subject));
    view_table(view, &table);
}

/* A figure with nothing beside it would invite a false match. */
static bool lacks_single_calls(const struct choice *choice)
{
    return choice->worst && !isnan(choice->ns) && isnan(choice->single.warm) &&
           isnan(choice->single.cold);
}

static void put_times(struct table *table, const struct advice *advice, const char *calls,
                      struct cache_times times)
{
    bool any_warm = !isnan(advice->loop.batch.warm) || !isnan(advice->exact.batch.warm);
    table_number(table, calls, times.warm, spell_figure);
    table_number(table, textf(any_warm ? "cold\t%s" : "%s, cold", calls), times.cold, spell_figure);
}

static void put_choice(struct table *table, const struct advice *advice, const char *label,
                       const struct choice *choice)
{
    const struct result *row = choice->worst;
    if (!row)
        return;
    table_row(table);
    table_text(table, "\tchoice", choice->stands_in ? textf("sample on %s", row->backend) : label);
    table_end_keys(table);
    table_text(table, "setting", row->work.recorded ? NULL : brief_setting_words(advice, row));
    table_figure(table, "error",
                 row->work.method == HM_METHOD_EXACT && !result_has_fault(row)
                     ? "none"
                     : metric_words(result_tightest_budget(row).metric, row));
    bool has_calls = !lacks_single_calls(&advice->loop) && !lacks_single_calls(&advice->exact);
    if (has_calls)
        put_times(table, advice, "ns a call", choice->single);
    put_times(table, advice, has_calls ? "in a batch" : "ns in a batch", choice->batch);
    table_text(table, "\tover", choice->within_budget ? NULL : "over budget");
}

void view_choices(struct view *view, const struct advice *advice)
{
    struct table table = {0};
    put_choice(&table, advice, "keep your loop", &advice->loop);
    put_choice(&table, advice, "switch to exact", &advice->exact);
    view_table(view, &table);
}

/* As the advice ranks sampled settings. */
static double cost_of(const struct setting_summary *setting)
{
    return isnan(setting->fastest.cost) ? setting->fastest.ns : setting->fastest.cost;
}

static int compare_costs(const void *left, const void *right)
{
    return ORDER(cost_of(left), cost_of(right));
}

static bool is_chosen(const struct setting_summary *setting, const struct advice *advice)
{
    const struct result *row = advice->cheapest_sampled.worst;
    return row && (setting->fastest.worst == row || setting->own_loop.worst == row);
}

/* The sampled settings from the cheapest on, each with less error than the one before; and the one
 * that the advice names. */
static struct setting_summaries sampled_front(const struct advice *advice)
{
    struct setting_summaries sampled = {0}, front = {0};
    FOR_EACH (setting, &advice->settings) {
        const struct bench_case *work = &setting->fastest.worst->work;
        if (case_is_sampled(work) && case_is_users(work) == case_is_users(&advice->question->work))
            APPEND(&sampled, *setting);
    }
    if (sampled.count)
        qsort(sampled.items, sampled.count, sizeof *sampled.items, compare_costs);
    double least = INFINITY;
    FOR_EACH (setting, &sampled) {
        double used = result_budget_used(setting->fastest.worst);
        if (used < least || is_chosen(setting, advice))
            APPEND(&front, *setting);
        least = fmin(least, used);
    }
    return front;
}

/* A long front keeps its chosen setting, and others evenly spaced on the way there. */
static void put_front(struct table *table, const struct advice *advice, size_t lines)
{
    struct setting_summaries shown = {0}, front = sampled_front(advice);
    FOR_EACH (setting, &advice->settings)
        if (!case_is_sampled(&setting->fastest.worst->work))
            APPEND(&shown, *setting);
    size_t room = lines > shown.count + 1 ? lines - shown.count : 1, chosen = 0;
    while (chosen + 1 < front.count && !is_chosen(&front.items[chosen], advice))
        chosen++;
    size_t count = front.count < room ? front.count : room;
    for (size_t k = 0; k < count; k++)
        APPEND(&shown, front.items[chosen < count ? k
                                   : count > 1    ? k * chosen / (count - 1)
                                                  : chosen]);
    for (size_t k = 0; k < shown.count; k++)
        add_setting(table, advice, k ? NULL : case_question(&advice->question->work),
                    &shown.items[k]);
}

void view_fronts(struct view *view, const struct advices *advices)
{
    struct table table = {0};
    size_t lines = LINES_OF_FRONTS / advices->count;
    FOR_EACH (advice, advices)
        put_front(&table, advice, lines > LEAST_LINES_A_FRONT ? lines : LEAST_LINES_A_FRONT);
    view_table(view, &table);
}
