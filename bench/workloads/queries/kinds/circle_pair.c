/* Whether two circles overlap. */
#include "workloads/queries/toolkit.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_circle_pair(library->plan, batch->count, &(hm_circles){in[0], in[1], in[2]},
                          &(hm_circles){in[3], in[4], in[5]}, batch->answer[0]);
}

static hm_status run_classic(struct classic *classic, hm_batch *batch)
{
    (void)classic;
    const struct arranged_rows *rows = batch->arranged;
    uint8_t *restrict hit = batch->answer[0];
    for (size_t i = 0, count = batch->count; i < count; i++) {
        const double *a = rows->values + 6 * i, *b = a + 3;
        hit[i] = circles_hit(a[0] - b[0], a[1] - b[1], a[2] + b[2]);
    }
    return rows->status;
}

static void draw_hostile(struct hostile *source, float *row)
{
    struct shot first = hostile_shot(source, true), second = hostile_shot(source, true);
    put_circle(row, first);
    hostile_neighbour(source->random, row, second.r, row + 3);
}

static const char *judge_circle_pair(const struct claim *claim)
{
    return judge_hit(claim, circle_pair_may_be(claim->answer[0] != 0, claim->row, claim->row + 3));
}

const struct kind circle_pair_kind = {
    .name = "circle-pair",
    .summary = "whether two circles overlap",
    .workload = &queries_workload,
    INPUTS(POSITION("x1", "y1"), RADIUS("r1"), POSITION("x2", "y2"), RADIUS("r2")),
    ANSWERS(HIT),
    .exact = {.judge = judge_circle_pair},
    .library = run_library,
    .classic = run_classic,
    .arranges_rows = true,
    .hostile_row = draw_hostile,
};
