#include "views/page/chart.h"

#include <math.h>

#include "support/words.h"

enum { COLOURS = 6, SHAPES = 5, GREY_SHAPES = 3, DASHES = 3 };

void write_shapes(struct page *page)
{
    fputs("<svg class=\"shapes\" aria-hidden=\"true\"><defs>\n"
          "<circle id=\"shape-0\" r=\"3.8\"/>\n"
          "<path id=\"shape-1\" d=\"M-3.4-3.4h6.8v6.8h-6.8z\"/>\n"
          "<path id=\"shape-2\" d=\"M0-4.6 4.4 3.4h-8.8z\"/>\n"
          "<path id=\"shape-3\" d=\"M0-4.8 4.8 0 0 4.8-4.8 0z\"/>\n"
          "<path id=\"shape-4\" d=\"M0 4.6 4.4-3.4h-8.8z\"/>\n"
          "<path id=\"shape-5\" d=\"M-4.6 0 3.4-4.4v8.8z\"/>\n"
          "<path id=\"shape-6\" d=\"M-1.6-4.6h3.2v3h3v3.2h-3v3h-3.2v-3h-3v-3.2h3z\"/>\n"
          "<path id=\"shape-7\" d=\"M4.6 0-3.4-4.4v8.8z\"/>\n"
          "<path id=\"star\" d=\"M0-6.5 1.7-2.3 6.2-2 2.7.9 3.8 5.3 0 2.8-3.8 5.3-2.7.9-6.2-2"
          "-1.7-2.3z\"/>\n"
          "<path id=\"cross\" d=\"M-2.6-2.6 2.6 2.6M-2.6 2.6 2.6-2.6\"/>\n"
          "<circle id=\"ring\" r=\"9.5\"/>\n"
          "</defs></svg>\n",
          page->file);
}

void chart_add(struct chart *chart, struct chart_point point)
{
    if (!isfinite(point.x) || !isfinite(point.y))
        return;
    axis_include(&chart->x, point.x);
    axis_include(&chart->y, point.y);
    APPEND(&chart->points, point);
}

static double across(const struct chart *chart, double x)
{
    return 100 * axis_place(&chart->x, x);
}

static double down(const struct chart *chart, double y)
{
    return 100 - 100 * axis_place(&chart->y, y);
}

static const char *style_of(int look, int dash)
{
    const char *colour = look == LOOK_EXACT ? "ink"
                         : look < 0         ? "grey"
                                            : textf("colour-%d", look % COLOURS);
    return dash ? textf("%s hollow dash-%d", colour, (dash - 1) % DASHES + 1) : colour;
}

/* The start of a mark's element. */
static const char *mark_of(int look, int dash)
{
    int shape = look < 0 ? SHAPES + (LOOK_GREY - look) % GREY_SHAPES : look % SHAPES;
    return textf("<use href=\"#%s\" class=\"mark %s\"",
                 look == LOOK_EXACT ? "star" : textf("shape-%d", shape), style_of(look, dash));
}

void write_legend_entry(struct page *page, const char *drawing, const char *name)
{
    if (name)
        fprintf(page->file,
                "<li><svg viewBox=\"-12 -10 24 20\" aria-hidden=\"true\">%s</svg>%s</li>\n",
                drawing, html_text(name));
}

static const char *line_and_mark(const char *style)
{
    return textf("<path class=\"line %s\" d=\"M-12 0h18\"/>"
                 "<use href=\"#shape-0\" x=\"6\" class=\"mark %s\"/>",
                 style, style);
}

/* The looks of the main series come before the grey ones, and solid lines before broken ones. */
static void write_legend(struct page *page, const struct chart *chart)
{
    struct texts groups = {0}, ways = {0};
    bool ringed = false, banded = false;
    fputs("<ul class=\"legend\">\n", page->file);
    for (int grey = 0; grey <= 1; grey++)
        FOR_EACH (point, &chart->points)
            if ((point->look <= LOOK_GREY) == grey && texts_add_new(&groups, point->group))
                write_legend_entry(page, textf("%s/>", mark_of(point->look, 0)), point->group);
    fputs("</ul><ul class=\"legend\">\n", page->file);
    for (int broken = 0; broken <= 1; broken++)
        FOR_EACH (point, &chart->points) {
            if ((point->dash != 0) == broken && point->way && texts_add_new(&ways, point->way))
                write_legend_entry(page, line_and_mark(style_of(LOOK_GREY, point->dash)),
                                   point->way);
            ringed |= point->ringed;
            banded |= point->on_band;
        }
    if (ringed)
        write_legend_entry(page, "<use href=\"#ring\" class=\"ring\"/>", chart->ring_name);
    if (banded)
        write_legend_entry(page, "<path class=\"band\" d=\"M-8 0h16\"/>", chart->band_name);
    write_legend_entry(page, "<path class=\"limit\" d=\"M-12 0h24\"/>", chart->limit_name);
    fputs("</ul>\n", page->file);
}

