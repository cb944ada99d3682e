/* A setting's worst query, close enough to see its samples pass the obstacle. */
#include <math.h>

#include "input/maps/frame.h"
#include "support/words.h"
#include "views/page/chart.h"
#include "views/page/picture.h"
#include "views/page/replay.h"

/* In the map's pixels. */
struct scene {
    const struct result *row;
    struct xy origin, heading; /* the heading is a unit vector, or zeros if the query has none */
    double radius;
    double step, first, last; /* samples lie from `first` to `last` from the origin */
    int directions;           /* 0 if the method takes no samples */
    struct xy wall;           /* what the exact method finds; NaN if nothing */
    hm_box window;
};

static struct xy along(struct xy from, struct xy heading, double distance)
{
    return (struct xy){from.x + heading.x * distance, from.y + heading.y * distance};
}

static bool has_heading(const struct scene *scene)
{
    return scene->heading.x != 0 || scene->heading.y != 0;
}

static void read_query(struct scene *scene)
{
    const struct kind *kind = case_kind(&scene->row->work);
    const float *inputs = scene->row->score.worst.inputs;
    scene->origin = (struct xy){inputs[0], inputs[1]};
    for (size_t c = 0; c < kind->input_count; c++) {
        if (kind->inputs[c].role == COLUMN_RADIUS)
            scene->radius = fmax(inputs[c], 0);
        if (kind->inputs[c].role != COLUMN_DX)
            continue;
        double length = hypot((double)inputs[c], (double)inputs[c + 1]);
        if (length > 0)
            scene->heading = (struct xy){inputs[c] / length, inputs[c + 1] / length};
    }
}

static void find_samples(struct scene *scene, const struct map *map)
{
    const struct bench_case *work = &scene->row->work;
    if (!result_is_sampled(scene->row))
        return;
    scene->directions = case_uses(work, SETTING_SAMPLES) ? work->samples : 1;
    scene->first = scene->last = scene->radius;
    scene->step = length_pixels(work->step, map->frame.resolution);
    if (work->method != HM_METHOD_MARCH)
        return;
    scene->last += fmin(fmax(scene->row->score.worst.answer, 0), HM_MAX_REACH);
    if (case_kind(work) == kind_find("distance", "point"))
        scene->first = 1;
}

static struct xy nearest_wall(struct page *page, const struct scene *scene)
{
    struct bench_case work = on_plain_library(scene->row->work);
    work.kind_name = intern("nearest");
    work.method = HM_METHOD_EXACT;
    work.reach = (struct length){.value = HM_MAX_REACH};
    struct xy wall = {NAN, NAN};
    struct error error;
    struct solver solver;
    struct batch batch = {0};
    if (solver_open(&solver, &work, &page->cache, &error) &&
        batch_create(&batch, case_kind(&work), 1, &error)) {
        batch.input[0][0] = (float)scene->origin.x;
        batch.input[1][0] = (float)scene->origin.y;
        if (solver_answer(&solver, &batch, (struct call){.count = 1}, &error))
            wall = (struct xy){batch_answer(&batch, 1, 0), batch_answer(&batch, 2, 0)};
    }
    batch_free(&batch);
    solver_close(&solver);
    return wall;
}

/* A ring is shown whole, and a ray where it meets its wall. A march is shown from its origin to the
 * wall, unless the gaps between its directions would then be too fine to see. */
static void frame(struct scene *scene)
{
    struct xy middle = scene->origin;
    double half = 1.15 * scene->radius + 2, step = fmin(scene->step, HM_MAX_REACH);
    if (has_heading(scene)) {
        middle = scene->wall;
        half += 0.5 + 2 * step;
    } else if (scene->row->work.method != HM_METHOD_RING && !isnan(scene->wall.x)) {
        struct xy span = {scene->wall.x - middle.x, scene->wall.y - middle.y};
        double between = 2 * M_PI * hypot(span.x, span.y) / fmax(scene->directions, 1);
        double whole = 0.65 * fmax(fabs(span.x), fabs(span.y)) + 4 + 2 * step;
        double near = 4 * between + 3 + 2 * step;
        middle = along(middle, span, near < whole ? 1 : 0.6);
        half = fmin(near, whole);
    }
    int32_t side = (int32_t)ceil(2 * half);
    scene->window =
        (hm_box){(int32_t)lround(middle.x - half), (int32_t)lround(middle.y - half), side, side};
}

