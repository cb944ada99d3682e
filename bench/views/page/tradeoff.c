/* What each setting of a panel costs and how far it errs: as a chart, and as a heat table. */
#include <math.h>
#include <stdlib.h>

#include "support/words.h"
#include "views/page/chart.h"

/* Pixels. A smaller error is drawn as 0, or it would stretch the scale. */
#define LEAST_LENGTH 1e-3

/* In percent, as a count, or in the user's unit of length. */
static double shown_error(const struct result *row)
{
    const struct metric *metric = result_main_metric(row);
    double error = metric_rate(metric, row);
    if (metric_is_rate(metric, row))
        return 100 * error;
    return metric->unit == UNIT_PIXELS && error < LEAST_LENGTH ? 0
                                                               : metric_shown(metric, row, error);
}

static bool is_shown_in_percent(const struct result *row)
{
    return metric_is_rate(result_main_metric(row), row) ||
           result_main_metric(row)->unit == UNIT_SHARE;
}

/* The figure that decides whether a row is within a budget. */
static const char *judgement_of(const struct result *row, const struct budget *budget)
{
    const char *name = budget->metric->budget->field.name,
               *side = budget->figure <= budget->limit ? "within" : "over";
    if (budget->metric->of)
        return textf("up to %s at 95%% confidence: %s --%s %g", spell_percent(budget->figure / 100),
                     side, name, budget->limit);
    return textf("%s at p99: %s --%s %g", length_words(row, budget->figure), side, name,
                 result_length(row, budget->limit));
}

static const char *with_time(const char *tip, double ns, const char *words)
{
    return isnan(ns) ? tip : textf("%s\n%s ns %s", tip, spell_figure(ns), words);
}

static const char *tip_of(const struct result *row)
{
    if (growth_of(row))
        return growth_tip(row);
    const char *tip = textf("%s\n%s", setting_words(NULL, row), engine_words(row));
    tip = with_time(tip, row->ns, textf("a query, ±%.0f%%", 100 * row->spread));
    tip = with_time(tip, row->cold_ns, "a query, with cold caches");
    tip = with_time(tip, row->single_ns, "a single call");
    tip = with_time(tip, row->cold_single_ns, "a single call, with cold caches");
    tip = textf("%s%s", tip, metrics_tip(row));
    struct budgets budgets = result_budgets(row);
    for (size_t k = 0; k < budgets.count; k++)
        tip = textf("%s\n%s", tip, judgement_of(row, &budgets.items[k]));
    return row->on_front ? textf("%s\non the Pareto front", tip) : tip;
}

static const char *engine_of(const struct result *row)
{
    return case_key(&row->work, PART_ENGINE);
}

/* The engine that has the most rows gets the colours. Of two with as many, it is the one whose rows
 * end first. */
static const char *main_engine(const struct row_list *panel)
{
    struct row_lists engines = {0};
    struct row_list most = {0};
    FOR_EACH_ROW (row, panel) {
        size_t place = add_to_group(&engines, engine_of(row), row);
        most = engines.items[place].count > most.count ? engines.items[place] : most;
    }
    return most.key;
}

/* The setting as the user gave it; NULL if it plays no part. */
static const char *samples_of(const struct result *row)
{
    return case_uses(&row->work, &samples_setting) ? textf("%d", row->work.samples) : NULL;
}

static const char *step_of(const struct result *row)
{
    return case_uses(&row->work, &step_setting)
               ? textf("%g\u00a0%s", result_length(row, result_step(row)), result_unit(row))
               : NULL;
}

/* A march in many directions has a line for each step. Otherwise one line has all the settings. */
static const char *series_of(const struct result *row)
{
    if (growth_of(row))
        return growth_of(row)->series(&row->work);
    if (samples_of(row) && step_of(row))
        return textf("step %s", step_of(row));
    return method_name(row->work.method);
}

/* What tells the points of a line apart. */
static const char *label_of(const struct result *row)
{
    if (growth_of(row))
        return spell_count(row->rows);
    return samples_of(row) ? samples_of(row) : step_of(row);
}

static bool is_exact(const struct result *row)
{
    return case_uses(&row->work, &method_setting) && row->work.method == HM_METHOD_EXACT;
}

