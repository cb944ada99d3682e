/* A setting's worst query, close enough to see its samples pass the obstacle. */
#include <math.h>

#include "engines/terrain.h"
#include "views/page/chart.h"
#include "views/page/picture.h"

static void draw_circle(struct page *page, const char *style, struct vector centre, double radius)
{
    fprintf(page->file, "<circle class=\"%s\" cx=\"%.3f\" cy=\"%.3f\" r=\"%.3f\"/>\n", style,
            centre.x, centre.y, radius);
}

static void draw_line(struct page *page, const char *attributes, struct vector from,
                      struct vector to)
{
    fprintf(page->file, "<path %s d=\"M%.3f %.3fL%.3f %.3f\"/>\n", attributes, from.x, from.y, to.x,
            to.y);
}

/* The samples are the dots of one dashed line, however many there are. It ends just past the last
 * sample, or soon after it has left the window. */
static void draw_samples(struct page *page, const struct stroke *stroke, hm_box window)
{
    struct vector from = stroke->from, way = {stroke->to.x - from.x, stroke->to.y - from.y};
    double side = window.width, length = hypot(way.x, way.y);
    double apart = length > 0 ? stroke->size : side;
    way = length > 0 ? unit_vector(way.x, way.y) : (struct vector){1, 0};
    length = fmin(length, hypot(window.x - from.x, window.y - from.y) + 2 * side);
    draw_line(page,
              textf("class=\"samples\" stroke-width=\"%.3f\" stroke-dasharray=\"0 %.7g\"",
                    fmax(fmin(side / 70, 0.6 * apart), side / 220), apart),
              from, along(from, way, length + fmin(apart / 2, 0.1)));
}

static void draw_stroke(struct page *page, const struct stroke *stroke, hm_box window)
{
    switch (stroke->type) {
    case STROKE_CIRCLE:
        draw_circle(page, "query", stroke->from, stroke->size);
        break;
    case STROKE_LINE:
        draw_line(page, "class=\"query\"", stroke->from, stroke->to);
        break;
    case STROKE_SAMPLES:
        draw_samples(page, stroke, window);
        break;
    case STROKE_TRUTH:
        draw_line(page, "class=\"truth\"", stroke->from, stroke->to);
        draw_circle(page, "truth", stroke->to, window.width / 32.0);
        break;
    case STROKE_ORIGIN:
        draw_circle(page, "origin", stroke->from, window.width / 110.0);
        break;
    }
}

static void write_legend(struct page *page, const struct sketch *sketch)
{
    bool samples = false;
    FOR_EACH (stroke, sketch)
        samples |= stroke->type == STROKE_SAMPLES;
    fputs("<ul class=\"legend\">\n", page->file);
    if (samples)
        write_legend_entry(page, "<path class=\"samples\" stroke-width=\"5\" d=\"M-5 0h0M5 0h0\"/>",
                           "samples");
    write_legend_entry(page, "<circle class=\"truth\" r=\"7\"/>", sketch->wall);
    write_legend_entry(page, "<path class=\"truth\" d=\"M-12 0h24\"/>", "from the query");
    fputs("</ul>\n", page->file);
}

void write_close_up(struct page *page, const struct illustration *illustration)
{
    const struct sketch *sketch = &illustration->sketch;
    const struct map *map = &illustration->map;
    hm_box window = sketch->window;
    figure_begin(page, "Its worst query");
    write_legend(page, sketch);
    fprintf(page->file,
            "<div class=\"map close-up\"><svg role=\"img\" aria-label=\"The worst query\" "
            "viewBox=\"%d %d %d %d\">\n",
            window.x, window.y, window.width, window.height);
    fprintf(page->file, "<path class=\"beyond%s\" d=\"M%d %dh%dv%dh-%dz M0 0h%dv%dh-%dz\"/>\n",
            illustration->row->work.outside == HM_SOLID ? " solid" : "", window.x, window.y,
            window.width, window.height, window.width, map->width, map->height, map->width);
    write_walls(page, &illustration->sketch_walls);
    FOR_EACH (stroke, sketch)
        draw_stroke(page, stroke, window);
    fputs("</svg></div>\n", page->file);
    write_scale_bar(page, illustration->row, window.width, window.width);
    figure_end(page, sketch->caption);
}
