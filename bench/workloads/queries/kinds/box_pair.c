/* Whether two boxes share a point. */
#include "workloads/queries/toolkit.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_box_pair(library->plan, batch->count, &(hm_boxes){in[0], in[1], in[2], in[3]},
                       &(hm_boxes){in[4], in[5], in[6], in[7]}, batch->answer[0]);
}

static hm_status run_classic(struct classic *classic, hm_batch *batch)
{
    (void)classic;
    const struct arranged_rows *rows = batch->arranged;
    uint8_t *restrict hit = batch->answer[0];
    for (size_t i = 0, count = batch->count; i < count; i++) {
        const double *a = rows->values + 8 * i, *b = a + 4;
        hit[i] = a[0] <= b[0] + b[2] && b[0] <= a[0] + a[2] && a[1] <= b[1] + b[3] &&
                 b[1] <= a[1] + a[3];
    }
    return rows->status;
}

/* Along each axis, the second box overlaps the first or just touches it. */
static void draw_hostile(struct hostile *source, float *row)
{
    struct random *random = source->random;
    struct shot first = hostile_shot(source, true), second = hostile_shot(source, true);
    put_circle(row, first);
    row[3] = (float)whole_between(random, 0, 20) / 4;
    row[6] = (float)second.r;
    row[7] = (float)whole_between(random, 0, 20) / 4;
    for (int axis = 0; axis < 2; axis++) {
        double before = row[axis] - row[6 + axis], after = row[axis] + row[2 + axis];
        row[4 + axis] = (float)(one_in(random, 2)   ? random_between(random, before - 1, after + 1)
                                : one_in(random, 2) ? before
                                                    : after);
    }
}

static const char *judge_box_pair(const struct claim *claim)
{
    if (on_lattice(claim->row, 8))
        return WRONG_TIE;
    const float *a = claim->row, *b = claim->row + 4;
    double inside[2];
    for (int axis = 0; axis < 2; axis++)
        inside[axis] = lesser((double)a[axis] + a[2 + axis] - b[axis],
                              (double)b[axis] + b[2 + axis] - a[axis]);
    double slack = 3 * greater(claim_epsilon(claim, 0, 0), rounding_epsilon(b[0], b[1], 0, 0));
    return judge_hit(claim, within_slack(inside[0], inside[1], slack));
}

const struct kind box_pair_kind = {
    .name = "box-pair",
    .summary = "whether two boxes touch",
    .workload = &queries_workload,
    INPUTS(POSITION("x1", "y1"), SIZE("w1", "h1"), POSITION("x2", "y2"), SIZE("w2", "h2")),
    ANSWERS(HIT),
    .pixels_only = true,
    .exact = {.judge = judge_box_pair},
    .library = run_library,
    .classic = run_classic,
    .arranges_rows = true,
    .hostile_row = draw_hostile,
};
