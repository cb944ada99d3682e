/* How far the nearest wall is from a point, or from a circle's rim. Each shape is a kind. */
#include "kinds/common/toolkit.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_distance(library->plan, library->mask, library->index, batch->count, in[0], in[1],
                       library->kind == &circle_distance_kind ? in[2] : NULL, batch->answer[0]);
}

static double exact_distance(const struct classic *classic, double x, double y, double r)
{
    struct vector closest;
    double reach = classic->job->reach;
    double gap = classic_nearest(&classic->terrain, x, y, reach + r, &closest);
    return isnan(closest.x) ? reach : lesser(greater(0, gap - r), reach);
}

static hm_status run_classic(struct classic *classic, hm_batch *batch)
{
    const struct terrain *terrain = &classic->terrain;
    const float *x = batch->input[0], *y = batch->input[1];
    const float *radii = classic->kind == &circle_distance_kind ? batch->input[2] : NULL;
    float *distance = batch->answer[0];
    hm_status status = HM_OK;
    for (size_t i = 0; i < batch->count; i++) {
        float r = radii ? radii[i] : 0;
        if (!valid_circle(x[i], y[i], r)) {
            distance[i] = NAN;
            status = HM_INVALID_ROWS;
        } else if (classic->job->method == HM_METHOD_EXACT) {
            distance[i] = (float)exact_distance(classic, x[i], y[i], r);
        } else if (!radii && terrain_point(terrain, x[i], y[i])) {
            distance[i] = 0;
        } else {
            distance[i] = (float)classic_march(terrain, &classic->march, x[i], y[i], r, !radii);
        }
    }
    return status;
}

static const char *judge_point_gap(const struct claim *claim)
{
    return judge_gap(claim, 0);
}

static const char *judge_circle_gap(const struct claim *claim)
{
    return judge_gap(claim, claim->row[2]);
}

static const char *judge_point_march(const struct claim *claim)
{
    double answer = claim->answer[0], slack = claim_epsilon(claim, 0, answer);
    if (answer <= slack && point_may_be(true, claim->terrain, claim_origin(claim), slack))
        return NULL;
    if (!point_may_be(false, claim->terrain, claim_origin(claim), slack))
        return "a march from a solid pixel must give 0";
    return judge_steps(&(struct fan){claim, claim->job->samples, NULL}, 0, 1);
}

static const char *judge_circle_march(const struct claim *claim)
{
    return judge_steps(&(struct fan){claim, claim->job->samples, NULL}, claim->row[2], 0);
}

const struct kind point_distance_kind = {
    .name = "distance",
    .shape = "point",
    .summary = "how far the nearest wall is from a point",
    INPUTS(POSITION("x", "y")),
    ANSWERS(DISTANCE),
    .settings = WITH(SETTING_REACH),
    .exact = {.judge = judge_point_gap},
    .other = {HM_METHOD_MARCH, WITH(SETTING_SAMPLES) | WITH(SETTING_STEP), judge_point_march},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .library = run_library,
    .classic = run_classic,
    .generate = generate_by_roles,
    .hostile_row = hostile_by_roles,
    .classic_cost = cost_of_search,
    .sketch = sketch_around_point,
};

const struct kind circle_distance_kind = {
    .name = "distance",
    .shape = "circle",
    .summary = "how far the nearest wall is from a circle's rim",
    INPUTS(POSITION("x", "y"), RADIUS("r")),
    ANSWERS(DISTANCE),
    .settings = WITH(SETTING_REACH),
    .exact = {.judge = judge_circle_gap},
    .other = {HM_METHOD_MARCH, WITH(SETTING_SAMPLES) | WITH(SETTING_STEP), judge_circle_march},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .library = run_library,
    .classic = run_classic,
    .generate = generate_by_roles,
    .hostile_row = hostile_by_roles,
    .classic_cost = cost_of_search,
    .sketch = sketch_around_circle,
};