/* A direction's samples are the dots of one dashed line, however many there are. */
static void draw_samples(struct page *page, const struct scene *scene)
{
    double side = scene->window.width;
    double farthest = hypot(scene->window.x - scene->origin.x, scene->window.y - scene->origin.y);
    double last = fmin(scene->last, fmax(farthest + 2 * side, scene->first));
    double apart = scene->last > scene->first ? scene->step : side;
    fprintf(page->file, "<g class=\"samples\" stroke-width=\"%.3f\" stroke-dasharray=\"0 %.7g\">\n",
            fmax(fmin(side / 70, 0.6 * apart), side / 220), apart);
    for (int k = 0; k < scene->directions; k++) {
        double angle = 2 * M_PI * k / scene->directions;
        struct xy heading =
            has_heading(scene) ? scene->heading : (struct xy){cos(angle), sin(angle)};
        struct xy from = along(scene->origin, heading, scene->first);
        struct xy to = along(scene->origin, heading, last + fmin(apart / 2, 0.1));
        fprintf(page->file, "<path d=\"M%.3f %.3fL%.3f %.3f\"/>", from.x, from.y, to.x, to.y);
    }
    fputs("</g>\n", page->file);
}

static void draw_circle(struct page *page, const char *style, struct xy centre, double radius)
{
    fprintf(page->file, "<circle class=\"%s\" cx=\"%.3f\" cy=\"%.3f\" r=\"%.3f\"/>\n", style,
            centre.x, centre.y, radius);
}

static void draw(struct page *page, const struct scene *scene, const struct map *map)
{
    hm_box window = scene->window;
    double side = window.width;
    fprintf(page->file,
            "<div class=\"map close-up\"><svg role=\"img\" aria-label=\"The worst query\" "
            "viewBox=\"%d %d %d %d\">\n",
            window.x, window.y, window.width, window.height);
    fprintf(page->file, "<path class=\"beyond%s\" d=\"M%d %dh%dv%dh-%dz M0 0h%dv%dh-%dz\"/>\n",
            scene->row->work.outside == HM_SOLID ? " solid" : "", window.x, window.y, window.width,
            window.height, window.width, map->width, map->height, map->width);
    write_walls(page, map, window);
    draw_circle(page, "query", scene->origin, scene->radius);
    draw_samples(page, scene);
    if (!isnan(scene->wall.x)) {
        fprintf(page->file, "<path class=\"truth\" d=\"M%.3f %.3fL%.3f %.3f\"/>\n", scene->origin.x,
                scene->origin.y, scene->wall.x, scene->wall.y);
        draw_circle(page, "truth", scene->wall, side / 32);
    }
    draw_circle(page, "origin", scene->origin, side / 110);
    fputs("</svg></div>\n", page->file);
    write_scale_bar(page, scene->row, side, side);
}

static const char *why_too_long(const struct scene *scene)
{
    double excess = scene->row->score.worst.answer - scene->row->score.worst.exact;
    if (!scene->directions || excess < 0)
        return "";
    return excess <= scene->step ? ": a march answers in whole steps"
                                 : ": the samples pass that part of the wall";
}

static const char *story(const struct scene *scene)
{
    const struct result *row = scene->row;
    const struct worst *worst = &row->score.worst;
    double gap = hypot(scene->wall.x - scene->origin.x, scene->wall.y - scene->origin.y);
    if (!counts_hits(row))
        return internf("It answers %s, and the true distance is %s%s.",
                       length_words(row, worst->answer), length_words(row, worst->exact),
                       why_too_long(scene));
    if (worst->exact == 0)
        return "It reports a hit where there is none.";
    if (!scene->directions || isnan(gap))
        return "It reports no hit where there is one.";
    return internf("A wall reaches %s into this circle of radius %s, and no sample lands in it.",
                   length_words(row, scene->radius - gap), length_words(row, scene->radius));
}

void write_close_up(struct page *page, const struct result *row, const struct map *map)
{
    struct scene scene = {.row = row};
    if (case_uses(&row->work, SETTING_SPRITE))
        return;
    read_query(&scene);
    find_samples(&scene, map);
    double reached = fmin(fmax(row->score.worst.exact, 0), HM_MAX_REACH);
    scene.wall = has_heading(&scene) ? along(scene.origin, scene.heading, reached)
                                     : nearest_wall(page, &scene);
    frame(&scene);
    figure_begin(page, "Its worst query");
    fputs("<ul class=\"legend\">\n", page->file);
    if (scene.directions)
        write_legend_entry(page, "<path class=\"samples\" stroke-width=\"5\" d=\"M-5 0h0M5 0h0\"/>",
                           "samples");
    write_legend_entry(page, "<circle class=\"truth\" r=\"7\"/>",
                       has_heading(&scene) ? "the first wall" : "the nearest wall");
    write_legend_entry(page, "<path class=\"truth\" d=\"M-12 0h24\"/>", "from the query");
    fputs("</ul>\n", page->file);
    draw(page, &scene, map);
    figure_end(page, story(&scene));
}
