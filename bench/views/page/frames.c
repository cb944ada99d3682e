/* Stress results: frame times against the budget, and where a frame's time goes. */
#include <math.h>

#include "support/words.h"
#include "views/page/chart.h"

static const char *times_words(const struct frame_times *times)
{
    return textf("p50 %s ms, p99 %s ms, worst %s ms", spell_figure(times->p50),
                 spell_figure(times->p99), spell_figure(times->worst));
}

static void add_series(struct chart *chart, const struct stress_series *series, int look)
{
    const struct stress_size *fit = stress_largest_fit(series);
    FOR_EACH (size, &series->sizes) {
        struct chart_point point = {.x = size->agents,
                                    .y = size->frame.p50,
                                    .look = look,
                                    .dash = 1,
                                    .group = stress_engine(series),
                                    .way = "median frame",
                                    .line = textf("p50 %d", look),
                                    .tip = textf("%s agents\n%s\n%s", spell_count(size->agents),
                                                 stress_engine(series), times_words(&size->frame))};
        chart_add(chart, point);
        point.y = size->frame.p99;
        point.dash = 0;
        point.way = "p99";
        point.line = textf("p99 %d", look);
        point.ringed = point.leads = size == fit;
        point.label = size == fit ? spell_count(size->agents) : NULL;
        chart_add(chart, point);
    }
}

static void write_frame_times(struct page *page, const struct stress_results *group)
{
    struct chart chart = {.x.title = "Crowd size (agents)",
                          .y.title = "Frame time (ms)",
                          .limit = group->items->budget_ms,
                          .limit_name = textf("budget, %g ms", group->items->budget_ms),
                          .ring_name = "the largest that fits"};
    for (size_t k = 0; k < group->count; k++)
        add_series(&chart, &group->items[k], (int)k);
    chart_write(page, &chart, "Frame times against the budget",
                "A crowd fits if its p99 is under the budget. Both axes are logarithmic.");
}

static void write_stage_bars(struct page *page, const struct stress_series *series)
{
    const struct stress_size *size = stress_largest_fit(series);
    size = size ? size : series->sizes.items;
    fprintf(page->file, "<table class=\"bars probe\"><caption>%s, %s agents</caption>\n",
            html_text(stress_engine(series)), spell_count(size->agents));
    for (int s = 0; s < STAGE_COUNT; s++) {
        const struct frame_times *times = &size->stages[s];
        if (isnan(times->p50))
            continue;
        fprintf(page->file, "<tr %s",
                tip_attribute(textf("%s\n%s", stage_name(s), times_words(times))));
        fprintf(page->file,
                "><th scope=\"row\">%s</th><td class=\"track\"><span style=\"width:%.1f%%\"></span>"
                "</td><td class=\"figure\">%s ms</td></tr>\n",
                stage_name(s), 100 * fmin(times->p50 / size->frame.p50, 1),
                spell_figure(times->p50));
    }
    fputs("</table>\n", page->file);
}

void write_frames(struct page *page)
{
    struct stress_groups groups = stress_groups(&page->results->stress);
    FOR_EACH (group, &groups) {
        fputs("<section>\n", page->file);
        page_element(page, "h2", NULL, "Whole frames");
        page_element(page, "p", "note", group->items->title);
        page_element(page, "p", "note", page_cpu(page, group->items->run));
        fputs("<div class=\"figures\">\n", page->file);
        write_frame_times(page, group);
        figure_begin(page, "Where a frame's time goes");
        FOR_EACH (series, group)
            write_stage_bars(page, series);
        figure_end(page, "Medians, as shares of the median frame.");
        fputs("</div>\n", page->file);
        fold_begin(page, "All the figures");
        view_stress(&page->view, group);
        fold_end(page);
        fputs("</section>\n", page->file);
    }
}