static bool is_plain(const struct result *row)
{
    return row->work.backend == BACKEND_PLAIN;
}

static double cost_of(const struct result *row, bool cold)
{
    return cold ? row->cold_ns : result_cost(row);
}

struct plotting {
    const char *engine;
    struct panel_traits traits;
    struct row_lists series, others;
};

static struct chart_point point_of(struct plotting *plotting, const struct result *row)
{
    bool indexed = case_is_indexed(&row->work), exact = is_exact(row);
    struct chart_point point = {
        .x = cost_of(row, plotting->traits.is_cold),
        .y = shown_error(row),
        .line = growth_of(row) ? result_line(row)
                               : textf("%s/%d/%s", engine_of(row), indexed, series_of(row)),
        .tip = tip_of(row),
        .ringed = row->on_front,
        .on_band = row->on_sampled_front};
    if (plotting->traits.has_index && case_is_library(&row->work)) {
        point.dash = !indexed;
        point.way = indexed ? "with the index" : "no index";
    }
    /* The colours go to the sampled settings as a user's own loop would run them. */
    if (plotting->traits.has_plain && case_is_sampled(&row->work)
            ? !is_plain(row)
            : engine_of(row) != plotting->engine) {
        size_t known = plotting->others.count;
        point.group = result_engine(row);
        point.look = LOOK_GREY - (int)add_to_group(&plotting->others, point.group, row);
        point.label = plotting->others.count > known ? point.group : NULL;
        return point;
    }
    point.group =
        is_plain(row) && !growth_of(row) ? textf("%s, own loop", series_of(row)) : series_of(row);
    point.look = exact ? LOOK_EXACT : (int)add_to_group(&plotting->series, point.group, row);
    if (exact && !point.dash)
        point.label = "exact";
    else if (point.look == 0 && !point.dash)
        point.label = label_of(row);
    return point;
}

/* In the unit of shown_error. */
static double shown_budget(const struct result *row)
{
    double limit = budget_limit(result_main_metric(row), row);
    return is_shown_in_percent(row) ? limit : metric_shown(result_main_metric(row), row, limit);
}

/* Rules the budget across the chart, if it is about the figure that the chart shows. */
static void set_budget(struct chart *chart, const struct result *row)
{
    const struct metric *shown = result_main_metric(row);
    struct budgets budgets = result_budgets(row);
    chart->limit = shown_budget(row);
    for (size_t k = 0; k < budgets.count; k++)
        if (budgets.items[k].metric->budget == shown->budget && shown->role != JUDGED_BESIDE)
            chart->limit_name = is_shown_in_percent(row)
                                    ? textf("budget, %g%%", chart->limit)
                                    : textf("budget, %g %s", chart->limit, result_unit(row));
}

void write_tradeoff(struct page *page, const struct row_list *panel)
{
    const struct result *first = panel->items[0], *last = panel->items[panel->count - 1];
    const struct advice *advice = advice_on(&page->advices, first);
    const struct growth *growth = growth_of(first);
    struct plotting plotting = {.engine = main_engine(panel), .traits = panel_traits(panel)};
    struct chart chart = {.ring_name = "Pareto front", .band_name = "front among sampled settings"};
    const struct result *chosen = NULL, *sampled = NULL;
    if (advice && advice_choice(advice)->within_budget)
        chosen = panel_choice(panel, advice_choice(advice));
    if (advice && advice->cheapest_sampled.within_budget)
        sampled = panel_choice(panel, &advice->cheapest_sampled);
    bool has_errors = false;
    FOR_EACH_ROW (row, panel) {
        struct chart_point point = point_of(&plotting, row);
        point.leads = row == chosen || row == sampled;
        if (point.leads)
            point.label = row != chosen ? "or this" : is_exact(row) ? "use exact" : "use this";
        has_errors |= point.y > 0 || case_is_sampled(&row->work);
        chart_add(&chart, point);
    }
    if (!has_errors)
        return;
    chart.x.title = textf("Cost (%s%s)", growth ? growth->cost->title : "ns a query",
                          plotting.traits.is_cold ? ", cold" : "");
    chart.y.title = metric_axis_title(result_main_metric(first), first);
    if (growth) {
        chart_write(page, &chart, textf("%s against cost", chart.y.title),
                    textf("Up and to the left is better. Both axes are logarithmic. Numbers along "
                          "a line count its %s.",
                          growth->size->field.name));
        return;
    }
    if (advice)
        set_budget(&chart, first);
    chart_write(page, &chart, "Error against cost",
                textf("Down and to the left is better. Both axes are logarithmic.%s",
                      samples_of(last) ? " Numbers along a line count its samples." : ""));
}

