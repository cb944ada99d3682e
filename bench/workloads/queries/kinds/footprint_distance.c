/* How far the nearest wall is from a turned polygon. */
#include "workloads/queries/bodies.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_footprint_distance(library->plan, library->mask, library->index, library->footprint,
                                 batch->count, in[0], in[1], in[2], batch->answer[0]);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    answers[0] = hm_footprint_distance_one(library->plan, library->mask, library->index,
                                           library->footprint, row[0], row[1], row[2], NULL);
}

/* The shortest line from the body to a wall. */
struct clearance {
    double length;
    struct vector body, wall;
};

/* Shortens it by the line from each edge to a corner of a solid pixel. */
static void try_wall_corner(struct clearance *least, const struct posed_polygon *polygon,
                            struct vector wall)
{
    for (int k = 0; k < polygon->count; k++) {
        struct vector from = polygon->corners[k], edge = difference(polygon->corners[k + 1], from);
        double share = dot(difference(wall, from), edge) / dot(edge, edge);
        struct vector body = along(from, edge, share);
        if (share > 0 && share < 1 && distance_between(body, wall) < least->length)
            *least = (struct clearance){distance_between(body, wall), body, wall};
    }
}

/* For a polygon that overlaps no wall. The shortest line ends on a corner of one or the other. */
static struct clearance find_clearance(const struct terrain *terrain,
                                       const struct posed_polygon *polygon, double reach)
{
    struct clearance least = {reach, polygon->corners[0], polygon->corners[0]};
    for (int k = 0; k < polygon->count; k++) {
        struct vector body = polygon->corners[k], wall;
        double gap = classic_nearest(terrain, body.x, body.y, least.length, &wall);
        if (!isnan(wall.x))
            least = (struct clearance){gap, body, wall};
    }
    struct pixel_box area = polygon_area(terrain, polygon, lesser(least.length, 0x1p27) + 1);
    for (int j = area.top; j <= area.bottom; j++)
        for (int i = area.left; i <= area.right; i++)
            for (int k = 0; k < 4 && terrain->pixels[j * terrain->width + i]; k++)
                if (!terrain_pixel(terrain, i + (k & 1 ? 1 : -1), j) &&
                    !terrain_pixel(terrain, i, j + (k & 2 ? 1 : -1)))
                    try_wall_corner(&least, polygon, (struct vector){i + (k & 1), j + (k >> 1)});
    return least;
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    struct posed_polygon polygon;
    pose_polygon(classic->job, row, &polygon);
    answers[0] = classic_footprint(&classic->terrain, &polygon, 0)
                     ? 0
                     : find_clearance(&classic->terrain, &polygon, classic->job->reach).length;
}

ROW_LOOPS(footprint_distance, answer_single, answer_classic)

/* A pose that just touches a wall, or else one that is drawn back from there. */
static void draw_hostile(struct hostile *source, float *row)
{
    footprint_kind.hostile_row(source, row);
    if (one_in(source->random, 2)) {
        struct shot shot = hostile_shot(source, false);
        row[0] += (float)(shot.at.x - shot.target.x);
        row[1] += (float)(shot.at.y - shot.target.y);
    }
}

/* The distance changes by no more than the body moves. */
static const char *judge(const struct claim *claim)
{
    double r = furthest_corner(claim->job), exact = claim->classic[0];
    double slack = 2 * claim_epsilon(claim, r, exact) + r * lesser(2, rounding_turn(claim->row[2]));
    if (isfinite(exact) && fabs(claim->answer[0] - exact) <= slack)
        return NULL;
    return claim->answer[0] > exact ? "there is a nearer wall" : "there is no wall that near";
}

static void draw_worst(const struct claim *claim, struct sketch *sketch)
{
    struct posed_polygon polygon;
    struct vector origin = claim_origin(claim);
    pose_polygon(claim->job, claim->row, &polygon);
    sketch_outline(sketch, STROKE_LINE, &polygon, 0);
    struct clearance least = find_clearance(claim->terrain, &polygon, claim->job->reach);
    bool found = claim->classic[0] > 0 && least.length < claim->job->reach;
    if (found)
        sketch_add(sketch, STROKE_TRUTH, least.body, least.wall, 0);
    sketch_add(sketch, STROKE_ORIGIN, origin, origin, 0);
    sketch_frame(sketch, origin,
                 1.1 * (furthest_corner(claim->job) + (found ? least.length : 0)) + 2);
    sketch->wall = "the nearest wall";
    sketch->caption = textf("This footprint has %s of room, and the answer is %s.",
                            length_words(sketch->row, claim->classic[0]),
                            length_words(sketch->row, claim->answer[0]));
}

const struct kind footprint_distance_kind = {
    .name = "footprint-distance",
    .summary = "how far the nearest wall is from a turned polygon",
    ROW_QUERY(footprint_distance, run_library),
    INPUTS(POSITION("x", "y"), ANGLE),
    ANSWERS(DISTANCE),
    .takes = TAKES_REACH,
    .exact = {.judge = judge},
    .needs = NEEDS_MAP | NEEDS_FOOTPRINT | NEEDS_INDEX,
    .generate = generate_footprint,
    .extent = footprint_extent,
    .hostile_case = draw_hostile_footprint,
    .hostile_row = draw_hostile,
    .classic_cost = cost_of_search,
    .sketch = draw_worst,
};
