/* The distance to the nearest wall, negative inside one, and the direction in which it grows. */
#include "workloads/queries/toolkit.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    return hm_signed(library->plan, library->mask, library->index, batch->count, batch->input[0],
                     batch->input[1], batch->answer[0], batch->answer[1], batch->answer[2]);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    const hm_gradient slope =
        hm_signed_one(library->plan, library->mask, library->index, row[0], row[1], NULL);
    answers[0] = slope.distance;
    answers[1] = slope.gx;
    answers[2] = slope.gy;
}

static void find_signed(const struct terrain *terrain, const float *row, double reach,
                        double *answers)
{
    bool buried = terrain_point(terrain, row[0], row[1]);
    struct vector surface;
    double distance =
        (buried ? classic_depth : classic_nearest)(terrain, row[0], row[1], reach, &surface);
    bool has_slope = distance > 0 && (float)distance < reach;
    answers[0] = buried ? -distance : distance;
    answers[1] = has_slope ? (row[0] - surface.x) / answers[0] : 0;
    answers[2] = has_slope ? (row[1] - surface.y) / answers[0] : 0;
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    find_signed(&classic->terrain, row, classic->job->reach, answers);
}

ROW_LOOPS(signed, answer_single, answer_classic)

/* Hostile rows mostly keep out of walls, so half of these are drawn again until they are in one. */
static void draw_hostile(struct hostile *source, float *row)
{
    bool buried = one_in(source->random, 2);
    int tries = 4;
    do
        hostile_by_roles(source, row);
    while (buried && --tries && !terrain_point(&source->terrain, row[0], row[1]));
}

static const char *judge(const struct claim *claim)
{
    double distance = claim->answer[0], slack = claim_epsilon(claim, 0, fabs(claim->classic[0]));
    struct vector slope = {claim->answer[1], claim->answer[2]},
                  usual = {claim->classic[1], claim->classic[2]};
    if (distance != claim->classic[0] && fabs(distance - claim->classic[0]) >= 2 * slack)
        return "the wall's surface is not at that distance";
    if (distance == 0 || fabs(distance) == claim->job->reach)
        return vector_length(slope) == 0 ? NULL : "(gx, gy) must be (0, 0) at 0 and at the reach";
    if (!is_unit(slope))
        return "(gx, gy) is not a unit vector";
    if (!point_may_be(distance > 0, claim->terrain, along(claim_origin(claim), slope, -distance),
                      4 * slack))
        return "(gx, gy) does not lead from the nearest surface";
    bool exact = on_lattice(claim->row, 2) && fabs(distance) <= LATTICE_LIMIT && is_unit(usual);
    return exact && distance_between(slope, usual) > 0x1p-16 ? WRONG_TIE : NULL;
}

static void draw_worst(const struct claim *claim, struct sketch *sketch)
{
    struct vector origin = claim_origin(claim);
    double found[3];
    find_signed(claim->terrain, claim->row, HM_MAX_REACH, found);
    struct vector surface = along(origin, (struct vector){found[1], found[2]}, -found[0]);
    sketch_add(sketch, STROKE_TRUTH, origin, surface, 0);
    sketch_add(sketch, STROKE_ORIGIN, origin, origin, 0);
    sketch_frame(sketch, origin, 1.15 * distance_between(origin, surface) + 3);
    sketch->wall = "the nearest surface";
    sketch->caption = textf("It answers %s, and the true signed distance is %s.",
                            length_words(sketch->row, claim->answer[0]),
                            length_words(sketch->row, claim->classic[0]));
}

const struct kind signed_kind = {
    .name = "signed",
    .summary = "the distance to a wall, negative inside one, and the way out",
    ROW_QUERY(signed, run_library),
    INPUTS(POSITION("x", "y")),
    ANSWERS({"distance", COLUMN_SIGNED_DISTANCE, TYPE_FLOAT}, NORMAL("gx", "gy")),
    .placed_anywhere = true,
    .takes = TAKES_REACH,
    .exact = {.judge = judge},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .hostile_row = draw_hostile,
    .classic_cost = cost_of_search,
    .sketch = draw_worst,
};