/* ---- The heat table: a line for each label of the chart, and a column for each series ---- */

enum { SHADES = 6 };

/* The plain loop if it was run, else the fastest engine. */
static const struct result *row_of_cell(const struct row_list *line, const char *column, bool cold)
{
    const struct result *fastest = NULL;
    FOR_EACH_ROW (row, line) {
        if (same_text(series_of(row), column) &&
            (!fastest || is_plain(row) > is_plain(fastest) ||
             (is_plain(row) == is_plain(fastest) && cost_of(row, cold) < cost_of(fastest, cold))))
            fastest = row;
    }
    return fastest;
}

static void write_cell(struct page *page, const struct result *row, const struct chart_axis *errors,
                       bool cold)
{
    if (!row) {
        fputs("<td></td>", page->file);
        return;
    }
    double error = shown_error(row);
    fprintf(page->file, "<td class=\"shade-%d\" %s><b>%s%s%s</b>",
            (int)((double)SHADES * axis_place(errors, error)), tip_attribute(tip_of(row)),
            result_is_within_budget(row) ? "✓ " : "", spell_figure(error),
            is_shown_in_percent(row) ? "%" : "");
    if (!isnan(cost_of(row, cold)))
        fprintf(page->file, "<small>%s ns</small>", spell_figure(cost_of(row, cold)));
    fputs("</td>\n", page->file);
}

/* From the shortest step to the longest, wherever in the panel each first comes. */
static int compare_columns(const void *left, const void *right)
{
    const struct result *a = ((const struct row_list *)left)->items[0];
    const struct result *b = ((const struct row_list *)right)->items[0];
    int order = ORDER(result_step(a), result_step(b));
    return order ? order : compare_rows_in_table(a, b);
}

void write_heat_table(struct page *page, const struct row_list *panel)
{
    struct row_lists lines = {0}, columns = {0};
    struct chart_axis errors = {0};
    const struct result *sampled = NULL;
    FOR_EACH_ROW (row, panel) {
        if (!case_is_sampled(&row->work) || row->work.plugin || isnan(shown_error(row)))
            continue;
        sampled = row;
        add_to_group(&lines, label_of(row), row);
        add_to_group(&columns, series_of(row), row);
        axis_include(&errors, shown_error(row));
    }
    if (!sampled)
        return;
    qsort(columns.items, columns.count, sizeof *columns.items, compare_columns);
    axis_include(&errors, shown_budget(sampled)); /* so that nothing far over it looks mild */
    struct panel_traits traits = panel_traits(panel);
    figure_begin(page, "Every sampled setting");
    page_element(page, "p", "axis-title", metric_axis_title(result_main_metric(sampled), sampled));
    fprintf(page->file, "<div class=\"scroll\"><table class=\"heat probe\"><tr><th>%s</th>",
            samples_of(sampled) ? "samples" : "step");
    FOR_EACH (column, &columns)
        page_element(page, "th", NULL, column->key);
    FOR_EACH (line, &lines) {
        fprintf(page->file, "</tr><tr><th scope=\"row\">%s</th>", line->key);
        FOR_EACH (column, &columns)
            write_cell(page, row_of_cell(line, column->key, traits.is_cold), &errors,
                       traits.is_cold);
    }
    fputs("</tr></table></div>\n", page->file);
    figure_end(
        page,
        textf("A stronger shade errs more; ✓ is within the budget%s. The %stime is that of %s.",
              is_shown_in_percent(sampled) ? " at 95% confidence" : "",
              traits.is_cold ? "cold " : "",
              traits.has_plain ? "a loop of your own" : "the fastest engine"));
}
