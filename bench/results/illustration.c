#include "results/illustration.h"

#include <stdlib.h>

enum { WALLS_SIDE = 1024 };

struct raster raster_create(hm_box area, int32_t side)
{
    int32_t longer = area.width > area.height ? area.width : area.height;
    struct raster raster = {.area = area, .shrink = (longer + side - 1) / side};
    raster.width = (area.width + raster.shrink - 1) / raster.shrink;
    raster.height = (area.height + raster.shrink - 1) / raster.shrink;
    raster.dots = allocate((size_t)raster.width, (size_t)raster.height);
    return raster;
}

uint8_t *raster_at(const struct raster *raster, int32_t x, int32_t y)
{
    x -= raster->area.x;
    y -= raster->area.y;
    if (x < 0 || y < 0 || x >= raster->area.width || y >= raster->area.height)
        return NULL;
    return &raster->dots[y / raster->shrink * raster->width + x / raster->shrink];
}

struct raster raster_of_walls(const struct map *map, hm_box area)
{
    struct raster raster = raster_create(area, WALLS_SIDE);
    for (int32_t y = area.y > 0 ? area.y : 0; y < area.y + area.height && y < map->height; y++)
        for (int32_t x = area.x > 0 ? area.x : 0; x < area.x + area.width && x < map->width; x++)
            if (map->pixels[(size_t)y * (size_t)map->width + (size_t)x])
                *raster_at(&raster, x, y) = 1;
    return raster;
}

/* The recommended setting if it errs, else the sampled one that the advice names, else the one that
 * errs least. *role says which. */
static const struct result *choose_row(const struct advice *advice, const struct panel *panel,
                                       const char **role)
{
    for (int k = 0; advice && k < 2; k++) {
        const struct choice *choice = k ? &advice->cheapest_sampled : &advice->cheapest;
        const struct result *row = panel_choice(panel, choice);
        *role = case_is_users(&advice->question->work) ? "your own engine"
                : !choice->within_budget ? "the sampled setting that comes nearest to the budget"
                : k                      ? "the cheapest sampled setting within the budget"
                                         : "the recommended setting";
        if (row && score_has_fault(result_score(row)) &&
            (k || choice->within_budget || case_is_users(&row->work)))
            return row;
    }
    const struct result *least = NULL;
    for (size_t k = 0; k < panel->count; k++) {
        const struct result *row = panel->items[k];
        if (result_score(row)->worst.found && result_error(row) > 0 &&
            (!least || result_error(row) < result_error(least)))
            least = row;
    }
    *role = "the most accurate of the settings that err";
    return least;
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

static void choose_in_panel(struct illustrations *chosen, const struct panel *panel,
                            const struct advice *advice)
{
    struct illustration illustration = {0};
    if (case_kind(&panel->items[0]->work)->result != RESULT_STATE) {
        illustration.row = choose_row(advice, panel, &illustration.role);
        if (illustration.row && illustration.row->map_crc32)
            APPEND(chosen, illustration);
        return;
    }
    for (int policy = 0; policy_name(policy); policy++)
        if ((illustration.row = clearest_crowd(panel, policy)))
            APPEND(chosen, illustration);
}

struct illustrations illustrations_choose(const struct results *results)
{
    struct illustrations chosen = {0};
    struct panels panels = results_panels(results);
    struct advices advices = results_advise(results);
    bool few_maps = results_map_count(results) <= MOST_MAPS_DRAWN;
    for (size_t p = 0; p < panels.count; p++) {
        const struct panel *panel = &panels.items[p];
        const struct advice *advice = advice_on(&advices, results, panel->items[0]);
        if (panel->items[0]->work.phase == PHASE_RUN &&
            (few_maps || (advice && panel_decides(panel, advice))))
            choose_in_panel(&chosen, panel, advice);
    }
    advices_free(&advices);
    panels_free(&panels);
    return chosen;
}

void illustrations_free(struct illustrations *illustrations)
{
    for (size_t k = 0; k < illustrations->count; k++) {
        struct illustration *illustration = &illustrations->items[k];
        free(illustration->walls.dots);
        free(illustration->wrong.items);
        free(illustration->visits.dots);
        free(illustration->sketch.items);
        free(illustration->sketch_walls.dots);
    }
    free(illustrations->items);
}
