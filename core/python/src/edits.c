/* The edits that take arrays, and so draw many shapes in one call. */
#include "lazy_index.h"
#include "query.h"

static hm_status edit_each(const struct job *job, size_t count, void *const *in, void *const *out)
{
    (void)out;
    bool all_valid = true;
    for (size_t i = 0; i < count; i++)
        all_valid &= job->query->edit(job, in, i);
    return all_valid ? HM_OK : HM_INVALID_ROWS;
}

/* Reads `count` columns of integers; false if one is beyond the limit, since it may have been
 * clamped to 32 bits. */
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

/* Whether an edit was made. If so, the index is told how large it was. */
static bool is_made(const struct job *job, hm_status status, double width, double height)
{
    if (status == HM_OK)
        lazy_index_note_edit(job->lazy, width, height);
    return status == HM_OK;
}

static bool fill_pixel(const struct job *job, void *const *in, size_t i)
{
    int32_t at[2];
    return read_row(in, i, 2, at) &&
           is_made(job, hm_mask_fill_pixel(job->mask, at[0], at[1], fill_of(in[2], i)), 1, 1);
}

static bool fill_box(const struct job *job, void *const *in, size_t i)
{
    int32_t row[4];
    if (!read_row(in, i, 4, row))
        return false;
    const hm_box box = {row[0], row[1], row[2], row[3]};
    return is_made(job, hm_mask_fill_box(job->mask, box, fill_of(in[4], i)), box.width, box.height);
}

static bool fill_disc(const struct job *job, void *const *in, size_t i)
{
    const float *x = in[0], *y = in[1], r = ((const float *)in[2])[i];
    return is_made(job, hm_mask_fill_disc(job->mask, x[i], y[i], r, fill_of(in[3], i)), 2 * r,
                   2 * r);
}

static bool fill_mask(const struct job *job, void *const *in, size_t i)
{
    int32_t at[2];
    return read_row(in, i, 2, at) &&
           is_made(job, hm_mask_fill_mask(job->mask, job->other, at[0], at[1], fill_of(in[2], i)),
                   hm_mask_width(job->other), hm_mask_height(job->other));
}

static bool copy_box(const struct job *job, void *const *in, size_t i)
{
    int32_t row[6];
    if (!read_row(in, i, 6, row))
        return false;
    const hm_box box = {row[0], row[1], row[2], row[3]};
    return is_made(job, hm_mask_copy_box(job->mask, box, job->other, row[4], row[5]), box.width,
                   box.height);
}

/* clang-format off */
#define BOX \
    PIXEL("x", "y"), {"width", COLUMN_SIZE, TYPE_INT32}, {"height", COLUMN_SIZE, TYPE_INT32}
#define SOLID INTEGER("solid")

const struct query mask_edits[] = {
    {"fill_pixel", edit_each, {PIXEL("x", "y"), SOLID}, .needs_pixels = true, .edit = fill_pixel},
    {"fill_box", edit_each, {BOX, SOLID}, .needs_pixels = true, .edit = fill_box},
    {"fill_disc", edit_each, {XY, RADIUS("r"), SOLID}, .edit = fill_disc},
    {"fill_mask", edit_each, {PIXEL("x", "y"), SOLID}, .needs_pixels = true, .extra = WITH_MASK,
     .edit = fill_mask},
    {"copy_box", edit_each, {BOX, PIXEL("source_x", "source_y")}, .needs_pixels = true,
     .extra = WITH_MASK, .edit = copy_box},
    {0},
};
/* clang-format on */
