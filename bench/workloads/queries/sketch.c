#include "workloads/queries/sketch.h"

#include "support/words.h"

void sketch_add(struct sketch *sketch, enum stroke_type type, struct vector from, struct vector to,
                double size)
{
    APPEND(sketch, ((struct stroke){type, from, to, size}));
}

void sketch_frame(struct sketch *sketch, struct vector middle, double half)
{
    int32_t side = (int32_t)ceil(2 * half);
    sketch->window =
        (hm_box){(int32_t)lround(middle.x - half), (int32_t)lround(middle.y - half), side, side};
}

const char *sketch_length(const struct worst_query *query, double pixels)
{
    return textf("%s %s", spell_figure(pixels * query->units_a_pixel), query->unit);
}

/* A stored answer may be anything. */
static double bounded(double length)
{
    return fmin(fmax(length, 0), HM_MAX_REACH);
}

static const char *distance_caption(const struct worst_query *query)
{
    double excess = query->answer - query->exact;
    const char *cause = !kind_takes(query->kind, query->job->method, TAKES_STEP) || excess < 0 ? ""
                        : excess <= query->job->step ? ": a march answers in whole steps"
                                                     : ": the samples pass that part of the wall";
    return textf("It answers %s, and the true distance is %s%s.",
                 sketch_length(query, query->answer), sketch_length(query, query->exact), cause);
}

static const char *inside_rim_caption(const struct worst_query *query)
{
    return textf("It answers %s, though a wall lies inside the rim: the samples start at the rim "
                 "and go outward.",
                 sketch_length(query, query->answer));
}

static const char *hit_caption(const struct worst_query *query, double r, double gap)
{
    if (query->exact == 0)
        return "It reports a hit where there is none.";
    if (!kind_takes(query->kind, query->job->method, TAKES_SAMPLES) || isnan(gap))
        return "It reports no hit where there is one.";
    return textf("A wall reaches %s into this circle of radius %s, and no sample lands in it.",
                 sketch_length(query, r - gap), sketch_length(query, r));
}

/* A circle is shown whole if the question is whether it hits, or a wall is inside it. A march is
 * shown from its origin to the wall, unless the gaps between its directions would then be too fine
 * to see. */
void sketch_around(const struct worst_query *query, struct sketch *sketch)
{
    bool has_radius = kind_has_input(query->kind, COLUMN_RADIUS);
    double r = has_radius ? query->row[2] : 0;
    double first = has_radius ? r : 1; /* where a march's samples start */
    struct vector origin = {query->row[0], query->row[1]}, wall;
    classic_nearest(query->terrain, origin.x, origin.y, HM_MAX_REACH, &wall);
    struct vector span = {wall.x - origin.x, wall.y - origin.y};
    int directions =
        kind_takes(query->kind, query->job->method, TAKES_SAMPLES) ? query->job->samples : 0;
    bool marches = kind_takes(query->kind, query->job->method, TAKES_STEP);
    bool is_hit = query->kind->answers[0].role == COLUMN_HIT;
    double gap = hypot(span.x, span.y), step = bounded(query->job->step);

    sketch_add(sketch, STROKE_CIRCLE, origin, origin, r);
    for (int k = 0; k < directions; k++) {
        struct vector direction = classic_direction(k, directions);
        sketch_add(sketch, STROKE_SAMPLES, along(origin, direction, marches ? first : r),
                   along(origin, direction, marches ? r + bounded(query->answer) : r), step);
    }
    if (!isnan(gap))
        sketch_add(sketch, STROKE_TRUTH, origin, wall, 0);
    sketch_add(sketch, STROKE_ORIGIN, origin, origin, 0);

    double whole = 0.65 * fmax(fabs(span.x), fabs(span.y)) + 4 + 2 * step;
    double near = 8 * M_PI * gap / fmax(directions, 1) + 3 + 2 * step;
    bool inside_rim = marches && gap < r && query->answer > 0;
    if (is_hit || isnan(gap) || inside_rim)
        sketch_frame(sketch, origin, 1.15 * r + 2 + (inside_rim ? 3 * step : 0));
    else
        sketch_frame(sketch, along(origin, span, near < whole ? 1 : 0.6), fmin(near, whole));
    sketch->wall = "the nearest wall";
    sketch->caption = is_hit       ? hit_caption(query, r, gap)
                      : inside_rim ? inside_rim_caption(query)
                                   : distance_caption(query);
}

void sketch_along(const struct worst_query *query, double r, struct vector direction,
                  struct sketch *sketch)
{
    struct vector origin = {query->row[0], query->row[1]};
    struct vector wall = along(origin, direction, bounded(query->exact));
    double step = bounded(query->job->step);
    sketch_add(sketch, STROKE_CIRCLE, origin, origin, r);
    if (kind_takes(query->kind, query->job->method, TAKES_STEP))
        sketch_add(sketch, STROKE_SAMPLES, origin, along(origin, direction, bounded(query->answer)),
                   step);
    sketch_add(sketch, STROKE_TRUTH, origin, wall, 0);
    sketch_add(sketch, STROKE_ORIGIN, origin, origin, 0);
    sketch_frame(sketch, wall, 1.15 * r + 2.5 + 2 * step);
    sketch->wall = "the first wall";
    sketch->caption = distance_caption(query);
}
