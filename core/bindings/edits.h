/* The edits that the packages offer, each of which also tells the scene how large it was. */
#pragma once

#include "bindings/scene.h"

#define MAYBE_UNUSED __attribute__((unused))

/* Draws row `i` of the columns. `other` is the mask that it draws from, if it takes one. */
#define EDIT(name)                                                                       \
    static inline hm_status name(struct scene *scene, MAYBE_UNUSED const hm_mask *other, \
                                 MAYBE_UNUSED hm_fill fill, void *const *in, size_t i)

static inline hm_box box_in_row(void *const *in, size_t i)
{
    const int32_t *x = in[0], *y = in[1], *width = in[2], *height = in[3];
    return (hm_box){x[i], y[i], width[i], height[i]};
}

EDIT(fill_pixel)
{
    const int32_t *x = in[0], *y = in[1];
    return scene_note_edit(scene, hm_mask_fill_pixel(scene->mask, x[i], y[i], fill), 1, 1);
}

EDIT(fill_box)
{
    const hm_box box = box_in_row(in, i);
    return scene_note_edit(scene, hm_mask_fill_box(scene->mask, box, fill), box.width, box.height);
}

EDIT(fill_disc)
{
    const float *x = in[0], *y = in[1], *r = in[2];
    const hm_status status = hm_mask_fill_disc(scene->mask, x[i], y[i], r[i], fill);
    return scene_note_edit(scene, status, 2 * r[i], 2 * r[i]);
}

EDIT(fill_mask)
{
    const int32_t *x = in[0], *y = in[1];
    const hm_status status = hm_mask_fill_mask(scene->mask, other, x[i], y[i], fill);
    return scene_note_edit(scene, status, hm_mask_width(other), hm_mask_height(other));
}

EDIT(copy_box)
{
    const hm_box box = box_in_row(in, i);
    const int32_t *x = in[4], *y = in[5];
    const hm_status status = hm_mask_copy_box(scene->mask, box, other, x[i], y[i]);
    return scene_note_edit(scene, status, box.width, box.height);
}

/* The distance from the least of some numbers to the greatest. */
static inline double range_of(const float *values, size_t count)
{
    float least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        least = fminf(least, values[i]);
        most = fmaxf(most, values[i]);
    }
    return (double)most - least;
}

static inline hm_status fill_corners(struct scene *scene, size_t count, const float *x,
                                     const float *y, hm_fill fill)
{
    const hm_status status = hm_mask_fill_polygon(scene->mask, count, x, y, fill);
    return scene_note_edit(scene, status, range_of(x, count), range_of(y, count));
}
