/* Whether a circle hits a wall: exactly, or by samples on its rim. */
#include "kinds/common/toolkit.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_circle(library->plan, library->mask, library->index, batch->count, in[0], in[1],
                     in[2], batch->answer[0]);
}

static hm_status run_classic(struct classic *classic, hm_batch *batch)
{
    const float *x = batch->input[0], *y = batch->input[1], *r = batch->input[2];
    uint8_t *hit = batch->answer[0];
    hm_status status = HM_OK;
    for (size_t i = 0; i < batch->count; i++) {
        if (!valid_circle(x[i], y[i], r[i])) {
            hit[i] = 0;
            status = HM_INVALID_ROWS;
        } else if (classic->job->method == HM_METHOD_RING) {
            hit[i] = classic_ring(&classic->terrain, x[i], y[i], r[i], classic->job->samples);
        } else {
            hit[i] = classic_circle(&classic->terrain, x[i], y[i], r[i]);
        }
    }
    return status;
}

static const char *judge_circle(const struct claim *claim)
{
    if (on_lattice(claim->row, 3))
        return WRONG_TIE;
    const struct terrain *terrain = claim->terrain;
    double r = claim->row[2], slack = claim_epsilon(claim, r, 0);
    if (claim->answer[0] != 0)
        return judge_hit(claim, wall_within(terrain, claim_origin(claim), r + 2 * slack));
    return judge_hit(claim, r > 2 * slack
                                ? !wall_within(terrain, claim_origin(claim), r - 2 * slack)
                                : point_may_be(false, terrain, claim_origin(claim), slack));
}

static const char *judge_ring(const struct claim *claim)
{
    struct fan fan = {claim, claim->job->samples, NULL};
    double r = claim->row[2];
    bool hit = claim->answer[0] != 0;
    return judge_hit(claim, any_solid(&fan, r, 3 * claim_epsilon(claim, r, 0), !hit) == hit);
}

const struct kind circle_kind = {
    .name = "circle",
    .shape = "circle",
    .summary = "whether a circle hits a wall",
    INPUTS(POSITION("x", "y"), RADIUS("r")),
    ANSWERS(HIT),
    .exact = {.judge = judge_circle},
    .other = {HM_METHOD_RING, WITH(SETTING_SAMPLES), judge_ring},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .library = run_library,
    .classic = run_classic,
    .generate = generate_by_roles,
    .hostile_row = hostile_by_roles,
    .sketch = sketch_around_circle,
};
