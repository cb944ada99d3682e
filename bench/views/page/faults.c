/* The map, with the places where one setting misses or errs. */
#include <math.h>

#include "views/page/chart.h"
#include "views/page/picture.h"

static const char *const mark_drawings[] = {
    [MARK_OVERLOOKED] = "<use href=\"#cross\" class=\"fault\"",
    [MARK_IMAGINED] = "<use href=\"#shape-0\" class=\"mark hollow colour-0\"",
    [MARK_WORST] = "<use href=\"#ring\" class=\"ring worst\"",
};

static void draw_faults(struct page *page, const struct illustration *illustration)
{
    const struct map *map = &illustration->map;
    fputs("<ul class=\"legend\">\n", page->file);
    for (size_t type = 0; type < COUNT_OF(mark_drawings); type++)
        write_legend_entry(page, textf("%s/>", mark_drawings[type]),
                           illustration->mark_names[type]);
    fputs("</ul>\n", page->file);
    map_picture_begin(page, illustration, "The map, with the queries that were answered wrongly");
    /* A query from beyond the map is marked at the edge. */
    FOR_EACH (mark, &illustration->marks)
        fprintf(page->file, "%s x=\"%.2f%%\" y=\"%.2f%%\" %s/>\n", mark_drawings[mark->type],
                100 * fmin(fmax(mark->at.x / map->width, 0), 1),
                100 * fmin(fmax(mark->at.y / map->height, 0), 1), tip_attribute(mark->tip));
    map_picture_end(page);
    write_scale_bar(page, illustration->row, map->width, map->height);
}

void write_faults(struct page *page, const struct row_list *panel)
{
    FOR_EACH (illustration, page->illustrations) {
        const struct result *row = illustration->row;
        if (row->panel != panel->items[0]->panel)
            continue;
        if (illustration->no_map) {
            write_no_picture(page, illustration->no_map);
            continue;
        }
        const char *name = setting_words(NULL, row);
        if (result_is_users_own(row))
            name = users_engine_words(row);
        else if (!case_is_library(&row->work) && row->work.backend != BACKEND_PLAIN)
            name = textf("%s (%s)", name, row->backend);
        figure_begin(page, textf("Where %s errs", name));
        draw_faults(page, illustration);
        figure_end(page, textf("This is %s. %s", illustration->role, illustration->caption));
        if (illustration->sketch.count)
            write_close_up(page, illustration);
    }
}
