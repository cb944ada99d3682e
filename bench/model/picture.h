/* Maps as a byte a pixel. */
#pragma once

#include "hitmask_plugin.h"

static inline size_t picture_area(hm_picture picture)
{
    return (size_t)picture.width * (size_t)picture.height;
}

static inline hm_box picture_box(hm_picture picture)
{
    return (hm_box){0, 0, picture.width, picture.height};
}

static inline hm_status picture_mask(hm_picture picture, hm_fill outside, hm_mask **mask)
{
    return hm_mask_from_bytes(picture.pixels, picture.width, picture.height, picture.width, outside,
                              mask);
}

/* Whether (x, y) is inside the picture and free. */
static inline bool picture_is_free(hm_picture picture, int32_t x, int32_t y)
{
    return x >= 0 && y >= 0 && x < picture.width && y < picture.height &&
           !picture.pixels[y * picture.width + x];
}

/* A box, within the picture, that holds every pixel that the edit can change. */
hm_box edit_extent(const hm_edit *edit, hm_picture picture);

/* Makes an edit on `pixels`, which are the picture's own. Returns whether a pixel changed. */
bool picture_edit(hm_picture picture, uint8_t *pixels, const hm_edit *edit);

/* The sprite that stands in when none is given. Its pixels are static. */
hm_picture default_sprite(void);