static void write_level(struct page *page, const char *style, double y)
{
    fprintf(page->file, "<line class=\"%s\" x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>\n", style, y,
            y);
}

static void write_y_tick(struct page *page, const struct chart *chart, double value)
{
    fprintf(page->file, "<text class=\"tick y\" x=\"-6\" y=\"%.2f%%\" dy=\"4\">%s</text>\n",
            down(chart, value), tick_words(value));
}

static void write_axes(struct page *page, const struct chart *chart)
{
    double ticks[AXIS_MAX_TICKS];
    if (chart->y.has_zero) {
        fprintf(page->file,
                "<rect class=\"strip\" y=\"%.0f%%\" width=\"100%%\" height=\"%.0f%%\"/>",
                100 - 100 * AXIS_ZERO_STRIP, 100 * AXIS_ZERO_STRIP);
        write_y_tick(page, chart, 0);
    }
    for (size_t k = 0, count = axis_ticks(&chart->y, ticks); k < count; k++) {
        write_level(page, "grid", down(chart, ticks[k]));
        write_y_tick(page, chart, ticks[k]);
    }
    for (size_t k = 0, count = axis_ticks(&chart->x, ticks); k < count; k++) {
        double x = across(chart, ticks[k]);
        fprintf(page->file,
                "<line class=\"grid\" x1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"100%%\"/>"
                "<text class=\"tick\" x=\"%.2f%%\" y=\"100%%\" dy=\"17\">%s</text>\n",
                x, x, x, tick_words(ticks[k]));
    }
    write_level(page, "baseline", 100);
}

/* The points on the band, from the left; each step goes along and then down. */
static void write_band(struct page *page, const struct chart *chart)
{
    const struct chart_point *last = NULL;
    for (;;) {
        const struct chart_point *next = NULL;
        FOR_EACH (point, &chart->points) {
            if (point->on_band && (!last || point->x > last->x) && (!next || point->x < next->x))
                next = point;
        }
        if (!next)
            break;
        fprintf(page->file, last ? "H%.2fV%.2f" : "<path class=\"band\" d=\"M%.2f %.2fh0",
                across(chart, next->x), down(chart, next->y));
        last = next;
    }
    if (last)
        fputs("\"/>\n", page->file);
}

static void write_lines(struct page *page, const struct chart *chart)
{
    struct texts drawn = {0};
    FOR_EACH (first, &chart->points) {
        if (!first->line || !texts_add_new(&drawn, first->line))
            continue;
        fprintf(page->file, "<polyline class=\"line %s\" points=\"",
                style_of(first->look, first->dash));
        FOR_EACH (point, &chart->points)
            if (same_text(point->line, first->line))
                fprintf(page->file, "%.2f,%.2f ", across(chart, point->x), down(chart, point->y));
        fputs("\"/>\n", page->file);
    }
}

static void write_marks(struct page *page, const struct chart *chart, bool hollow)
{
    FOR_EACH (point, &chart->points) {
        if ((point->dash != 0) != hollow)
            continue;
        double x = across(chart, point->x), y = down(chart, point->y);
        if (point->ringed)
            fprintf(page->file, "<use href=\"#ring\" class=\"ring\" x=\"%.2f%%\" y=\"%.2f%%\"/>", x,
                    y);
        fprintf(page->file, "%s x=\"%.2f%%\" y=\"%.2f%%\" %s/>\n",
                mark_of(point->look, point->dash), x, y, tip_attribute(point->tip));
    }
}

void chart_write(struct page *page, struct chart *chart, const char *title, const char *caption)
{
    if (!chart->points.count)
        return;
    figure_begin(page, title);
    if (chart->limit_name)
        axis_include(&chart->y, chart->limit);
    page_element(page, "p", "axis-title", textf("↑ %s", chart->y.title));
    fprintf(page->file, "<div class=\"plot\"><svg class=\"probe\" aria-label=\"%s against %s\">\n",
            html_text(chart->y.title), html_text(chart->x.title));
    write_axes(page, chart);
    if (chart->limit_name)
        write_level(page, "limit", down(chart, chart->limit));
    fputs("<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">\n", page->file);
    write_band(page, chart);
    write_lines(page, chart);
    fputs("</svg>\n", page->file);
    write_marks(page, chart, true);
    write_marks(page, chart, false);
    chart_write_labels(page, chart);
    fputs("</svg></div>\n", page->file);
    page_element(page, "p", "axis-title x", textf("%s →", chart->x.title));
    write_legend(page, chart);
    figure_end(page, caption);
}
