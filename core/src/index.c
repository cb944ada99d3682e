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

enum index_tables { MASK_ALONE, GAP_TABLES, GAP_TABLES_AND_FLANKS };

/* An index whose tables lie in `block`, which may be NULL. */
static hm_index lay_out_index(const hm_mask *mask, enum index_tables tables, bool rays, void *block)
{
    hm_index index = {.mask = mask, .memory = sizeof index, .stride = mask->width + 2};
    if (tables == MASK_ALONE)
        return index;
    const uint64_t entries = (uint64_t)index.stride * (uint64_t)(mask->height + 2);
    struct layout layout = {block, sizeof index};
    LAY_ARRAY(&layout, index.corners, entries);
    LAY_ARRAY(&layout, index.runs, entries);
    if (tables == GAP_TABLES_AND_FLANKS) {
        index.strips = mask->tiles_x - 2;
        index.bands = band_of(mask->height) + 1;
        index.wall_stride = index.bands + CACHE_LINE / (int32_t)sizeof(float);
        LAY_ARRAY(&layout, index.flanks, (uint64_t)index.strips * (uint64_t)index.bands * TILE);
        LAY_ARRAY(&layout, index.left_walls,
                  2 * (uint64_t)index.strips * (uint64_t)index.wall_stride);
    }
    if (rays)
        LAY_ARRAY(&layout, index.squares,
                  4 * (uint64_t)quads_in(mask->width) * (uint64_t)quads_in(mask->height));
    index.memory = (size_t)layout.size;
    return index;
}

static hm_index *allocate_index(const hm_mask *mask, bool rays)
{
    /* A very thin mask gets fewer tables, or none: their border would take the index past 4 bytes a
     * pixel, and the mask alone is as quick. */
    const size_t most = 4 * (size_t)mask->width * (size_t)mask->height;
    enum index_tables tables = mask->width < INDEX_WINDOW ? MASK_ALONE : GAP_TABLES_AND_FLANKS;
    while (tables && lay_out_index(mask, tables, false, NULL).memory + 2 * CACHE_LINE > most)
        tables--;
    hm_index *index = hm_allocate(lay_out_index(mask, tables, rays, NULL).memory);
    if (!index)
        return NULL;
    *index = lay_out_index(mask, tables, rays, index);
    if (index->corners) {
        index->corners += index->stride + 1;
        index->runs += index->stride + 1;
    }
    if (index->squares)
        index->squares = quad_row(index, quads_in(mask->height)) + quads_in(mask->width);
    if (index->flanks && index->left_walls) {
        memset(index->flanks, 0, (size_t)((char *)index->left_walls - (char *)index->flanks));
        const int32_t wall_count = index->strips * index->wall_stride;
        index->right_walls = index->left_walls + wall_count;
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
