/* The map, with the places where one setting misses or errs. */
#include <math.h>
#include <stdlib.h>

#include "input/maps/frame.h"
#include "support/words.h"
#include "views/page/chart.h"
#include "views/page/picture.h"
#include "views/page/replay.h"

enum { MOST_MARKS = 400 };

struct fault {
    double x, y, answer, exact;
};

struct faults {
    struct fault *items; /* an even sample of them all */
    size_t count, total;
};

/* The recommended setting if it errs, else the sampled one that the advice names, else the one that
 * errs least. *role says which. */
static const struct result *choose_row(const struct page *page, const struct panel *panel,
                                       const char **role)
{
    const struct advice *advice = page_advice(page, panel->items[0]);
    for (int k = 0; advice && k < 2; k++) {
        const struct choice *choice = k ? &advice->cheapest_sampled : &advice->cheapest;
        const struct result *row = panel_choice(panel, choice);
        *role = !choice->within_budget ? "the sampled setting that comes nearest to the budget"
                : k                    ? "the cheapest sampled setting within the budget"
                                       : "the recommended setting";
        if (row && row->score.worst.found && (k || choice->within_budget))
            return row;
    }
    const struct result *least = NULL;
    for (size_t k = 0; k < panel->count; k++) {
        const struct result *row = panel->items[k];
        if (row->score.worst.found && result_error(row) > 0 &&
            (!least || result_error(row) < result_error(least)))
            least = row;
    }
    *role = "the most accurate of the settings that err";
    return least;
}

static bool is_fault(const struct result *row, double answer, double exact)
{
    return counts_hits(row) ? (answer != 0) != (exact != 0)
                            : fabs(answer - exact) > budget_pixels(row);
}

static void compare(const struct result *row, const struct batch *rows, const double *answers,
                    struct faults *faults)
{
    for (size_t k = 0; k < rows->count; k++)
        faults->total += is_fault(row, answers[k], batch_answer(rows, 0, k));
    for (size_t k = 0, seen = 0; k < rows->count; k++) {
        struct fault fault = {rows->input[0][k], rows->input[1][k], answers[k],
                              batch_answer(rows, 0, k)};
        if (is_fault(row, fault.answer, fault.exact) &&
            seen++ * MOST_MARKS >= faults->count * faults->total)
            APPEND(faults, fault);
    }
}

static bool compare_with_exact(struct page *page, const struct result *row, struct batch *rows,
                               struct faults *faults, struct error *error)
{
    /* Trials of one cache share their rows, so the exact answers will replace these. */
    double *answers = calloc(rows->count, sizeof *answers);
    if (!answers)
        return fail_memory(error);
    for (size_t k = 0; k < rows->count; k++)
        answers[k] = batch_answer(rows, 0, k);
    struct bench_case work = on_plain_library(row->work);
    work.method = HM_METHOD_EXACT;
    struct trial exact;
    bool answered =
        trial_open(&exact, &work, &page->cache, error) && trial_answer(&exact, rows, error);
    if (answered)
        compare(row, rows, answers, faults);
    trial_close(&exact);
    free(answers);
    return answered;
}

static bool find_faults(struct page *page, const struct result *row, struct faults *faults,
                        struct error *error)
{
    struct trial trial;
    struct batch rows;
    bool found = replay_open(&trial, row, &page->cache, error) &&
                 trial_answer(&trial, &rows, error) &&
                 compare_with_exact(page, row, &rows, faults, error);
    trial_close(&trial);
    return found;
}

static const char *fault_tip(const struct result *row, const struct map *map,
                             const struct fault *fault)
{
    struct xy at = {fault->x, fault->y};
    if (row->work.units == UNITS_WORLD)
        at = point_to_world(map, at);
    const char *place = internf("at (%.2f, %.2f) %s", at.x, at.y, result_unit(row));
    if (counts_hits(row))
        return internf("%s\n%s", fault->exact != 0 ? "a missed collision" : "a false hit", place);
    return internf("answers %s for %s\n%s", length_words(row, fault->answer),
                   length_words(row, fault->exact), place);
}

