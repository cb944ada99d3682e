/* Makes masks, reads them back, and looks after their indexes. */
#include <stdlib.h>

#include "binding.h"
#include "bindings/edits.h"
#include "mask.h"
#include "polygon.h"

static double index_bytes;

/* The size of all the indexes that were built since the last call. */
EXPORT double take_index_bytes(void)
{
    const double bytes = index_bytes;
    index_bytes = 0;
    return bytes;
}

/* Takes its pixels from `bytes`, or from the `words` of scene_save, or else makes them free. */
EXPORT hm_status scene_create(int32_t width, int32_t height, hm_fill outside, bool is_automatic,
                              const uint8_t *bytes, const uint32_t *words, struct scene **made)
{
    struct scene *scene = malloc(sizeof *scene);
    if (!scene)
        return HM_NO_MEMORY;
    *scene = (struct scene){.is_automatic = is_automatic};
    hm_status status;
    if (bytes)
        status = hm_mask_from_bytes(bytes, width, height, width, outside, &scene->mask);
    else if (words)
        status = hm_mask_from_bits(words, width, height, (ptrdiff_t)(width + 31) / 32 * 4,
                                   HM_LSB_FIRST, outside, &scene->mask);
    else
        status = hm_mask_create(width, height, outside, &scene->mask);
    if (status == HM_OK)
        *made = scene;
    else
        free(scene);
    return status;
}

EXPORT void scene_destroy(struct scene *scene)
{
    hm_index_destroy(scene->index);
    hm_mask_destroy(scene->mask);
    free(scene);
}

/* Writes 32 pixels a word. Each row starts a new one. */
EXPORT void scene_save(const struct scene *scene, uint32_t *words)
{
    for (int32_t y = 0; y < scene->mask->height; y++)
        for (int32_t x = 0; x < scene->mask->width; x += 32)
            *words++ = mask_bits(scene->mask, x, y);
}

EXPORT hm_mask *scene_mask(const struct scene *scene)
{
    return scene->mask;
}

EXPORT double scene_memory(const struct scene *scene)
{
    return (double)hm_mask_memory(scene->mask) + (double)hm_index_memory(scene->index);
}

EXPORT size_t polygon_memory(const hm_polygon *polygon)
{
    return sizeof *polygon;
}

EXPORT void scene_bounds(const struct scene *scene, hm_box *bounds)
{
    *bounds = hm_mask_bounds(scene->mask);
}

EXPORT hm_status scene_to_bytes(const struct scene *scene, int32_t x, int32_t y, int32_t width,
                                int32_t height, uint8_t *rows)
{
    return hm_mask_to_bytes(scene->mask, (hm_box){x, y, width, height}, rows, width);
}

EXPORT hm_status scene_distance_field(const struct scene *scene, bool is_signed, float *rows)
{
    hm_field_options options = HM_FIELD_OPTIONS;
    options.is_signed = is_signed;
    return hm_distance_field(scene->mask, &options, rows,
                             scene->mask->width * (ptrdiff_t)sizeof *rows);
}

EXPORT hm_status scene_fill_polygon(struct scene *scene, size_t corners, const float *x,
                                    const float *y, hm_fill fill)
{
    return fill_corners(scene, corners, x, y, fill);
}

EXPORT hm_status scene_build_index(struct scene *scene, bool rays)
{
    const bool is_new = !scene_has_tables(scene, rays);
    const hm_status status = scene_update_index(scene, rays);
    index_bytes += is_new ? (double)hm_index_memory(scene->index) : 0;
    return status;
}

/* If there is no memory for the index, queries go on without it. */
const hm_index *scene_index(struct scene *scene, double saving, bool uses_rays)
{
    const enum index_need need = scene_note_query(scene, saving, uses_rays);
    if (need != NEEDS_NOTHING)
        scene_build_index(scene, need == NEEDS_RAYS);
    return scene_current_index(scene);
}
