/* A workload that grows: each of its metrics against its size, and where its paths go. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/words.h"
#include "views/page/chart.h"
#include "views/page/picture.h"

/* "4 directions". */
static const char *facet_words(const struct growth *growth, const char *value)
{
    return textf("%s %s", value, growth->facet->field.name);
}

/* All that sets the work of a line in a chart: the row's choices, but for its size. */
static const char *line_of(const struct growth *growth, const struct result *row)
{
    struct bench_case work = row->work;
    field_parse(&growth->size->field, growth->size->usual, &work, &(struct error){""});
    return case_key(&work, PART_METHOD | PART_ENGINE);
}

static int compare_sizes(const void *left, const void *right)
{
    const struct chart_point *a = left, *b = right;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    return a->dash != b->dash ? a->dash - b->dash : a->look - b->look;
}

static struct chart_point point_of(const struct metric *metric, const struct result *row,
                                   struct texts *engines)
{
    const struct growth *growth = case_workload(&row->work)->growth;
    const char *series = case_text(&row->work, growth->series);
    const char *tip = textf("%s, %s %s\n%s", series, spell_count(row->rows),
                            growth->size->field.name, result_engine(row));
    if (!isnan(row->ns))
        tip = textf("%s\n%s a tick, ±%.0f%%", tip, spell_seconds(row->ns * row->rows * 1e-9),
                    100 * row->spread);
    return (struct chart_point){
        .x = row->rows,
        .y = metric_shown(metric, row, metric_value(metric, row)),
        .look = *(const int *)((const char *)&row->work + growth->series->field.offset),
        .dash = name_number(engines, case_key(&row->work, PART_ENGINE)),
        .group = series,
        .way = result_engine(row),
        .line = line_of(growth, row),
        .tip = textf("%s%s", tip, metrics_tip(row))};
}

/* A chart for each value of the facet. They share one scale. */
static void write_metric(struct page *page, const struct row_list *panel,
                         const struct metric *metric)
{
    const struct growth *growth = case_workload(&panel->items[0]->work)->growth;
    const char *name = metric == growth->speed ? "Throughput" : capitalised(metric->title), *value;
    struct chart_axis scale = {.title = metric_axis_title(metric, panel->items[0])};
    struct texts engines = {0};
    FOR_EACH_ROW (row, panel)
        axis_include(&scale, point_of(metric, row, &engines).y);
    for (int facet = 0; (value = field_choice(&growth->facet->field, facet)); facet++) {
        struct chart chart = {.x.title = growth->size_title, .y = scale};
        FOR_EACH_ROW (row, panel)
            if (!strcmp(case_text(&row->work, growth->facet), value))
                chart_add(&chart, point_of(metric, row, &engines));
        if (!chart.points.count)
            continue;
        qsort(chart.points.items, chart.points.count, sizeof(struct chart_point), compare_sizes);
        chart_write(page, &chart, textf("%s with %s", name, facet_words(growth, value)),
                    textf("%s is better. Both axes are logarithmic.",
                          metric->better == HIGHER_IS_BETTER ? "Higher" : "Lower"));
    }
    free(engines.items);
}

void write_growth(struct page *page, const struct row_list *panel)
{
    FOR_EACH_METRIC (metric, case_workload(&panel->items[0]->work))
        if (metric->title && metric->better != NEITHER_IS_BETTER)
            write_metric(page, panel, metric);
}

/* "1,000 agents, 4 directions: 85% visited." */
static const char *caption_of(const struct growth *growth, const struct result *row)
{
    const char *figures = NULL;
    FOR_EACH_METRIC (metric, case_workload(&row->work))
        if (metric->title && metric != growth->speed && !isnan(metric_value(metric, row)))
            figures =
                join_words(figures, ", ", textf("%s %s", metric_words(metric, row), metric->title));
    return textf("%s %s, %s: %s.", spell_count(row->rows), growth->size->field.name,
                 facet_words(growth, case_text(&row->work, growth->facet)),
                 figures ? figures : "not scored");
}

static void draw_trails(struct page *page, const struct illustration *illustration)
{
    static const struct colour palette[] = {
        {0, 0, 0, 0}, {30, 140, 230, 140}, {30, 140, 230, 200}, {30, 140, 230, 255}};
    const struct raster *visits = &illustration->visits;
    struct raster shades = *visits;
    shades.dots = allocate((size_t)shades.width, (size_t)shades.height);
    for (int32_t k = 0; k < shades.width * shades.height; k++)
        shades.dots[k] =
            (uint8_t)((visits->dots[k] > 0) + (visits->dots[k] >= 8) + (visits->dots[k] >= 64));
    double cell = illustration->cell;
    map_picture_begin(page, illustration, "The map, with the cells that agents visited");
    fprintf(page->file, "<svg viewBox=\"0 0 %.3f %.3f\" preserveAspectRatio=\"none\">",
            illustration->map.width / cell, illustration->map.height / cell);
    raster_write(page, &shades, palette, COUNT_OF(palette));
    fputs("</svg>", page->file);
    map_picture_end(page);
    free(shades.dots);
}

void write_trails(struct page *page, const struct row_list *panel)
{
    const struct growth *growth = case_workload(&panel->items[0]->work)->growth;
    const struct illustration *next = page->illustrations->items,
                              *end = next + page->illustrations->count;
    while (next < end && next->row->panel != panel->items[0]->panel)
        next++;
    if (next < end && next->no_map)
        write_no_picture(page, next->no_map);
    if (next == end || next->no_map)
        return;
    fputs("<div class=\"whole\">", page->file);
    page_element(page, "h3", NULL, growth->pictures_title);
    page_element(page, "p", "note", growth->pictures_note);
    fputs("<div class=\"gallery\">\n", page->file);
    for (; next < end && next->row->panel == panel->items[0]->panel; next++) {
        figure_begin(page, case_text(&next->row->work, growth->series));
        if (next->not_replayed)
            write_no_picture(page, next->not_replayed);
        else
            draw_trails(page, next);
        figure_end(page, caption_of(growth, next->row));
    }
    fputs("</div></div>\n", page->file);
}
