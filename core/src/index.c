/* Allocates an index, and has the kernels build and repair its tables. */
#include "index.h"

#include <string.h>

#include "mask.h"
#include "memory.h"
#include "options.h"
#include "squares.h"

static void repair_index(void *object, hm_box changed)
{
    hm_index *index = object;
    if (index->corners)
        index->kernels->index_gaps(index, changed);
    if (index->flanks)
        index->kernels->index_flanks(index, changed);
    if (index->squares)
        index->kernels->index_rays(index, changed);
}

static hm_index *allocate_index(const hm_mask *mask, bool rays)
{
    uint64_t pixels = (uint64_t)mask->width * (uint64_t)mask->height;
    uint64_t entries = (uint64_t)(mask->width + 2) * (uint64_t)(mask->height + 2);
    uint64_t size = sizeof(hm_index);
    size_t corners = reserve(&size, entries * sizeof(uint16_t));
    size_t runs = reserve(&size, entries);
    /* A very thin mask gets no tables: their border would take the index past 4 bytes a pixel, and
     * the mask alone is as quick. */
    bool has_tables = mask->width >= INDEX_WINDOW && size + 2 * CACHE_LINE <= 4 * pixels;
    if (!has_tables)
        size = sizeof(hm_index);

    const int32_t strips = mask->tiles_x - 2, bands = band_of(mask->height) + 1;
    const int32_t wall_stride = bands + CACHE_LINE / (int32_t)sizeof(float);
    const int32_t wall_count = strips * wall_stride;
    uint64_t with_flanks = size;
    size_t flanks = reserve(&with_flanks, (uint64_t)(strips * bands) * TILE * sizeof(uint32_t));
    size_t walls = reserve(&with_flanks, 2 * (uint64_t)wall_count * sizeof(float));
    bool has_flanks = has_tables && with_flanks + 2 * CACHE_LINE <= 4 * pixels;
    if (has_flanks)
        size = with_flanks;
    const uint64_t quads = (uint64_t)quads_in(mask->width) * (uint64_t)quads_in(mask->height);
    size_t squares = has_tables && rays ? reserve(&size, 4 * quads) : 0;

    hm_index *index = hm_allocate(size);
    if (!index)
        return NULL;
    *index = (hm_index){.mask = mask, .memory = (size_t)size, .stride = mask->width + 2};
    if (has_tables) {
        index->corners = (uint16_t *)array_at(index, corners) + index->stride + 1;
        index->runs = (uint8_t *)array_at(index, runs) + index->stride + 1;
        if (rays)
            index->squares =
                (uint8_t *)array_at(index, squares) + 2 * quads + quads_in(mask->width);
    }
    if (has_flanks) {
        index->flanks = array_at(index, flanks);
        memset(index->flanks, 0, walls - flanks);
        index->strips = strips;
        index->bands = bands;
        index->left_walls = array_at(index, walls);
        index->right_walls = index->left_walls + wall_count;
        index->wall_stride = wall_stride;
        for (int32_t i = 0; i < wall_count; i++) {
            index->left_walls[i] = -FAR_WALL;
            index->right_walls[i] = FAR_WALL;
        }
    }
    return index;
}

hm_status hm_index_create(const hm_mask *mask, const hm_index_options *options, hm_index **index)
{
    if (index)
        *index = NULL;
    hm_index_options chosen = HM_INDEX_OPTIONS;
    if (!read_options(&chosen, sizeof chosen, options))
        return HM_WRONG_VERSION;
    if (!mask || !index || chosen.rays > 1)
        return HM_BAD_ARGUMENT;
    const struct kernels *kernels;
    hm_status status = hm_kernels_for(chosen.backend, &kernels);
    if (status != HM_OK)
        return status;

    hm_index *made = allocate_index(mask, chosen.rays);
    if (!made)
        return HM_NO_MEMORY;
    made->kernels = kernels;
    made->generation = mask->generation;
    repair_index(made, mask_area(mask));
    *index = made;
    return HM_OK;
}

void hm_index_destroy(hm_index *index)
{
    hm_release(index);
}

hm_status hm_index_update(hm_index *index)
{
    if (!index)
        return HM_BAD_ARGUMENT;
    hm_changes_replay(index->mask, &index->generation, INDEX_RANGE, repair_index, index);
    return HM_OK;
}

size_t hm_index_memory(const hm_index *index)
{
    return index ? index->memory : 0;
}
