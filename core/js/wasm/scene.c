/* Makes masks, reads them back, and looks after their indexes. */
#include <math.h>
#include <stdlib.h>

#include "binding.h"
#include "mask.h"
#include "polygon.h"

/* An index with ray tables takes this many times as long to build. */
#define SLOWNESS_WITH_RAYS 2

/* A repair visits about this many pixels on each side of an edit, and takes this many times as long
 * over each as a build does. */
#define REPAIR_MARGIN 64
#define REPAIR_SLOWNESS 2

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

/* Writes x, y, width and height. */
EXPORT void scene_bounds(const struct scene *scene, int32_t *parts)
{
    const hm_box bounds = hm_mask_bounds(scene->mask);
    *parts++ = bounds.x;
    *parts++ = bounds.y;
    *parts++ = bounds.width;
    *parts = bounds.height;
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

/* `width` and `height` are those of the box around the corners. */
EXPORT hm_status scene_fill_polygon(struct scene *scene, size_t corners, const float *x,
                                    const float *y, float width, float height, hm_fill fill)
{
    scene_note_edit(scene, width, height);
    return hm_mask_fill_polygon(scene->mask, corners, x, y, fill);
}

EXPORT hm_status scene_build_index(struct scene *scene, bool rays)
{
    scene->stale_pixels = scene->lost = 0;
    if (scene->index && (scene->has_rays || !rays))
        return hm_index_update(scene->index);
    hm_index_options options = HM_INDEX_OPTIONS;
    options.rays = rays;
    hm_index_destroy(scene->index);
    const hm_status status = hm_index_create(scene->mask, &options, &scene->index);
    scene->has_rays = rays && status == HM_OK;
    scene->lost_on_rays = 0;
    index_bytes += (double)hm_index_memory(scene->index);
    return status;
}

static bool is_current(const struct scene *scene)
{
    return scene->index && scene->stale_pixels == 0;
}

/* If there is no memory for the index, queries go on without it. */
const hm_index *scene_index(struct scene *scene, double saving, bool uses_rays)
{
    const double all = (double)scene->mask->width * scene->mask->height;
    if (uses_rays && !scene->has_rays) {
        scene->lost_on_rays += saving;
        if (scene->is_automatic && scene->lost_on_rays >= all * SLOWNESS_WITH_RAYS)
            scene_build_index(scene, true);
    } else if (!is_current(scene) && (scene->is_automatic || scene->index)) {
        const double pixels = scene->index ? fmin(all, REPAIR_SLOWNESS * scene->stale_pixels) : all;
        scene->lost += saving;
        if (scene->lost >= pixels * (scene->has_rays ? SLOWNESS_WITH_RAYS : 1))
            scene_build_index(scene, false);
    }
    return is_current(scene) ? scene->index : NULL;
}

void scene_note_edit(struct scene *scene, double width, double height)
{
    scene->stale_pixels += (width + 2 * REPAIR_MARGIN) * (height + 2 * REPAIR_MARGIN);
}
