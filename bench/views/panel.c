/* The table of one panel. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "results/advice.h"
#include "support/words.h"
#include "views/summary.h"

static bool is_crowd(const struct result *row)
{
    return case_kind(&row->work)->result == RESULT_STATE;
}

/* Away from their defaults, all settings that the rows share; at them, the few that matter most. */
static bool belongs_in_title(enum setting_id id, const struct bench_case *work)
{
    const uint64_t said_already = WITH(SETTING_MAP) | WITH(SETTING_QUERIES);
    const uint64_t always =
        WITH(SETTING_PLACEMENT) | WITH(SETTING_RADIUS) | WITH(SETTING_REACH) | WITH(SETTING_TICKS);
    return case_text(work, id) && settings[id].part & (PART_MAP | PART_ROWS | PART_QUESTION) &&
           !(WITH(id) & said_already) && (WITH(id) & always || !case_has_default(work, id));
}

const char *map_words(const struct result *row)
{
    const char *scale =
        case_uses_metres(&row->work) ? internf(", %g m a pixel", row->metres_per_pixel) : "";
    return internf("%s (%.0f x %.0f%s)", row->work.map, row->map_width, row->map_height, scale);
}

/* The row that was scored on the most queries, as all are unless the time cap held some back. */
static const struct result *fullest_row(const struct panel *panel)
{
    const struct result *fullest = panel->items[0];
    for (size_t k = 1; k < panel->count; k++)
        if (result_score(panel->items[k])->queries > result_score(fullest)->queries)
            fullest = panel->items[k];
    return fullest;
}

const char *panel_title(const struct panel *panel)
{
    const struct result *row = fullest_row(panel);
    const struct bench_case *work = &row->work;
    const char *title = case_question(work), *separator = ": ";
    if (row->map_crc32)
        title = internf("%s on %s", title, map_words(row));
    if (!is_crowd(row) && work->phase == PHASE_RUN) {
        title = internf("%s: %s queries", title, spell_count(row->rows));
        if (!isnan(row->extended.queries))
            title = internf("%s a batch, %s scored", title, spell_count(row->extended.queries));
        separator = ", ";
    }
    for (enum setting_id s = 0; s < SETTING_COUNT; s++) {
        const char *name = settings[s].field.name;
        if (belongs_in_title(s, work)) {
            title = internf("%s%s%s %s", title, separator, name, case_text(work, s));
            separator = ", ";
        }
    }
    return title;
}

static const char *with_spread(const char *figure, const struct result *row)
{
    if (row->repetitions.count < 2)
        return internf("%s     ", figure);
    return internf("%s ±%-3s", figure, internf("%.0f%%", 100 * row->spread));
}

static const char *time_cell(const struct result *row)
{
    if (isnan(row->ns))
        return NULL;
    if (row->work.phase != PHASE_RUN)
        return with_spread(spell_seconds(row->ns * 1e-9), row);
    if (is_crowd(row))
        return with_spread(spell_figure(1e3 / row->ns), row);
    const char *mark = row->on_front ? "*" : row->on_sampled_front ? "+" : "";
    return with_spread(internf("%s%s", mark, spell_figure(row->ns)), row);
}

static const char *count_cell(double count)
{
    return isnan(count) ? NULL : isinf(count) ? "never" : spell_count(count);
}

static const char *share_cell(double part, double whole)
{
    return isnan(part) ? NULL : spell_percent(part / fmax(whole, 1));
}

static void put_length(struct table *table, const char *heading, const struct result *row,
                       double pixels)
{
    table_figure(table, heading, isnan(pixels) ? NULL : spell_figure(result_length(row, pixels)));
}

static const char *figure_cell(double figure)
{
    return isnan(figure) ? NULL : spell_figure(figure);
}

/* Columns that would be all zeros for most engines show only where one errs. */
static void put_rare_errors(struct table *table, const struct result *row)
{
    const struct score *score = result_score(row);
    put_length(table, "position p99", row,
               score->point_error_max > 0 ? score->point_error_p99 : (double)NAN);
    table_figure(table, "direction p99",
                 score->direction_error_max > 0
                     ? internf("%s°", spell_figure(score->direction_error_p99))
                     : NULL);
    table_figure(table, "wrong", score->wrong > 0 ? count_cell(score->wrong) : NULL);
}

