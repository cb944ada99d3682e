/* Whether a point is in a solid pixel, or in the box around all of them. */
#include "workloads/queries/toolkit.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    return hm_point(library->plan, library->mask, batch->count, batch->input[0], batch->input[1],
                    batch->answer[0]);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    answers[0] = hm_point_one(library->plan, library->mask, row[0], row[1], NULL);
}

SINGLES_LOOP(point, answer_single)

static hm_status run_classic(struct classic *classic, hm_batch *batch)
{
    const struct terrain terrain = classic->terrain;
    const float *xs = batch->input[0], *ys = batch->input[1];
    uint8_t *hit = batch->answer[0];
    bool bounds = classic->job->method == HM_METHOD_BOUNDS;
    hm_status status = HM_OK;
    for (size_t i = 0, count = batch->count; i < count; i++) {
        float x = xs[i], y = ys[i];
        if (valid_number(x) && valid_number(y)) {
            hit[i] =
                bounds ? box_touches(terrain.solid, x, y, x, y) : terrain_point(&terrain, x, y);
        } else {
            hit[i] = 0;
            status = HM_INVALID_ROWS;
        }
    }
    return status;
}

static const char *judge_point(const struct claim *claim)
{
    if (on_lattice(claim->row, 2))
        return WRONG_TIE;
    return judge_hit(claim, point_may_be(claim->answer[0] != 0, claim->terrain, claim_origin(claim),
                                         claim_epsilon(claim, 0, 0)));
}

static const char *judge_bounds(const struct claim *claim)
{
    if (on_lattice(claim->row, 2))
        return WRONG_TIE;
    struct pixel_box box = claim->terrain->solid;
    struct vector at = claim_origin(claim);
    return judge_hit(claim, !pixel_box_is_empty(box) &&
                                within_slack(lesser(at.x - box.left, box.right + 1 - at.x),
                                             lesser(at.y - box.top, box.bottom + 1 - at.y),
                                             claim_epsilon(claim, 0, 0)));
}

const struct kind point_kind = {
    .name = "point",
    .summary = "whether a point is in a solid pixel",
    .workload = &queries_workload,
    INPUTS(POSITION("x", "y")),
    ANSWERS(HIT),
    .placed_anywhere = true, /* no point in free space is a hit */
    .exact = {.judge = judge_point},
    .other = {HM_METHOD_BOUNDS, .judge = judge_bounds},
    .needs = NEEDS_MAP,
    .library = run_library,
    .singles = point_singles,
    .classic = run_classic,
    .sketch = sketch_around,
};
