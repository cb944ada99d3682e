/* The edits that take arrays, and so draw many shapes in one call. */
#include "query.h"
#include "upkeep.h"

/* Makes the edit of row `i`, or is false if the row is invalid. */
typedef bool row_edit(const struct job *job, void *const *in, size_t i);

static hm_status edit_each(const struct job *job, size_t count, void *const *in, row_edit *edit)
{
    bool all_valid = true;
    for (size_t i = 0; i < count; i++)
        all_valid &= edit(job, in, i);
    return all_valid ? HM_OK : HM_INVALID_ROWS;
}

/* Reads `count` columns of integers. One beyond the limit may have been cut down to fit 32 bits. */
static bool read_row(void *const *in, size_t i, int count, int32_t *row)
{
    bool is_valid = true;
    for (int c = 0; c < count; c++) {
        row[c] = ((const int32_t *)in[c])[i];
        is_valid &= row[c] >= -(int32_t)HM_MAX_COORDINATE && row[c] <= (int32_t)HM_MAX_COORDINATE;
    }
    return is_valid;
}

static hm_fill fill_of(const void *solid, size_t i)
{
    return ((const int32_t *)solid)[i] ? HM_SOLID : HM_FREE;
}

static bool is_made(const struct job *job, hm_status status, double width, double height)
{
    if (status == HM_OK)
        upkeep_note_edit(job->upkeep, width, height);
    return status == HM_OK;
}

static bool one_pixel(const struct job *job, void *const *in, size_t i)
{
    int32_t at[2];
    return read_row(in, i, 2, at) &&
           is_made(job, hm_mask_fill_pixel(job->mask, at[0], at[1], fill_of(in[2], i)), 1, 1);
}

static bool one_box(const struct job *job, void *const *in, size_t i)
{
    int32_t row[4];
    if (!read_row(in, i, 4, row))
        return false;
    const hm_box box = {row[0], row[1], row[2], row[3]};
    return is_made(job, hm_mask_fill_box(job->mask, box, fill_of(in[4], i)), box.width, box.height);
}

static bool one_disc(const struct job *job, void *const *in, size_t i)
{
    const float *x = in[0], *y = in[1], r = ((const float *)in[2])[i];
    return is_made(job, hm_mask_fill_disc(job->mask, x[i], y[i], r, fill_of(in[3], i)), 2 * r,
                   2 * r);
}

static bool one_stamp(const struct job *job, void *const *in, size_t i)
{
    int32_t at[2];
    return read_row(in, i, 2, at) &&
           is_made(job, hm_mask_fill_mask(job->mask, job->other, at[0], at[1], fill_of(in[2], i)),
                   hm_mask_width(job->other), hm_mask_height(job->other));
}

static bool one_copy(const struct job *job, void *const *in, size_t i)
{
    int32_t row[6];
    if (!read_row(in, i, 6, row))
        return false;
    const hm_box box = {row[0], row[1], row[2], row[3]};
    return is_made(job, hm_mask_copy_box(job->mask, box, job->other, row[4], row[5]), box.width,
                   box.height);
}

#define EDIT(name, one)                                                                           \
    static hm_status name(const struct job *job, size_t count, void *const *in, void *const *out) \
    {                                                                                             \
        (void)out;                                                                                \
        return edit_each(job, count, in, one);                                                    \
    }

EDIT(fill_pixel, one_pixel)
EDIT(fill_box, one_box)
EDIT(fill_disc, one_disc)
EDIT(fill_mask, one_stamp)
EDIT(copy_box, one_copy)

/* clang-format off */
#define BOX \
    PIXEL("x", "y"), {"width", COLUMN_SIZE, TYPE_INT32}, {"height", COLUMN_SIZE, TYPE_INT32}
#define SOLID INTEGER("solid")

const struct query mask_edits[] = {
    {"fill_pixel", fill_pixel, {PIXEL("x", "y"), SOLID}, .subject = CHANGES_MASK},
    {"fill_box", fill_box, {BOX, SOLID}, .subject = CHANGES_MASK},
    {"fill_disc", fill_disc, {XY, RADIUS("r"), SOLID}, .subject = CHANGES_MASK},
    {"fill_mask", fill_mask, {PIXEL("x", "y"), SOLID}, .subject = CHANGES_MASK, .extra = WITH_MASK},
    {"copy_box", copy_box, {BOX, PIXEL("source_x", "source_y")}, .subject = CHANGES_MASK,
     .extra = WITH_MASK},
    {0},
};
/* clang-format on */
