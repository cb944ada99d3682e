/* The table of one panel. */
#include <math.h>

#include "results/advice.h"
#include "support/words.h"
#include "views/summary.h"

/* Away from their defaults, all settings that the rows share; at them, the few that matter most. */
static bool belongs_in_title(const struct setting *setting, const struct bench_case *work)
{
    bool said_already = setting == &map_setting || setting == &queries_setting;
    return case_text(work, setting) && setting->part & (PART_MAP | PART_ROWS | PART_QUESTION) &&
           !said_already && (setting->in_title || !case_has_default(work, setting));
}

const char *map_words(const struct result *row)
{
    const char *scale =
        case_uses_metres(&row->work) ? textf(", %g m a pixel", row->metres_per_pixel) : "";
    return textf("%s (%.0f x %.0f%s)", row->work.map, row->map_width, row->map_height, scale);
}

const char *panel_title(const struct row_list *panel)
{
    const struct result *row = panel_traits(panel).fullest;
    const struct bench_case *work = &row->work;
    const char *title = case_question(work), *details = NULL;
    if (row->map_crc32)
        title = textf("%s on %s", title, map_words(row));
    if (!growth_of(row) && work->phase == PHASE_RUN) {
        details = textf("%s quer%s", spell_count(row->rows), row->rows == 1 ? "y" : "ies");
        if (!isnan(row->extended.queries))
            details = textf("%s a batch, %s scored", details, spell_count(row->extended.queries));
    }
    FOR_EACH_SETTING (setting)
        if (belongs_in_title(setting, work))
            details = join_words(details, ", ",
                                 textf("%s %s", setting->field.name, case_text(work, setting)));
    return details ? textf("%s: %s", title, details) : title;
}

/* Only answers are sure to take nanoseconds, so the times of other phases name their unit. */
static const char *ns_cell(const struct result *row, double ns)
{
    if (isnan(ns))
        return NULL;
    return row->work.phase == PHASE_RUN ? spell_figure(ns) : spell_seconds(ns * 1e-9);
}

/* The warm time with its mark and its spread. `row` may be NULL. */
static const char *time_cell(const struct result *row)
{
    if (!row || isnan(row->ns))
        return NULL;
    const char *mark = row->on_front ? "*" : row->on_sampled_front ? "+" : "";
    const char *figure = row->work.phase != PHASE_RUN ? ns_cell(row, row->ns)
                         : growth_of(row)             ? metric_words(growth_of(row)->cost, row)
                                                      : textf("%s%s", mark, spell_figure(row->ns));
    return row->repetitions.count < 2
               ? textf("%s     ", figure)
               : textf("%s ±%-3s", figure, textf("%.0f%%", 100 * row->spread));
}

static const char *time_heading(const struct result *row)
{
    if (row->work.phase != PHASE_RUN)
        return case_text(&row->work, &phase_setting);
    return growth_of(row) ? growth_of(row)->cost->heading : "ns/query";
}

static const char *spell_payback(double queries)
{
    return isinf(queries) ? "never" : spell_count(queries);
}

/* The settings that tell a panel's rows apart. */
static void put_choices(struct table *table, const struct result *row)
{
    FOR_EACH_SETTING (setting) {
        if (setting->part != PART_METHOD)
            continue;
        const char *heading = setting->field.name;
        const char *text =
            setting->always_named || setting->in_row || !case_has_default(&row->work, setting)
                ? case_text(&row->work, setting)
                : NULL;
        if (growth_of(row) && setting == growth_of(row)->size)
            text = spell_count(row->rows);
        if (setting->field.type == FIELD_POLYGON)
            text = points_words(row);
        if (setting == &step_setting) {
            heading = textf("%s %s", heading, result_unit(row));
            text = text ? textf("%g", result_length(row, result_step(row))) : NULL;
        }
        bool is_word = setting->unlabelled || !setting->always_named;
        (is_word ? table_text : table_figure)(table, heading, text);
    }
}

static void put_metrics(struct table *table, const struct row_list *panel, const struct result *row)
{
    FOR_EACH_METRIC (metric, case_workload(&row->work)) {
        double value = metric_value(metric, row), whole = NAN;
        if (growth_of(row) && metric == growth_of(row)->cost)
            continue;
        if (metric->heading)
            table_figure(table, fill_in(metric->heading, result_unit(row)),
                         metric->only_if_any && value == 0 ? NULL
                                                           : metric_cell(metric, row, value));
        /* Some rows may count none, and must still agree on the column's heading. */
        for (size_t k = 0; metric->rate_heading && k < panel->count; k++)
            whole = fmax(whole, metric_value(metric->of, panel->items[k]));
        if (metric->rate_heading)
            table_figure(table, fill_in(metric->rate_heading, spell_count(whole)),
                         isnan(value) ? NULL : metric_words(metric, row));
    }
}

