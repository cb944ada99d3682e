/* Whether two boxes share a point. Classic works on an array of structs. Rows are checked as they
 * are arranged, which is not timed; an invalid one becomes a pair that does not hit. */
#include <stdlib.h>

#include "kinds/common/toolkit.h"

struct box {
    double x, y, width, height;
};

struct box_pairs {
    hm_status status;
    struct box rows[][2];
};

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_box_pair(library->plan, batch->count, &(hm_boxes){in[0], in[1], in[2], in[3]},
                       &(hm_boxes){in[4], in[5], in[6], in[7]}, batch->answer[0]);
}

static void *arrange(const hm_batch *batch)
{
    struct box_pairs *pairs = malloc(sizeof *pairs + batch->count * sizeof *pairs->rows);
    if (!pairs)
        return NULL;
    pairs->status = HM_OK;
    for (size_t i = 0; i < batch->count; i++) {
        for (size_t side = 0; side < 2; side++) {
            const float *const *in = batch->input + 4 * side;
            pairs->rows[i][side] = (struct box){in[0][i], in[1][i], in[2][i], in[3][i]};
            if (!valid_circle(in[0][i], in[1][i], in[2][i]) || !valid_size(in[3][i])) {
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
    struct box_pairs *own = batch->arranged ? NULL : arrange(batch);
    const struct box_pairs *pairs = own ? own : batch->arranged;
    if (!pairs)
        return HM_NO_MEMORY;
    uint8_t *restrict hit = batch->answer[0];
    for (size_t i = 0, count = batch->count; i < count; i++) {
        const struct box *a = &pairs->rows[i][0], *b = &pairs->rows[i][1];
        hit[i] = a->x <= b->x + b->width && b->x <= a->x + a->width && a->y <= b->y + b->height &&
                 b->y <= a->y + a->height;
    }
    hm_status status = pairs->status;
    free(own);
    return status;
}

/* Along each axis, the second box overlaps the first or just touches it. */
static void draw_hostile(struct hostile *source, float *row)
{
    struct random *random = source->random;
    struct shot first = hostile_shot(source, true), second = hostile_shot(source, true);
    row[0] = (float)first.at.x;
    row[1] = (float)first.at.y;
    row[2] = (float)first.r;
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
    .shape = "point",
    .summary = "whether two boxes touch",
    INPUTS(POSITION("x1", "y1"), SIZE("w1", "h1"), POSITION("x2", "y2"), SIZE("w2", "h2")),
    ANSWERS(HIT),
    .pixels_only = true,
    .exact = {.judge = judge_box_pair},
    .library = run_library,
    .classic = run_classic,
    .arrange = arrange,
    .generate = generate_by_roles,
    .hostile_row = draw_hostile,
};
