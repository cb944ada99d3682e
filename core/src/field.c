/* The distance field of a whole mask. */
#include "backend.h"
#include "mask.h"
#include "memory.h"
#include "options.h"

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

    const uint64_t lines = (uint64_t)mask->width + 1;
    uint64_t size = 0;
    const size_t counts = reserve(&size, lines * sizeof(float));
    const size_t upright = reserve(&size, CACHE_LINE + lines * sizeof(float)) + CACHE_LINE;
    const size_t squared = reserve(&size, lines * sizeof(float));
    const size_t listed = reserve(&size, lines * sizeof(int32_t));
    const size_t heights = reserve(&size, lines * sizeof(float));
    const size_t corners = reserve(&size, lines * sizeof(struct field_corner));
    void *block = hm_allocate(size);
    if (!block)
        return HM_NO_MEMORY;
    kernels->distance_field(&(struct field_job){
        .mask = mask,
        .is_signed = chosen.is_signed,
        .rows = (char *)rows,
        .stride = stride,
        .counts = array_at(block, counts),
        .upright = array_at(block, upright),
        .squared = array_at(block, squared),
        .lines = array_at(block, listed),
        .heights = array_at(block, heights),
        .corners = array_at(block, corners),
    });
    hm_release(block);
    return HM_OK;
}
