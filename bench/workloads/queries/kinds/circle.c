/* Whether a circle hits a wall: exactly, or by samples on its rim. */
#include "workloads/queries/toolkit.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_circle(library->plan, library->mask, library->index, batch->count, in[0], in[1],
                     in[2], batch->answer[0]);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    answers[0] =
        hm_circle_one(library->plan, library->mask, library->index, row[0], row[1], row[2], NULL);
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    const struct terrain *terrain = &classic->terrain;
    answers[0] = classic->job->method == HM_METHOD_RING
                     ? classic_ring(terrain, row[0], row[1], row[2], classic->job->samples)
                     : classic_circle(terrain, row[0], row[1], row[2]);
}

ROW_LOOPS(circle, answer_single, answer_classic)

static void answer_plain(struct plain *plain, const float *row, double *answers)
{
    answers[0] = plain_ring(plain, row[0], row[1], row[2]);
}

PLAIN_LOOP(circle, answer_plain)

static double find_depth(const struct terrain *terrain, const hm_job *job, const float *row)
{
    (void)job;
    struct vector closest;
    return row[2] - classic_nearest(terrain, row[0], row[1], row[2], &closest);
}

static const char *judge_circle(const struct claim *claim)
{
    if (on_lattice(claim->row, 3))
        return WRONG_TIE;
    double r = claim->row[2];
    return judge_hit(claim, circle_may_be(claim->answer[0] != 0, claim->terrain,
                                          claim_origin(claim), r, claim_epsilon(claim, r, 0)));
}

static const char *judge_ring(const struct claim *claim)
{
    double r = claim->row[2];
    bool hit = claim->answer[0] != 0;
    return judge_hit(claim, any_solid(claim, 0, 3 * claim_epsilon(claim, r, 0), !hit) == hit);
}

const struct kind circle_kind = {
    .name = "circle",
    .summary = "whether a circle hits a wall",
    ROW_QUERY(circle, run_library),
    INPUTS(POSITION("x", "y"), RADIUS("r")),
    ANSWERS(HIT),
    .exact = {.judge = judge_circle},
    .other = {HM_METHOD_RING, TAKES_SAMPLES, judge_ring},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .plain = circle_plain,
    .depth = find_depth,
    .sketch = sketch_around,
};
