/* The distance field of a whole mask. */
#include "backend.h"
#include "mask.h"
#include "memory.h"
#include "options.h"

static uint64_t lay_out_field(struct field_job *job, void *block)
{
    const uint64_t lines = (uint64_t)job->mask->width + 1;
    struct layout layout = {block, 0};
    LAY_ARRAY(&layout, job->counts, lines);
    layout.size += CACHE_LINE; /* for the element before upright's first */
    LAY_ARRAY(&layout, job->upright, lines);
    LAY_ARRAY(&layout, job->squared, lines);
    LAY_ARRAY(&layout, job->lines, lines);
    LAY_ARRAY(&layout, job->heights, lines);
    LAY_ARRAY(&layout, job->corners, lines);
    return layout.size;
}

hm_status hm_distance_field(const hm_mask *mask, const hm_field_options *options, float *rows,
                            ptrdiff_t stride)
{
    hm_field_options chosen = HM_FIELD_OPTIONS;
    if (!read_options(&chosen, sizeof chosen, options))
        return HM_WRONG_VERSION;
    if (!mask || !rows || chosen.is_signed > 1)
        return HM_BAD_ARGUMENT;
    const ptrdiff_t element = sizeof *rows, row_bytes = mask->width * element;
    if (stride % element != 0 || (stride < row_bytes && stride > -row_bytes))
        return HM_BAD_ARGUMENT;
    const struct kernels *kernels;
    hm_status status = hm_kernels_for(chosen.backend, &kernels);
    if (status != HM_OK)
        return status;
    struct field_job job = {mask, chosen.is_signed, (char *)rows, .stride = stride};
    void *block = hm_allocate(lay_out_field(&job, NULL));
    if (!block)
        return HM_NO_MEMORY;
    lay_out_field(&job, block);
    kernels->distance_field(&job);
    hm_release(block);
    return HM_OK;
}
