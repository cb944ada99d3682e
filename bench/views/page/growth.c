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

const char *growth_tip(const struct result *row)
{
    return textf("%s, %s\n%s%s", growth_of(row)->series(&row->work), size_words(row),
                 result_engine(row), metrics_tip(row));
}

void write_choices(struct page *page, const struct row_list *panel)
{
    struct texts sentences = {0};
    FOR_EACH_ROW (row, panel)
        growth_of(row)->explain(&row->work, &sentences);
    fputs("<ul class=\"choices\">\n", page->file);
    FOR_EACH (sentence, &sentences)
        page_element(page, "li", NULL, *sentence);
    fputs("</ul>\n", page->file);
}

static int compare_sizes(const void *left, const void *right)
{
    const struct chart_point *a = left, *b = right;
    int order = ORDER(a->x, b->x);
    return order ? order : a->dash != b->dash ? a->dash - b->dash : a->look - b->look;
}

/* The series and the engines that have a look and a dash so far. */
struct styles {
    struct row_lists series, engines;
};

static struct chart_point point_of(const struct metric *metric, const struct result *row,
                                   struct styles *styles)
{
    const char *series = growth_of(row)->series(&row->work);
    return (struct chart_point){
        .x = row->rows,
        .y = metric_shown(metric, row, metric_value(metric, row)),
        .look = (int)add_to_group(&styles->series, series, row),
        .dash = (int)add_to_group(&styles->engines, case_key(&row->work, PART_ENGINE), row),
        .group = series,
        .way = result_engine(row),
        .line = result_line(row),
        .tip = growth_tip(row)};
}

/* A chart for each value of the facet. They share one scale. */
static void write_metric(struct page *page, const struct row_list *panel,
                         const struct metric *metric)
{
    const struct growth *growth = growth_of(panel->items[0]);
    const char *name = metric == growth->cost ? "Cost" : capitalised(metric->title), *value;
    struct chart_axis scale = {.title = metric == growth->cost
                                            ? metric->title
                                            : metric_axis_title(metric, panel->items[0])};
    struct styles styles = {0};
    FOR_EACH_ROW (row, panel)
        axis_include(&scale, point_of(metric, row, &styles).y);
    for (int facet = 0; (value = field_choice(&growth->facet->field, facet)); facet++) {
        struct chart chart = {.x.title = growth->size_title, .y = scale};
        FOR_EACH_ROW (row, panel)
            if (!strcmp(case_text(&row->work, growth->facet), value))
                chart_add(&chart, point_of(metric, row, &styles));
        if (!chart.points.count)
            continue;
        qsort(chart.points.items, chart.points.count, sizeof(struct chart_point), compare_sizes);
        chart_write(page, &chart, textf("%s with %s", name, facet_words(growth, value)),
                    textf("%s is better. Both axes are logarithmic.",
                          metric->better == HIGHER_IS_BETTER ? "Higher" : "Lower"));
    }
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
        if (metric->title && metric != growth->cost && !isnan(metric_value(metric, row)))
            figures =
                join_words(figures, ", ", textf("%s %s", metric_words(metric, row), metric->title));
    return textf("%s, %s: %s.", size_words(row),
                 facet_words(growth, case_text(&row->work, growth->facet)),
                 figures ? figures : "not scored");
}

static void draw_trails(struct page *page, const struct illustration *illustration,
                        const char *title)
{
    static const struct colour palette[] = {[SHADE_NONE] = {0, 0, 0, 0},
                                            [SHADE_FAINT] = {30, 140, 230, 110},
                                            [SHADE_MEDIUM] = {30, 140, 230, 180},
                                            [SHADE_STRONG] = {30, 140, 230, 255},
                                            [SHADE_ALARM] = {225, 75, 0, 255}};
    double cell = illustration->cell;
    map_picture_begin(page, illustration, title);
    fprintf(page->file, "<svg viewBox=\"0 0 %.3f %.3f\" preserveAspectRatio=\"none\">",
            illustration->map.width / cell, illustration->map.height / cell);
    raster_write(page, &illustration->shades, palette, COUNT_OF(palette));
    fputs("</svg>", page->file);
    map_picture_end(page);
}

void write_trails(struct page *page, const struct row_list *panel)
{
    const struct growth *growth = growth_of(panel->items[0]);
    const struct illustration *next = page->illustrations->items,
                              *end = next + page->illustrations->count;
    while (next < end && next->row->panel != panel->items[0]->panel)
        next++;
    if (next < end && next->no_map)
        write_no_picture(page, next->no_map);
    if (next == end || next->no_map)
        return;
    struct picture_words words = growth->picture_words(next->row);
    fputs("<div class=\"whole\">", page->file);
    page_element(page, "h3", NULL, words.title);
    page_element(page, "p", "note", words.note);
    fputs("<div class=\"gallery\">\n", page->file);
    for (; next < end && next->row->panel == panel->items[0]->panel; next++) {
        figure_begin(page, growth->series(&next->row->work));
        if (next->not_replayed)
            write_no_picture(page, next->not_replayed);
        else
            draw_trails(page, next, words.title);
        figure_end(page, caption_of(growth, next->row));
    }
    fputs("</div></div>\n", page->file);
}
