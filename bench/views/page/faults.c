/* The map, with the places where one setting misses or errs. */
#include <math.h>

#include "support/words.h"
#include "views/page/chart.h"
#include "views/page/picture.h"

static const char *fault_tip(const struct result *row, const struct map *map,
                             const struct wrong_answer *fault)
{
    static const struct column position[] = {POSITION("x", "y")};
    double at[] = {fault->x, fault->y};
    if (row->work.units == UNITS_WORLD || map_is_shifted(map))
        frame_convert_row(&map->frame, TO_WORLD, position, 2, NAN, at);
    const char *place = internf("at (%.2f, %.2f) %s", at[0], at[1], result_unit(row));
    if (!counts_hits(row) && !column_is_length(&case_kind(&row->work)->answers[0]))
        return internf("a wrong answer\n%s", place);
    if (counts_hits(row))
        return internf("%s\n%s", fault->exact != 0 ? "a missed collision" : "a false hit", place);
    return internf("answers %s for %s\n%s", length_words(row, fault->answer),
                   length_words(row, fault->exact), place);
}

#define TOO_FAR "<use href=\"#cross\" class=\"fault\""
#define TOO_NEAR "<use href=\"#shape-0\" class=\"mark hollow colour-0\""
#define WORST "<use href=\"#ring\" class=\"ring worst\""

/* Whether the answer overlooks a wall, as against seeing one that is not there. */
static bool overlooks(const struct result *row, const struct wrong_answer *fault)
{
    return counts_hits(row) ? fault->exact != 0 : fault->answer > fault->exact;
}

static void write_mark(struct page *page, const char *mark, const struct map *map,
                       const struct wrong_answer *fault, const char *tip)
{
    /* A query from beyond the map is marked at the edge. */
    fprintf(page->file, "%s x=\"%.2f%%\" y=\"%.2f%%\"", mark,
            100 * fmin(fmax(fault->x / map->width, 0), 1),
            100 * fmin(fmax(fault->y / map->height, 0), 1));
    page_tip(page, tip);
    fputs("/>\n", page->file);
}

static void write_legend(struct page *page, const struct illustration *illustration)
{
    const struct result *row = illustration->row;
    size_t overlooked = 0;
    for (size_t k = 0; k < illustration->wrong.count; k++)
        overlooked += overlooks(row, &illustration->wrong.items[k]);
    fputs("<ul class=\"legend\">\n", page->file);
    if (overlooked)
        write_legend_entry(page, TOO_FAR "/>", counts_hits(row) ? "missed" : "answer too long");
    if (overlooked < illustration->wrong.count)
        write_legend_entry(page, TOO_NEAR "/>", counts_hits(row) ? "false hit" : "too short");
    write_legend_entry(page, WORST "/>", "the worst query");
    fputs("</ul>\n", page->file);
}

static void draw_faults(struct page *page, const struct illustration *illustration)
{
    const struct result *row = illustration->row;
    const struct map *map = &illustration->map;
    const struct worst *worst = &result_score(row)->worst;
    struct wrong_answer severest = {worst->inputs[0], worst->inputs[1], worst->answer,
                                    worst->exact};
    write_legend(page, illustration);
    map_picture_begin(page, illustration, "The map, with the queries that were answered wrongly");
    for (size_t k = 0; k < illustration->wrong.count; k++) {
        const struct wrong_answer *fault = &illustration->wrong.items[k];
        write_mark(page, overlooks(row, fault) ? TOO_FAR : TOO_NEAR, map, fault,
                   fault_tip(row, map, fault));
    }
    write_mark(page, WORST, map, &severest,
               internf("The worst: %s", fault_tip(row, map, &severest)));
    map_picture_end(page);
    write_scale_bar(page, row, map->width, map->height);
}

static const char *count_words(const struct illustration *illustration)
{
    const struct result *row = illustration->row;
    if (illustration->not_replayed)
        return internf("Only its worst query is marked: %s.", illustration->not_replayed);
    const char *wrong =
        counts_hits(row) || case_kind(&row->work)->answer_count > 1 ? "wrongly"
        : result_is_about_tunnels(row)
            ? "from beyond the first wall"
            : internf("more than %s off", length_words(row, result_error_limit(row)));
    return internf("It answers %s of %s %s %s%s.", spell_count((double)illustration->wrong.total),
                   spell_count(result_score(row)->answers),
                   case_kind(&row->work)->width ? "beams" : "queries", wrong,
                   illustration->wrong.count < illustration->wrong.total
                       ? internf("; %zu are marked", illustration->wrong.count)
                       : "");
}

void write_faults(struct page *page, const struct panel *panel)
{
    for (size_t k = 0; k < page->illustrations->count; k++) {
        const struct illustration *illustration = &page->illustrations->items[k];
        const struct result *row = illustration->row;
        if (row->panel != panel->items[0]->panel)
            continue;
        if (illustration->no_map) {
            write_no_picture(page, illustration->no_map);
            continue;
        }
        const char *name = method_words(row);
        if (result_is_users_own(row))
            name = users_engine_words(row);
        else if (!case_is_library(&row->work) && row->work.backend != BACKEND_PLAIN)
            name = internf("%s (%s)", name, row->backend);
        figure_begin(page, internf("Where %s errs", name));
        draw_faults(page, illustration);
        figure_end(page, internf("This is %s. %s", illustration->role, count_words(illustration)));
        if (illustration->sketch.count)
            write_close_up(page, illustration);
    }
}
