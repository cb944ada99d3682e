/* How far the nearest wall is from a point, or from a circle's rim. Each shape is a kind. */
#include "workloads/queries/toolkit.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_distance(library->plan, library->mask, library->index, batch->count, in[0], in[1],
                       library->kind == &circle_distance_kind ? in[2] : NULL, batch->answer[0]);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    answers[0] =
        hm_distance_one(library->plan, library->mask, library->index, row[0], row[1], row[2], NULL);
}

static double exact_distance(const struct classic *classic, double x, double y, double r)
{
    struct vector closest;
    double reach = classic->job->reach;
    double gap = classic_nearest(&classic->terrain, x, y, reach + r, &closest);
    return isnan(closest.x) ? reach : lesser(greater(0, gap - r), reach);
}

static void answer_from_point(const struct classic *classic, const float *row, double *answers)
{
    if (classic->job->method == HM_METHOD_EXACT)
        answers[0] = exact_distance(classic, row[0], row[1], 0);
    else if (terrain_point(&classic->terrain, row[0], row[1]))
        answers[0] = 0;
    else
        answers[0] = classic_march(&classic->terrain, &classic->march, row[0], row[1], 0, 1);
}

static void answer_from_circle(const struct classic *classic, const float *row, double *answers)
{
    answers[0] = classic->job->method == HM_METHOD_EXACT
                     ? exact_distance(classic, row[0], row[1], row[2])
                     : classic_march(&classic->terrain, &classic->march, row[0], row[1], row[2], 0);
}

ROW_LOOPS(point_distance, answer_single, answer_from_point)
ROW_LOOPS(circle_distance, answer_single, answer_from_circle)

/* Ring by ring outward, so that the first solid sample ends the search. */
static float march_outward(struct plain *plain, float x, float y, float r, float first)
{
    float d;
    for (int k = 0; (d = first + (float)k * plain->step) < plain->reach; k++)
        if (plain_ring(plain, x, y, r + d))
            return d;
    return plain->reach;
}

static void march_from_point(struct plain *plain, const float *row, double *answers)
{
    answers[0] =
        plain_point(plain, row[0], row[1]) ? 0 : march_outward(plain, row[0], row[1], 0, 1);
}

static void march_from_circle(struct plain *plain, const float *row, double *answers)
{
    answers[0] = march_outward(plain, row[0], row[1], row[2], 0);
}

PLAIN_LOOP(point_distance, march_from_point)
PLAIN_LOOP(circle_distance, march_from_circle)

static const char *judge_point_march(const struct claim *claim)
{
    double answer = claim->answer[0], slack = claim_epsilon(claim, 0, answer);
    if (answer <= slack && point_may_be(true, claim->terrain, claim_origin(claim), slack))
        return NULL;
    if (!point_may_be(false, claim->terrain, claim_origin(claim), slack))
        return "a march from a solid pixel must give 0";
    return judge_steps(claim);
}

const struct kind point_distance_kind = {
    .name = "distance",
    .summary = "how far the nearest wall is from a point",
    ROW_QUERY(point_distance, run_library),
    INPUTS(POSITION("x", "y")),
    ANSWERS(DISTANCE),
    .takes = TAKES_REACH,
    .exact = {.judge = judge_gap},
    .other = {HM_METHOD_MARCH, TAKES_SAMPLES | TAKES_STEP, judge_point_march},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .plain = point_distance_plain,
    .classic_cost = cost_of_search,
    .sketch = sketch_around,
};

const struct kind circle_distance_kind = {
    .name = "distance",
    .summary = "how far the nearest wall is from a circle's rim",
    ROW_QUERY(circle_distance, run_library),
    INPUTS(POSITION("x", "y"), RADIUS("r")),
    ANSWERS(DISTANCE),
    .takes = TAKES_REACH,
    .exact = {.judge = judge_gap},
    .other = {HM_METHOD_MARCH, TAKES_SAMPLES | TAKES_STEP, judge_steps},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .plain = circle_distance_plain,
    .classic_cost = cost_of_search,
    .sketch = sketch_around,
};
