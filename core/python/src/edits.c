/* The edits that take arrays, and so draw many shapes in one call. */
#include "call.h"

#include "bindings/edits.h"

/* An integer that is beyond the limit may have been clamped to 32 bits. */
static bool is_within_limit(void *const *in, int integers, size_t i)
{
    const int32_t limit = (int32_t)HM_MAX_COORDINATE;
    for (int c = 0; c < integers; c++)
        if (((const int32_t *)in[c])[i] < -limit || ((const int32_t *)in[c])[i] > limit)
            return false;
    return true;
}

/* Makes the kernel NAME_rows of an edit whose shape starts with that many integers. The last column
 * says whether to draw solid pixels, unless the edit copies them. */
#define EACH_ROW(name, integers)                                                              \
    KERNEL(name##_rows)                                                                       \
    {                                                                                         \
        (void)out;                                                                            \
        const struct call *call = call_of(job);                                               \
        const int32_t *solid = in[count_columns(call->query->inputs) - 1];                    \
        bool all_valid = true;                                                                \
        for (size_t i = 0; i < count; i++)                                                    \
            all_valid &= is_within_limit(in, integers, i) &&                                  \
                         name(&call->mask->scene, job->other, solid[i] != 0, in, i) == HM_OK; \
        return all_valid ? HM_OK : HM_INVALID_ROWS;                                           \
    }

EACH_ROW(fill_pixel, 2)
EACH_ROW(fill_box, 4)
EACH_ROW(fill_disc, 0)
EACH_ROW(fill_mask, 2)
EACH_ROW(copy_box, 6)

/* clang-format off */
#define BOX \
    PIXEL("x", "y"), {"width", COLUMN_SIZE, TYPE_INT32}, {"height", COLUMN_SIZE, TYPE_INT32}
#define SOLID INTEGER("solid")

const struct query mask_edits[] = {
    {"fill_pixel", fill_pixel_rows, {PIXEL("x", "y"), SOLID}, .needs_pixels = true, .edits = true},
    {"fill_box", fill_box_rows, {BOX, SOLID}, .needs_pixels = true, .edits = true},
    {"fill_disc", fill_disc_rows, {XY, RADIUS("r"), SOLID}, .edits = true},
    {"fill_mask", fill_mask_rows, {PIXEL("x", "y"), SOLID}, .needs_pixels = true,
     .extra = WITH_MASK, .edits = true},
    {"copy_box", copy_box_rows, {BOX, PIXEL("source_x", "source_y")}, .needs_pixels = true,
     .extra = WITH_MASK, .edits = true},
    {0},
};
/* clang-format on */