#define TOO_FAR "<use href=\"#cross\" class=\"fault\""
#define TOO_NEAR "<use href=\"#shape-0\" class=\"mark hollow colour-0\""
#define WORST "<use href=\"#ring\" class=\"ring worst\""

/* Whether the answer overlooks a wall, as against seeing one that is not there. */
static bool overlooks(const struct result *row, const struct fault *fault)
{
    return counts_hits(row) ? fault->exact != 0 : fault->answer > fault->exact;
}

static void write_mark(struct page *page, const char *mark, const struct map *map,
                       const struct fault *fault, const char *tip)
{
    /* A query from beyond the map is marked at the edge. */
    fprintf(page->file, "%s x=\"%.2f%%\" y=\"%.2f%%\"", mark,
            100 * fmin(fmax(fault->x / map->width, 0), 1),
            100 * fmin(fmax(fault->y / map->height, 0), 1));
    page_tip(page, tip);
    fputs("/>\n", page->file);
}

static void write_legend(struct page *page, const struct result *row, const struct faults *faults)
{
    size_t overlooked = 0;
    for (size_t k = 0; k < faults->count; k++)
        overlooked += overlooks(row, &faults->items[k]);
    fputs("<ul class=\"legend\">\n", page->file);
    if (overlooked)
        write_legend_entry(page, TOO_FAR "/>", counts_hits(row) ? "missed" : "answer too long");
    if (overlooked < faults->count)
        write_legend_entry(page, TOO_NEAR "/>", counts_hits(row) ? "false hit" : "too short");
    write_legend_entry(page, WORST "/>", "the worst query");
    fputs("</ul>\n", page->file);
}

static void draw_faults(struct page *page, const struct result *row, const struct map *map,
                        const struct faults *faults)
{
    const struct worst *worst = &row->score.worst;
    struct fault severest = {worst->inputs[0], worst->inputs[1], worst->answer, worst->exact};
    write_legend(page, row, faults);
    map_picture_begin(page, map, "The map, with the queries that were answered wrongly");
    for (size_t k = 0; k < faults->count; k++) {
        const struct fault *fault = &faults->items[k];
        write_mark(page, overlooks(row, fault) ? TOO_FAR : TOO_NEAR, map, fault,
                   fault_tip(row, map, fault));
    }
    write_mark(page, WORST, map, &severest,
               internf("The worst: %s", fault_tip(row, map, &severest)));
    map_picture_end(page);
    write_scale_bar(page, row, map->width, map->height);
}

static const char *count_words(const struct result *row, const struct faults *faults)
{
    const char *wrong = counts_hits(row)
                            ? "wrongly"
                            : internf("more than %s off", length_words(row, budget_pixels(row)));
    return internf("It answers %s of %s queries %s%s.", spell_count((double)faults->total),
                   spell_count(row->rows), wrong,
                   faults->count < faults->total ? internf("; %zu are marked", faults->count) : "");
}

void write_faults(struct page *page, const struct panel *panel)
{
    struct error error;
    const char *role;
    const struct result *row = choose_row(page, panel, &role);
    if (!row || !row->map_crc32)
        return;
    const struct map *map = replay_map(row, &page->cache, &error);
    if (!map) {
        write_no_picture(page, &error);
        return;
    }
    struct faults faults = {0};
    const char *count = find_faults(page, row, &faults, &error)
                            ? count_words(row, &faults)
                            : internf("Only its worst query is marked: %s.", error.message);
    const char *name = case_method_words(&row->work);
    if (!case_is_library(&row->work))
        name = internf("%s (%s)", name, row->backend);
    figure_begin(page, internf("Where %s errs", name));
    draw_faults(page, row, map, &faults);
    figure_end(page, internf("This is %s. %s", role, count));
    free(faults.items);
    write_close_up(page, row, map);
}
