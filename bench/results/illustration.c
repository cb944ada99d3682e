#include "results/illustration.h"

#include <stdlib.h>
#include <string.h>

/* The recommended setting if it errs, else the sampled one that the advice names, else the one that
 * errs least. *role says which. */
static const struct result *choose_row(const struct advice *advice, const struct row_list *panel,
                                       const char **role)
{
    for (int k = 0; advice && k < 2; k++) {
        const struct choice *choice = k ? &advice->cheapest_sampled : &advice->cheapest;
        const struct result *row = panel_choice(panel, choice);
        *role = case_is_users(&advice->question->work) ? "your own engine"
                : !choice->within_budget ? "the sampled setting that comes nearest to the budget"
                : k                      ? "the cheapest sampled setting within the budget"
                                         : "the recommended setting";
        if (row && result_has_fault(row) &&
            (k || choice->within_budget || case_is_users(&row->work)))
            return row;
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

/* The smallest, whose paths cover each other least; and the library's, if there is one. */
static const struct result *clearest_row(const struct row_list *panel, const struct field *series,
                                         const char *value)
{
    const struct result *best = NULL;
    FOR_EACH_ROW (row, panel) {
        if (!strcmp(field_text(series, &row->work), value) && !row->work.plugin &&
            (!best || row->rows < best->rows ||
             (row->rows == best->rows && !case_is_library(&best->work))))
            best = row;
    }
    return best;
}

static void choose_in_panel(struct illustrations *chosen, const struct row_list *panel,
                            const struct advice *advice)
{
    struct illustration illustration = {0};
    const struct growth *growth = case_workload(&panel->items[0]->work)->growth;
    if (!growth) {
        illustration.row = choose_row(advice, panel, &illustration.role);
        if (illustration.row && illustration.row->map_crc32)
            APPEND(chosen, illustration);
        return;
    }
    const struct field *series = &growth->series->field;
    for (int k = 0; field_choice(series, k); k++)
        if ((illustration.row = clearest_row(panel, series, field_choice(series, k))))
            APPEND(chosen, illustration);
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
        free(illustration->visits.dots);
        free(illustration->sketch.items);
        free(illustration->sketch_walls.dots);
    }
    free(illustrations->items);
}
