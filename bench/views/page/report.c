/* The page from top to bottom. */
#include "views/formats.h"

#include <stdlib.h>

#include "views/page/chart.h"

/* "caves", "12 maps"; NULL if no row has a map. */
static const char *maps_words(const struct page *page)
{
    if (page->map_count > 1)
        return textf("%zu maps", page->map_count);
    FOR_EACH (row, &page->results->rows)
        if (row->map_crc32)
            return row->work.map;
    return NULL;
}

static void write_figures(struct page *page, const struct row_list *panel)
{
    const struct result *row = panel->items[0];
    if (growth_of(row))
        write_choices(page, panel);
    fputs("<div class=\"figures\">\n", page->file);
    write_tradeoff(page, panel);
    if (growth_of(row)) {
        write_growth(page, panel);
        write_trails(page, panel);
    } else {
        write_heat_table(page, panel);
        write_faults(page, panel);
    }
    fputs("</div>\n", page->file);
}

static bool names_a_worst_map(const struct advice *advice)
{
    const struct result *worst = advice->cheapest.worst;
    return advice->map_count > 1 &&
           (advice->cheapest_sampled.worst || (worst && result_budget_used(worst) > 0));
}

/* Of several maps, the one that decides a question's advice is open and the rest are folded. */
static void write_panel(struct page *page, const struct row_list *panel)
{
    const struct result *row = panel->items[0];
    const struct advice *advice = advice_on(&page->advices, row);
    bool deciding = advice && panel_decides(panel, advice);
    bool folded = advice && !deciding;
    bool drawn = row->work.phase == PHASE_RUN && (!folded || page->map_count <= MOST_MAPS_DRAWN);
    size_t mark = scratch_mark();
    const char *name = case_question(&row->work);
    if (page->map_count > 1 && row->map_crc32)
        name = textf("%s on %s%s", name, row->work.map,
                     deciding && names_a_worst_map(advice) ? ", the worst map" : "");
    fprintf(page->file, "<section id=\"panel-%td\"%s>\n", panel - page->panels.items,
            folded ? " class=\"folded\"" : "");
    if (folded)
        fold_begin(page, name);
    else
        page_element(page, "h2", NULL, name);
    page_element(page, "p", "note", panel_title(panel));
    page_element(page, "p", "note", page_cpu(page, row->run));
    if (drawn) {
        write_figures(page, panel);
        fold_begin(page, "All the figures");
    }
    fputs("<div class=\"untitled\">", page->file);
    view_panel(&page->view, panel, NULL);
    fputs("</div>", page->file);
    if (drawn)
        fold_end(page);
    if (folded)
        fold_end(page);
    fputs("</section>\n", page->file);
    scratch_release(mark);
}

/* A question's panels go together, the deciding one first. */
static void write_panels(struct page *page)
{
    for (size_t a = 0; a <= page->advices.count; a++) {
        const struct advice *advice = a < page->advices.count ? &page->advices.items[a] : NULL;
        if (advice && advice->map_count > 1) {
            fprintf(page->file, "<section%s>\n",
                    names_a_worst_map(advice) ? " class=\"worst-maps\"" : "");
            view_worst_maps(&page->view, advice);
            fputs("</section>\n", page->file);
        }
        for (int deciding = 1; deciding >= 0; deciding--)
            FOR_EACH (panel, &page->panels)
                if (advice_on(&page->advices, panel->items[0]) == advice &&
                    (advice && panel_decides(panel, advice)) == deciding)
                    write_panel(page, panel);
    }
}

void write_results_page(FILE *file, const struct results *results,
                        const struct illustrations *illustrations)
{
    struct page page = {.file = file,
                        .view = {.file = file, .style = VIEW_HTML},
                        .results = results,
                        .map_count = results_map_count(results),
                        .illustrations = illustrations,
                        .panels = results_panels(results),
                        .advices = results_advise(results)};
    const char *maps = maps_words(&page);
    page_begin(&page, maps ? textf("hitmask report on %s", maps) : "hitmask report");
    write_recommendation(&page);
    fputs("</header>\n", file);
    write_shapes(&page);
    write_panels(&page);
    write_frames(&page);
    if (results->processes.count) {
        fputs("<section>\n", file);
        view_processes(&page.view, results);
        fputs("</section>\n", file);
    }
    if (results->runs.count) {
        fputs("<footer>\n", file);
        write_runs(&page, results->runs.items, results->runs.count);
        view_key(&page.view, results);
        fputs("</footer>\n", file);
    }
    page_end(&page);
    free(page.pictured.items);
}
