/* A close-up of the query that a setting gets most wrong, as strokes in the map's pixels. */
#include "workloads/queries/toolkit.h"

void sketch_add(struct sketch *sketch, enum stroke_type type, struct vector from, struct vector to,
                double size)
{
    APPEND(sketch, ((struct stroke){type, from, to, size}));
}

void sketch_outline(struct sketch *sketch, enum stroke_type type,
                    const struct posed_polygon *polygon, double size)
{
    for (int k = 0; k < polygon->count; k++)
        sketch_add(sketch, type, polygon->corners[k], polygon->corners[k + 1], size);
}

void sketch_frame(struct sketch *sketch, struct vector middle, double half)
{
    int32_t side = (int32_t)ceil(2 * half);
    sketch->window =
        (hm_box){(int32_t)lround(middle.x - half), (int32_t)lround(middle.y - half), side, side};
}

/* A stored answer may be anything. */
static double bounded(double length)
{
    return fmin(fmax(length, 0), HM_MAX_REACH);
}

static const char *distance_caption(const struct claim *claim, const struct sketch *sketch)
{
    double excess = claim->answer[0] - claim->classic[0];
    const char *cause = !claim_takes(claim, TAKES_STEP) || excess < 0 ? ""
                        : excess <= claim->job->step ? ": a march answers in whole steps"
                                                     : ": the samples pass that part of the wall";
    return textf("It answers %s, and the true distance is %s%s.",
                 length_words(sketch->row, claim->answer[0]),
                 length_words(sketch->row, claim->classic[0]), cause);
}

static const char *inside_rim_caption(const struct claim *claim, const struct sketch *sketch)
{
    return textf("It answers %s, though a wall lies inside the rim: the samples start at the rim "
                 "and go outward.",
                 length_words(sketch->row, claim->answer[0]));
}

static const char *hit_caption(const struct claim *claim, const struct sketch *sketch, double r,
                               double gap)
{
    if (claim->classic[0] == 0)
        return "It reports a hit where there is none.";
    if (!claim_takes(claim, TAKES_SAMPLES) || isnan(gap))
        return "It reports no hit where there is one.";
    return textf("A wall reaches %s into this circle of radius %s, and no sample lands in it.",
                 length_words(sketch->row, r - gap), length_words(sketch->row, r));
}

/* A circle is shown whole if the question is whether it hits, or a wall is inside it. A march is
 * shown from its origin to the wall, unless the gaps between its directions would then be too fine
 * to see. */
void sketch_around(const struct claim *claim, struct sketch *sketch)
{
    double r = claim_radius(claim);
    double first = kind_has_input(claim->kind, COLUMN_RADIUS) ? r : 1; /* where a march starts */
    struct vector origin = claim_origin(claim), wall;
    classic_nearest(claim->terrain, origin.x, origin.y, HM_MAX_REACH, &wall);
    struct vector span = {wall.x - origin.x, wall.y - origin.y};
    int directions = claim_takes(claim, TAKES_SAMPLES) ? claim->job->samples : 0;
    bool marches = claim_takes(claim, TAKES_STEP);
    bool is_hit = claim->kind->answers[0].role == COLUMN_HIT;
    double gap = hypot(span.x, span.y), step = bounded(claim->job->step);

    sketch_add(sketch, STROKE_CIRCLE, origin, origin, r);
    for (int k = 0; k < directions; k++) {
        struct vector direction = classic_direction(k, directions);
        sketch_add(sketch, STROKE_SAMPLES, along(origin, direction, marches ? first : r),
                   along(origin, direction, marches ? r + bounded(claim->answer[0]) : r), step);
    }
    if (!isnan(gap))
        sketch_add(sketch, STROKE_TRUTH, origin, wall, 0);
    sketch_add(sketch, STROKE_ORIGIN, origin, origin, 0);

    double whole = 0.65 * fmax(fabs(span.x), fabs(span.y)) + 4 + 2 * step;
    double near = 8 * M_PI * gap / fmax(directions, 1) + 3 + 2 * step;
    bool inside_rim = marches && gap < r && claim->answer[0] > 0;
    if (is_hit || isnan(gap) || inside_rim)
        sketch_frame(sketch, origin, 1.15 * r + 2 + (inside_rim ? 3 * step : 0));
    else
        sketch_frame(sketch, along(origin, span, near < whole ? 1 : 0.6), fmin(near, whole));
    sketch->wall = "the nearest wall";
    sketch->caption = is_hit       ? hit_caption(claim, sketch, r, gap)
                      : inside_rim ? inside_rim_caption(claim, sketch)
                                   : distance_caption(claim, sketch);
}

void sketch_along(const struct claim *claim, struct sketch *sketch)
{
    struct vector origin = claim_origin(claim), direction = claim_direction(claim);
    struct vector wall = along(origin, direction, bounded(claim->classic[0]));
    double r = claim_radius(claim), step = bounded(claim->job->step);
    sketch_add(sketch, STROKE_CIRCLE, origin, origin, r);
    if (claim_takes(claim, TAKES_STEP))
        sketch_add(sketch, STROKE_SAMPLES, origin,
                   along(origin, direction, bounded(claim->answer[0])), step);
    sketch_add(sketch, STROKE_TRUTH, origin, wall, 0);
    sketch_add(sketch, STROKE_ORIGIN, origin, origin, 0);
    sketch_frame(sketch, wall, 1.15 * r + 2.5 + 2 * step);
    sketch->wall = "the first wall";
    sketch->caption = distance_caption(claim, sketch);
}
