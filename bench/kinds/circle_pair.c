/* Whether two circles overlap. Classic works on an array of structs. Rows are checked as they
 * are arranged, which is not timed; an invalid one becomes a pair that does not hit. */
#include <stdlib.h>

#include "kinds/common/toolkit.h"

struct circle {
    double x, y, r;
};

struct circle_pairs {
    hm_status status;
    struct circle rows[][2];
};

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_circle_pair(library->plan, batch->count, &(hm_circles){in[0], in[1], in[2]},
                          &(hm_circles){in[3], in[4], in[5]}, batch->answer[0]);
}

static void *arrange(const hm_batch *batch)
{
    struct circle_pairs *pairs = malloc(sizeof *pairs + batch->count * sizeof *pairs->rows);
    if (!pairs)
        return NULL;
    pairs->status = HM_OK;
    for (size_t i = 0; i < batch->count; i++) {
        for (size_t side = 0; side < 2; side++) {
            const float *const *in = batch->input + 3 * side;
            pairs->rows[i][side] = (struct circle){in[0][i], in[1][i], in[2][i]};
            if (!valid_circle(in[0][i], in[1][i], in[2][i])) {
                pairs->rows[i][side].x = NAN;
                pairs->status = HM_INVALID_ROWS;
            }
        }
    }
    return pairs;
}

static hm_status run_classic(struct classic *classic, hm_batch *batch)
{
    (void)classic;
    struct circle_pairs *own = batch->arranged ? NULL : arrange(batch);
    const struct circle_pairs *pairs = own ? own : batch->arranged;
    if (!pairs)
        return HM_NO_MEMORY;
    uint8_t *restrict hit = batch->answer[0];
    for (size_t i = 0, count = batch->count; i < count; i++) {
        const struct circle *a = &pairs->rows[i][0], *b = &pairs->rows[i][1];
        hit[i] = circles_hit(a->x - b->x, a->y - b->y, a->r + b->r);
    }
    hm_status status = pairs->status;
    free(own);
    return status;
}

static void draw_hostile(struct hostile *source, float *row)
{
    struct shot first = hostile_shot(source, true), second = hostile_shot(source, true);
    row[0] = (float)first.at.x;
    row[1] = (float)first.at.y;
    row[2] = (float)first.r;
    hostile_neighbour(source->random, row, second.r, row + 3);
}

static const char *judge_circle_pair(const struct claim *claim)
{
    return judge_hit(claim, circle_pair_may_be(claim->answer[0] != 0, claim->row, claim->row + 3));
}

const struct kind circle_pair_kind = {
    .name = "circle-pair",
    .shape = "circle",
    .summary = "whether two circles overlap",
    INPUTS(POSITION("x1", "y1"), RADIUS("r1"), POSITION("x2", "y2"), RADIUS("r2")),
    ANSWERS(HIT),
    .exact = {.judge = judge_circle_pair},
    .library = run_library,
    .classic = run_classic,
    .arrange = arrange,
    .generate = generate_by_roles,
    .hostile_row = draw_hostile,
};
