/* The pair tests, on arrays of structs. Rows are checked as they are arranged, which is not timed;
 * an invalid one becomes a pair that does not hit. */
#include <stdlib.h>

#include "engines/classic/classic.h"

struct circle {
    double x, y, r;
};

struct box {
    double x, y, width, height;
};

struct circle_pairs {
    hm_status status;
    struct circle rows[][2];
};

struct box_pairs {
    hm_status status;
    struct box rows[][2];
};

void *classic_arrange_circles(const hm_batch *batch)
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

void *classic_arrange_boxes(const hm_batch *batch)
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

hm_status classic_circle_pairs(struct classic *classic, hm_batch *batch)
{
    (void)classic;
    struct circle_pairs *own = batch->arranged ? NULL : classic_arrange_circles(batch);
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

hm_status classic_box_pairs(struct classic *classic, hm_batch *batch)
{
    (void)classic;
    struct box_pairs *own = batch->arranged ? NULL : classic_arrange_boxes(batch);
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
