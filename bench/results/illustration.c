#include "results/illustration.h"

#include <stdlib.h>
#include <string.h>

/* Advice holds for all the maps at once. On any one of them, a cheaper setting may do. */
static const char *role_of(const struct advice *advice, const struct choice *choice)
{
    const char *where = advice->map_count > 1 ? " on every map" : "";
    if (case_is_users(&choice->worst->work))
        return "your own engine";
    if (!choice->within_budget)
        return internf(
            "the sampled setting whose worst error is least, since none is within the budget%s",
            where);
    return choice == advice_choice(advice)
               ? "the recommended setting"
               : internf("the cheapest sampled setting within the budget%s", where);
}

/* The recommended setting if it errs, else the sampled one that the advice names, else the one that
 * errs least. *role says which. */
static const struct result *choose_row(const struct advice *advice, const struct row_list *panel,
                                       const char **role)
{
    for (int k = 0; advice && k < 2; k++) {
        const struct choice *choice = k ? &advice->cheapest_sampled : advice_choice(advice);
        const struct result *row = panel_choice(panel, choice);
        if (row && result_has_fault(row) &&
            (k || choice->within_budget || case_is_users(&row->work))) {
            *role = role_of(advice, choice);
            return row;
        }
    }
    const struct result *least = NULL;
    FOR_EACH_ROW (row, panel) {
        if (result_score(row)->worst.found && result_error(row) > 0 &&
            (!least || result_error(row) < result_error(least)))
            least = row;
    }
    *role = "the most accurate of the settings that err";
    return least;
}

/* The row of a series that is nearest to a size; and the library's, if there is one. */
static const struct result *nearest_row(const struct row_list *panel, const char *series,
                                        double size)
{
    const struct result *best = NULL;
    FOR_EACH_ROW (row, panel) {
        if (!strcmp(growth_of(row)->series(&row->work), series) && !row->work.plugin &&
            (!best || fabs(row->rows - size) < fabs(best->rows - size) ||
             (row->rows == best->rows && !case_is_library(&best->work))))
            best = row;
    }
    return best;
}

/* Each series is shown at the recommended size, or else at the smallest, whose paths cover each
 * other least. */
static void choose_in_panel(struct illustrations *chosen, const struct row_list *panel,
                            const struct advice *advice)
{
    struct illustration illustration = {0};
    if (!growth_of(panel->items[0])) {
        illustration.row = choose_row(advice, panel, &illustration.role);
        if (illustration.row && illustration.row->map_crc32)
            APPEND(chosen, illustration);
        return;
    }
    const struct result *advised = advice ? advice->cheapest.worst : NULL;
    struct texts shown = {0};
    FOR_EACH_ROW (row, panel) {
        const char *series = growth_of(row)->series(&row->work);
        if (!(advised && result_is_bound(row) > result_is_bound(advised)) &&
            texts_add_new(&shown, series) &&
            (illustration.row = nearest_row(panel, series, advised ? advised->rows : 0)))
            APPEND(chosen, illustration);
    }
    free(shown.items);
}

struct illustrations illustrations_choose(const struct results *results)
{
    struct illustrations chosen = {0};
    struct row_lists panels = results_panels(results);
    struct advices advices = results_advise(results);
    bool few_maps = results_map_count(results) <= MOST_MAPS_DRAWN;
    FOR_EACH (panel, &panels) {
        const struct advice *advice = advice_on(&advices, results, panel->items[0]);
        if (panel->items[0]->work.phase == PHASE_RUN &&
            case_workload(&panel->items[0]->work)->illustrate &&
            (few_maps || (advice && panel_decides(panel, advice))))
            choose_in_panel(&chosen, panel, advice);
    }
    return chosen;
}

void illustrations_free(struct illustrations *illustrations)
{
    FOR_EACH (illustration, illustrations) {
        free(illustration->walls.dots);
        free(illustration->marks.items);
        free(illustration->shades.dots);
        free(illustration->sketch.items);
        free(illustration->sketch_walls.dots);
    }
    free(illustrations->items);
}
