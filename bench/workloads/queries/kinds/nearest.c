/* The closest solid point, and how far it is. */
#include "workloads/queries/toolkit.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    return hm_nearest(library->plan, library->mask, library->index, batch->count, batch->input[0],
                      batch->input[1], batch->answer[0], batch->answer[1], batch->answer[2]);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    const hm_wall_point wall =
        hm_nearest_one(library->plan, library->mask, library->index, row[0], row[1], NULL);
    answers[0] = wall.distance;
    answers[1] = wall.x;
    answers[2] = wall.y;
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    struct vector closest;
    answers[0] = classic_nearest(&classic->terrain, row[0], row[1], classic->job->reach, &closest);
    answers[1] = closest.x;
    answers[2] = closest.y;
}

ROW_LOOPS(nearest, answer_single, answer_classic)

static const char *judge_nearest(const struct claim *claim)
{
    const char *fault = judge_gap(claim);
    if (fault)
        return fault;
    struct vector at = claim_origin(claim), closest = {claim->answer[1], claim->answer[2]};
    double gap = claim->answer[0], slack = claim_epsilon(claim, 0, gap);
    if (isnan(closest.x) != isnan(closest.y))
        return "only one of nx and ny is NaN";
    if (isnan(closest.x))
        return gap == claim->job->reach ? NULL : "nx and ny are NaN for a wall within reach";
    if (!(fabs(hypot(closest.x - at.x, closest.y - at.y) - gap) <= 3 * slack))
        return "(nx, ny) is not at that distance";
    if (!point_may_be(true, claim->terrain, closest, slack))
        return "(nx, ny) is not on a solid pixel";
    bool exact = on_lattice(claim->row, 2) && on_lattice(&claim->job->reach, 1);
    bool same = closest.x == claim->classic[1] && closest.y == claim->classic[2];
    bool far_tie = gap > LATTICE_LIMIT || (isnan(claim->classic[1]) && !exact);
    return on_lattice(claim->row, 2) && !same && !far_tie ? WRONG_TIE : NULL;
}

const struct kind nearest_kind = {
    .name = "nearest",
    .summary = "the closest solid point, and how far it is",
    ROW_QUERY(nearest, run_library),
    INPUTS(POSITION("x", "y")),
    ANSWERS(DISTANCE, POSITION("nx", "ny")),
    .takes = TAKES_REACH,
    .exact = {.judge = judge_nearest},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .classic_cost = cost_of_search,
    .sketch = sketch_around,
};
