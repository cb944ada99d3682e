/* Agents: how fast crowds move, and where they go. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/words.h"
#include "views/page/chart.h"
#include "views/page/picture.h"
#include "views/page/replay.h"

enum { TRAILS_SIDE = 360 };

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
    const char *policy = policy_name((hm_policy)row->work.policy);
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

struct trails {
    struct raster raster;
    int32_t cell;
};

/* A dot counts its visits, up to what a byte holds. */
static bool tread(void *context, uint64_t tick, const struct batch *crowd)
{
    const struct trails *trails = context;
    const int32_t *x = crowd->answer[0], *y = crowd->answer[1];
    (void)tick;
    for (size_t agent = 0; agent < crowd->count; agent++) {
        uint8_t *dot = raster_at(&trails->raster, x[agent], y[agent]);
        if (dot && *dot < UINT8_MAX)
            ++*dot;
    }
    return true;
}

static void draw_trails(struct page *page, struct trails *trails, const struct map *map)
{
    static const struct colour palette[] = {
        {0, 0, 0, 0}, {30, 140, 230, 140}, {30, 140, 230, 200}, {30, 140, 230, 255}};
    struct raster *raster = &trails->raster;
    for (int32_t k = 0; k < raster->width * raster->height; k++) {
        int visits = raster->dots[k];
        raster->dots[k] = (uint8_t)((visits > 0) + (visits >= 8) + (visits >= 64));
    }
    map_picture_begin(page, map, "The map, with the cells that agents visited");
    fprintf(page->file, "<svg viewBox=\"0 0 %.3f %.3f\" preserveAspectRatio=\"none\">",
            (double)map->width / trails->cell, (double)map->height / trails->cell);
    raster_write(page, raster, palette, COUNT_OF(palette));
    fputs("</svg>", page->file);
    map_picture_end(page);
}

static bool walk_and_draw(struct page *page, const struct result *row, const struct map *map,
                          struct error *error)
{
    struct trial trial;
    bool walked = replay_open(&trial, row, &page->cache, error);
    if (walked) {
        hm_box cells = {0, 0, (int32_t)trial.workload->cells_wide,
                        (int32_t)trial.workload->cells_high};
        struct trails trails = {raster_create(cells, TRAILS_SIDE), row->work.cell};
        walked = trial_walk(&trial, CROWD_ROUND, tread, &trails, error);
        if (walked)
            draw_trails(page, &trails, map);
        free(trails.raster.dots);
    }
    trial_close(&trial);
    return walked;
}

/* The smallest crowd, whose paths cover each other least; and the library's, if there is one. */
static const struct result *clearest_crowd(const struct panel *panel, int policy)
{
    const struct result *best = NULL;
    for (size_t k = 0; k < panel->count; k++) {
        const struct result *row = panel->items[k];
        if (row->work.policy == policy && !row->work.plugin &&
            (!best || row->rows < best->rows ||
             (row->rows == best->rows && !case_is_library(&best->work))))
            best = row;
    }
    return best;
}

void write_trails(struct page *page, const struct panel *panel)
{
    struct error error;
    const struct map *map = replay_map(panel->items[0], &page->cache, &error);
    if (!map) {
        write_no_picture(page, &error);
        return;
    }
    fputs("<div class=\"whole\">", page->file);
    page_element(page, "h3", NULL, internf("Where agents went in %d ticks", CROWD_ROUND));
    page_element(page, "p", "note",
                 "Walls are grey. Paths are blue, and stronger with more visits. What is visited "
                 "is a share of the free cells.");
    fputs("<div class=\"gallery\">\n", page->file);
    for (int policy = 0; policy_name((hm_policy)policy); policy++) {
        const struct result *row = clearest_crowd(panel, policy);
        if (!row)
            continue;
        figure_begin(page, policy_name((hm_policy)policy));
        if (!walk_and_draw(page, row, map, &error))
            write_no_picture(page, &error);
        figure_end(page, internf("%s agents, %d directions: %s visited.", spell_count(row->rows),
                                 directions_of(row), spell_percent(row->score.visited)));
    }
    fputs("</div></div>\n", page->file);
}
