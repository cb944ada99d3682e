/* Agents: how fast crowds move, and where they go. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/words.h"
#include "views/page/chart.h"
#include "views/page/picture.h"

static int directions_of(const struct result *row)
{
    return row->work.directions ? 8 : 4;
}

/* All that sets how a crowd moves, but not its size. */
static const char *movement_of(const struct result *row)
{
    struct bench_case work = row->work;
    work.agents = default_case.agents;
    return case_key(&work, PART_CROWD);
}

static int compare_sizes(const void *left, const void *right)
{
    const struct chart_point *a = left, *b = right;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    return a->dash != b->dash ? a->dash - b->dash : a->look - b->look;
}

static struct chart_point point_of(const struct result *row, struct texts *engines)
{
    const char *policy = policy_name(row->work.policy);
    const char *engine = case_key(&row->work, PART_ENGINE);
    return (struct chart_point){
        .x = row->rows,
        .y = 1e3 / row->ns,
        .look = row->work.policy,
        .dash = name_number(engines, engine),
        .group = policy,
        .way = result_engine(row),
        .line = internf("%s/%s", engine, movement_of(row)),
        .tip = internf("%s, %s agents\n%s\n%s million steps a second, ±%.0f%%\n%s a tick", policy,
                       spell_count(row->rows), result_engine(row), spell_figure(1e3 / row->ns),
                       100 * row->spread, spell_seconds(row->ns * row->rows * 1e-9))};
}

void write_throughput(struct page *page, const struct panel *panel)
{
    struct chart charts[2] = {0};
    struct chart_axis speeds = {.title = "Throughput (million agent steps a second)"};
    struct texts engines = {0};
    for (size_t k = 0; k < panel->count; k++) {
        struct chart_point point = point_of(panel->items[k], &engines);
        chart_add(&charts[directions_of(panel->items[k]) == 8], point);
        axis_include(&speeds, point.y);
    }
    free(engines.items);
    for (int k = 0; k < 2; k++) {
        struct chart *chart = &charts[k];
        if (!chart->points.count)
            continue;
        qsort(chart->points.items, chart->points.count, sizeof(struct chart_point), compare_sizes);
        chart->x.title = "Crowd size (agents)";
        chart->y = speeds;
        figure_begin(page, internf("Throughput with %d directions", k ? 8 : 4));
        chart_write(page, chart);
        figure_end(page, "Higher is better. Both axes are logarithmic.");
    }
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
    double cell = illustration->row->work.cell;
    map_picture_begin(page, illustration, "The map, with the cells that agents visited");
    fprintf(page->file, "<svg viewBox=\"0 0 %.3f %.3f\" preserveAspectRatio=\"none\">",
            illustration->map.width / cell, illustration->map.height / cell);
    raster_write(page, &shades, palette, COUNT_OF(palette));
    fputs("</svg>", page->file);
    map_picture_end(page);
    free(shades.dots);
}

void write_trails(struct page *page, const struct panel *panel)
{
    const struct illustration *next = page->illustrations->items,
                              *end = next + page->illustrations->count;
    while (next < end && next->row->panel != panel->items[0]->panel)
        next++;
    if (next < end && next->no_map)
        write_no_picture(page, next->no_map);
    if (next == end || next->no_map)
        return;
    fputs("<div class=\"whole\">", page->file);
    page_element(page, "h3", NULL, internf("Where agents went in %d ticks", CROWD_ROUND));
    page_element(page, "p", "note",
                 "Walls are grey. Paths are blue, and stronger with more visits. What is visited "
                 "is a share of the free cells.");
    fputs("<div class=\"gallery\">\n", page->file);
    for (; next < end && next->row->panel == panel->items[0]->panel; next++) {
        const struct result *row = next->row;
        figure_begin(page, policy_name(row->work.policy));
        if (next->not_replayed)
            write_no_picture(page, next->not_replayed);
        else
            draw_trails(page, next);
        figure_end(page, internf("%s agents, %d directions: %s visited.", spell_count(row->rows),
                                 directions_of(row), spell_percent(row->score.visited)));
    }
    fputs("</div></div>\n", page->file);
}
