#include "run/illustrate.h"

#include <string.h>
#include <sys/stat.h>

#include "engines/trial.h"
#include "results/advice.h"

/* A name that is no file passes: it is a built-in map, or its reader will say what is wrong. */
static bool can_read_again(const char *path, struct error *error)
{
    struct stat file;
    if (path && !strcmp(path, "-"))
        return fail(error, "standard input cannot be read again");
    if (path && !stat(path, &file) && !S_ISREG(file.st_mode))
        return fail(error, "%s is not a plain file, so it cannot be read again", path);
    return true;
}

static const struct map *replay_map(const struct result *row, struct input_cache *cache,
                                    struct error *error)
{
    const struct map *map;
    warnings_mute(true);
    bool read =
        can_read_again(row->work.map, error) && input_cache_map(cache, &row->work, &map, error);
    warnings_mute(false);
    if (!read)
        return NULL;
    if (!map || !row->map_crc32)
        return fail_with(NULL, error, "the results have no record of it");
    struct result now = *row;
    result_set_map(&now, map);
    if (now.map_crc32 == row->map_crc32 && now.map_width == row->map_width)
        return map;
    return fail_with(NULL, error,
                     "%s has changed since it was measured (%.0f x %.0f with CRC %s then, "
                     "%.0f x %.0f with CRC %s now)",
                     row->work.map, row->map_width, row->map_height, row->map_crc32, now.map_width,
                     now.map_height, now.map_crc32);
}

/* Other queries may well get the same answers, above all where those are hits. */
static bool has_worst_query(const struct trial *trial, const struct worst *worst)
{
    const struct batch *rows = &trial->rows->rows;
    bool same = worst->row >= 0 && worst->row < (double)rows->count;
    for (size_t c = 0; same && c < rows->kind->input_count; c++)
        same = rows->input[c][(size_t)worst->row] == worst->inputs[c];
    return same || !worst->found;
}

/* Opens a trial that gives the row's answers on this machine. Close it even if this fails. */
static bool replay_open(struct trial *trial, const struct result *row, struct input_cache *cache,
                        struct error *error)
{
    *trial = (struct trial){0};
    if (row->work.plugin)
        return fail(error, "a report does not run plug-ins");
    /* The library gives the same bits however it is run; the classic loops round their own way. */
    struct bench_case work = case_is_library(&row->work)
                                 ? case_on_backend(row->work, BACKEND_OF(HM_BACKEND_AUTO))
                                 : row->work;
    uint64_t checksum;
    if (!can_read_again(work.input, error) || !can_read_again(work.sprite, error) ||
        !can_read_again(work.platforms, error) || !trial_open(trial, &work, cache, error))
        return false;
    if (row->cut_short)
        trial_set_batch_size(trial, (size_t)fmax(1, fmin(row->rows, (double)trial->batch_size)));
    if (!trial_checksum(trial, &checksum, error))
        return false;
    if (checksum == row->checksum && has_worst_query(trial, &row->score.worst))
        return true;
    return fail(error, "%s no longer gives the answers that were measured",
                work.input ? work.input : "this hitmask");
}

static void illustrate(struct illustration *illustration, struct input_cache *cache)
{
    const struct result *row = illustration->row;
    struct error error;
    const struct map *map = replay_map(row, cache, &error);
    if (!map) {
        illustration->no_map = intern(error.message);
        return;
    }
    illustration->map =
        (struct map){.width = map->width, map->height, .crc32 = map->crc32, .frame = map->frame};
    illustration->walls = raster_of_walls(map, (hm_box){0, 0, map->width, map->height});
    SCOPED(trial_close) struct trial trial;
    bool replayed = replay_open(&trial, row, cache, &error);
    if (!replayed)
        illustration->not_replayed = intern(error.message);
    case_workload(&row->work)->illustrate(illustration, map, replayed ? &trial : NULL);
}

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
static const struct result *nearest_row(const struct row_list *series, double size)
{
    const struct result *best = NULL;
    FOR_EACH_ROW (row, series) {
        if (!row->work.plugin && (!best || fabs(row->rows - size) < fabs(best->rows - size) ||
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
    struct row_lists shown = {0};
    FOR_EACH_ROW (row, panel)
        if (!(advised && result_is_bound(row) > result_is_bound(advised)))
            add_to_group(&shown, growth_of(row)->series(&row->work), row);
    FOR_EACH (series, &shown)
        if ((illustration.row = nearest_row(series, advised ? advised->rows : 0)))
            APPEND(chosen, illustration);
}

struct illustrations illustrate_results(const struct results *results)
{
    struct illustrations chosen = {0};
    struct row_lists panels = results_panels(results);
    struct advices advices = results_advise(results);
    bool few_maps = results_map_count(results) <= MOST_MAPS_DRAWN;
    FOR_EACH (panel, &panels) {
        const struct advice *advice = advice_on(&advices, panel->items[0]);
        if (panel->items[0]->work.phase == PHASE_RUN &&
            case_workload(&panel->items[0]->work)->illustrate &&
            (few_maps || (advice && panel_decides(panel, advice))))
            choose_in_panel(&chosen, panel, advice);
    }
    SCOPED(input_cache_clear) struct input_cache cache = {0};
    for (size_t k = 0; k < chosen.count; k++) {
        if (k && chosen.items[k].row->map_crc32 != chosen.items[k - 1].row->map_crc32)
            input_cache_clear(&cache);
        illustrate(&chosen.items[k], &cache);
    }
    return chosen;
}