/* A setting's times without and with the index share a line. */
static void fill_by_index(struct table *table, const struct row_list *panel)
{
    FOR_EACH_ROW (row, panel) {
        const struct result *twin = result_twin(panel, row);
        const struct result *without = case_is_indexed(&row->work) ? NULL : row;
        const struct result *with = without ? twin : row;
        if (twin && !without)
            continue;

        table_row(table);
        put_choices(table, row);
        table_text(table, "backend", result_engine(row));
        table_end_keys(table);
        const char *heading = time_heading(row);
        table_figure(table, heading, time_cell(without));
        table_figure(table,
                     row->work.phase == PHASE_RUN ? "ns with index" : textf("index %s", heading),
                     time_cell(with));
        table_figure(table, "cold", without ? ns_cell(row, without->cold_ns) : NULL);
        table_figure(table, "cold with index", with ? ns_cell(row, with->cold_ns) : NULL);
        table_number(table, "pay-back", with ? with->payback : NAN, spell_payback);
        table_number(table, "instructions", row->instructions, spell_count);
        put_metrics(table, panel, row);
        const struct result *cut = twin && !row->cut_short ? twin : row;
        table_figure(table, "cut to rows", cut->cut_short ? spell_count(cut->rows) : NULL);
    }
}

static void put_engine(struct table *table, const struct result *row)
{
    struct bench_case alone = row->work;
    alone.threads = 1;
    const char *cell = time_cell(row);
    if (cell && row->cut_short)
        cell = textf("(%s) %s", size_words(row), cell);
    table_figure(table,
                 textf("%s %s\t%s", row->backend, time_heading(row), case_key(&alone, PART_ENGINE)),
                 cell);
}

/* A setting's speeds on every engine share a line. */
static void fill_by_engine(struct table *table, const struct row_list *panel)
{
    bool has_threads = panel_traits(panel).has_threads;
    struct row_lists lines = {0};
    FOR_EACH_ROW (row, panel)
        add_to_group(&lines, textf("%s/%d", case_key(&row->work, PART_METHOD), row->work.threads),
                     row);
    FOR_EACH (line, &lines) {
        const struct result *first = line->items[0];
        table_row(table);
        put_choices(table, first);
        table_figure(table, "threads", has_threads ? textf("%d", first->work.threads) : NULL);
        table_end_keys(table);
        put_metrics(table, panel, first);
        FOR_EACH_ROW (row, line)
            put_engine(table, row);
    }
}

static const char *preparation(const struct result *row)
{
    if (row->work.plugin)
        return textf("%s prepares in %s%s.", row->backend, spell_seconds(row->prepare_seconds),
                     row->bytes > 0 ? textf(" and holds %s", spell_bytes(row->bytes)) : "");
    bool rays = row->work.method == HM_METHOD_EXACT && case_needs(&row->work, NEEDS_RAY_INDEX);
    return textf("The index %sbuilds in %s and holds %s.", rays ? "for exact rays " : "",
                 spell_seconds(row->index_seconds), spell_bytes(row->index_bytes));
}

/* One sentence for each plug-in, and for each size of index. */
static void view_preparations(struct view *view, const struct row_list *panel)
{
    struct row_lists prepared = {0};
    FOR_EACH_ROW (row, panel)
        if (row->work.plugin || row->index_bytes > 0)
            add_to_group(&prepared,
                         row->work.plugin ? row->work.plugin : spell_bytes(row->index_bytes), row);
    const char *text = NULL;
    FOR_EACH (rows, &prepared)
        text = join_words(text, " ", preparation(rows->items[0]));
    view_paragraph(view, text);
}

void view_shortfalls(struct view *view, const struct row_list *panel)
{
    const struct score *fullest = result_score(panel_traits(panel).fullest);
    size_t cut = 0;
    double fewest = INFINITY;
    FOR_EACH_ROW (row, panel) {
        cut += row->cut_short;
        fewest = fmin(fewest, row->rows);
    }
    const char *name = case_question(&panel->items[0]->work);
    if (cut)
        view_paragraph(
            view, textf("For %s, %zu row%s cut short by --time-cap, and measured on as few as %s.",
                        name, cut, cut > 1 ? "s were" : " was", spell_count(fewest)));
    if (!isnan(fullest->checked))
        view_paragraph(view,
                       textf("For %s, the classic loops had time to confirm the exact answers to "
                             "%s of the %s queries; the rest are the library's alone.",
                             name, spell_count(fullest->checked), spell_count(fullest->queries)));
}

void view_panel(struct view *view, const struct row_list *panel, const char *cpu)
{
    struct table table = {0};
    view_heading(view, cpu ? textf("%s; on %s", panel_title(panel), cpu) : panel_title(panel));
    /* Engines share a line only where they differ in nothing that is ranked. */
    if (growth_of(panel->items[0]) && isnan(result_error(panel->items[0])))
        fill_by_engine(&table, panel);
    else
        fill_by_index(&table, panel);
    view_table(view, &table);
    view_preparations(view, panel);
    view_shortfalls(view, panel);
}