static void put_score(struct table *table, const struct panel *panel, const struct result *row)
{
    const struct score *score = result_score(row);
    double hits = NAN; /* some rows may count none, and must still agree on the column's heading */
    for (size_t k = 0; k < panel->count; k++)
        hits = fmax(hits, result_score(panel->items[k])->true_hits);
    table_figure(table, "missed", count_cell(score->missed));
    table_figure(table, internf("of %s hits", spell_count(hits)),
                 share_cell(score->missed, score->true_hits));
    table_figure(table, "false hits", score->false_hits > 0 ? count_cell(score->false_hits) : NULL);
    put_length(table, internf("error %s: mean", result_unit(row)), row, score->error_mean);
    put_length(table, "p99", row, score->error_p99);
    put_length(table, "max", row, score->error_max);
    table_figure(table, "tunnel", share_cell(score->tunnelled, score->answers));
    put_length(table, internf("depth %s: p99", result_unit(row)), row, score->depth_p99);
    put_length(table, "max\tdepth", row, score->depth_max);
    table_figure(table, "moving", share_cell(row->moving.missed, row->moving.true_hits));
    table_figure(table, "look-ups", figure_cell(score->lookups));
    put_rare_errors(table, row);
}

/* The row itself if it has no twin. */
static const struct result *find_twin(const struct panel *panel, const struct result *row)
{
    for (size_t k = 0; k < panel->count; k++)
        if (result_is_twin(row, panel->items[k]))
            return panel->items[k];
    return row;
}

/* A setting's times without and with the index share a line. */
static void fill_queries(struct table *table, const struct panel *panel)
{
    for (size_t k = 0; k < panel->count; k++) {
        const struct result *row = panel->items[k], *twin = find_twin(panel, row);
        bool has_index = case_is_indexed(&row->work);
        if (twin != row && has_index)
            continue;

        table_row(table);
        table_text(table, "method", case_text(&row->work, SETTING_METHOD));
        table_figure(table, "samples", case_text(&row->work, SETTING_SAMPLES));
        table_figure(table, internf("step %s", result_unit(row)),
                     case_uses(&row->work, SETTING_STEP)
                         ? internf("%g", result_length(row, result_step(row)))
                         : NULL);
        table_text(table, "backend", result_engine(row));
        table_end_keys(table);
        const char *phase =
            row->work.phase == PHASE_RUN ? NULL : case_text(&row->work, SETTING_PHASE);
        table_figure(table, phase ? phase : "ns/query", has_index ? NULL : time_cell(row));
        table_figure(table, phase ? internf("index %s", phase) : "ns with index",
                     twin != row || has_index ? time_cell(twin) : NULL);
        table_figure(table, "pay-back", count_cell(twin->payback));
        table_figure(table, "instructions", count_cell(row->instructions));
        put_score(table, panel, row);
        table_figure(table, "cut to rows",
                     count_cell(row->cut_short    ? row->rows
                                : twin->cut_short ? twin->rows
                                                  : (double)NAN));
    }
}

static bool is_threaded(const struct panel *panel)
{
    for (size_t k = 0; k < panel->count; k++)
        if (panel->items[k]->work.threads > 1)
            return true;
    return false;
}

static const char *crowd_line(const struct bench_case *work)
{
    return internf("%s/%d", case_key(work, PART_CROWD), work->threads);
}

/* A crowd's speeds on every engine share a line. */
static void fill_crowd(struct table *table, const struct panel *panel, const struct result *first)
{
    const struct bench_case *work = &first->work;
    table_row(table);
    table_text(table, "policy", case_text(work, SETTING_POLICY));
    table_figure(table, "directions", case_text(work, SETTING_DIRECTIONS));
    table_text(table, "corners", work->corners ? case_text(work, SETTING_CORNERS) : NULL);
    table_text(table, "target", case_text(work, SETTING_TARGET));
    table_figure(table, "agents", spell_count(first->rows));
    table_figure(table, "threads", is_threaded(panel) ? case_text(work, SETTING_THREADS) : NULL);
    table_end_keys(table);
    table_figure(table, "visited", share_cell(first->score.visited, 1));
    const char *crowd = crowd_line(work);
    for (size_t k = 0; k < panel->count; k++) {
        const struct result *row = panel->items[k];
        const char *unit = work->phase == PHASE_RUN ? "M steps/s" : case_text(work, SETTING_PHASE);
        struct bench_case alone = row->work;
        alone.threads = 1;
        const char *engine = case_key(&alone, PART_ENGINE);
        if (crowd_line(&row->work) == crowd)
            table_figure(table, internf("%s %s\t%s", row->backend, unit, engine),
                         row->cut_short && !isnan(row->ns)
                             ? internf("(%s agents) %s", spell_count(row->rows), time_cell(row))
                             : time_cell(row));
    }
}

static void fill_crowds(struct table *table, const struct panel *panel)
{
    struct texts crowds = {0};
    for (size_t k = 0; k < panel->count; k++)
        if (texts_add_new(&crowds, crowd_line(&panel->items[k]->work)))
            fill_crowd(table, panel, panel->items[k]);
    free(crowds.items);
}

static const char *preparation(const struct result *row)
{
    if (row->work.plugin && row->bytes > 0)
        return internf("%s prepares in %s and holds %s.", row->backend,
                       spell_seconds(row->prepare_seconds), spell_bytes(row->bytes));
    if (row->work.plugin)
        return internf("%s prepares in %s.", row->backend, spell_seconds(row->prepare_seconds));
    if (!(row->index_bytes > 0))
        return NULL;
    bool rays = row->work.method == HM_METHOD_EXACT && case_needs(&row->work, NEEDS_RAY_INDEX);
    return internf("The index %sbuilds in %s and holds %s.", rays ? "for exact rays " : "",
                   spell_seconds(row->index_seconds), spell_bytes(row->index_bytes));
}

/* One sentence for each plug-in, and for each size of index. */
static void view_preparations(struct view *view, const struct panel *panel)
{
    struct texts said = {0};
    const char *text = NULL;
    for (size_t k = 0; k < panel->count; k++) {
        const struct result *row = panel->items[k];
        const char *sentence = preparation(row);
        const char *about = row->work.plugin ? row->work.plugin : spell_bytes(row->index_bytes);
        if (sentence && texts_add_new(&said, about))
            text = text ? internf("%s %s", text, sentence) : sentence;
    }
    if (text)
        view_paragraph(view, text);
    free(said.items);
}

void view_shortfalls(struct view *view, const struct panel *panel)
{
    const struct score *fullest = result_score(fullest_row(panel));
    size_t cut = 0;
    double fewest = INFINITY;
    for (size_t k = 0; k < panel->count; k++) {
        cut += panel->items[k]->cut_short;
        fewest = fmin(fewest, panel->items[k]->rows);
    }
    const char *name = case_question(&panel->items[0]->work);
    if (cut)
        view_paragraph(
            view,
            internf("For %s, %zu row%s cut short by --time-cap, and measured on as few as %s.",
                    name, cut, cut > 1 ? "s were" : " was", spell_count(fewest)));
    if (!isnan(fullest->checked))
        view_paragraph(view,
                       internf("For %s, the classic loops had time to confirm the exact answers to "
                               "%s of the %s queries; the rest are the library's alone.",
                               name, spell_count(fullest->checked), spell_count(fullest->queries)));
}

void view_panel(struct view *view, const struct panel *panel, const char *cpu)
{
    struct table table = {0};
    view_heading(view, cpu ? internf("%s; on %s", panel_title(panel), cpu) : panel_title(panel));
    if (is_crowd(panel->items[0]))
        fill_crowds(&table, panel);
    else
        fill_queries(&table, panel);
    view_table(view, &table);
    view_preparations(view, panel);
    view_shortfalls(view, panel);
}
