/* Fills shapes into a mask. */
#include <math.h>

#include "mask.h"

struct edit {
    hm_mask *mask;
    hm_fill fill;
    hm_box changed; /* tight around the pixels that it has flipped */
};

static bool can_edit(const hm_mask *mask, hm_fill fill)
{
    return mask && (fill == HM_FREE || fill == HM_SOLID);
}

static void fill_bits(struct edit *edit, int32_t strip, int32_t y, uint32_t bits)
{
    uint32_t *word = &mask_strip(edit->mask, strip)[y];
    uint32_t flips = bits & (edit->fill == HM_SOLID ? ~*word : *word);
    if (!flips)
        return;
    *word ^= flips;
    int32_t left = strip * TILE + __builtin_ctz(flips);
    int32_t right = (strip + 1) * TILE - __builtin_clz(flips);
    edit->changed = box_union(edit->changed, box_between(left, y, right, y + 1));
}

static void fill_box(struct edit *edit, hm_box box)
{
    box = box_clip(box, edit->mask->width, edit->mask->height);
    for (int32_t strip = box.x / TILE; strip * TILE < box_right(box); strip++) {
        uint32_t bits = strip_columns(strip, box.x, box_right(box));
        for (int32_t y = box.y; y < box_bottom(box); y++)
            fill_bits(edit, strip, y, bits);
    }
}

static hm_status finish_edit(const struct edit *edit)
{
    if (!box_is_empty(edit->changed)) {
        hm_summary_repair(edit->mask, edit->changed, edit->fill);
        hm_changes_add(edit->mask, edit->changed);
    }
    return HM_OK;
}

hm_status hm_mask_fill_pixel(hm_mask *mask, int32_t x, int32_t y, hm_fill fill)
{
    return hm_mask_fill_box(mask, (hm_box){x, y, 1, 1}, fill);
}

hm_status hm_mask_fill_box(hm_mask *mask, hm_box box, hm_fill fill)
{
    if (!can_edit(mask, fill) || box.width < 0 || box.height < 0)
        return HM_BAD_ARGUMENT;
    struct edit edit = {.mask = mask, .fill = fill};
    fill_box(&edit, box);
    return finish_edit(&edit);
}

hm_status hm_mask_fill_disc(hm_mask *mask, float x, float y, float r, hm_fill fill)
{
    if (!can_edit(mask, fill) || !(fabsf(x) <= HM_MAX_COORDINATE) ||
        !(fabsf(y) <= HM_MAX_COORDINATE) || !(r >= 0 && r <= HM_MAX_COORDINATE))
        return HM_BAD_ARGUMENT;
    struct edit edit = {.mask = mask, .fill = fill};
    /* Half a pixel up and left, pixel centres are whole numbers. */
    double centre_x = x - 0.5, centre_y = y - 0.5, radius = r;
    int32_t last = min_int((int32_t)floor(centre_y + radius), mask->height - 1);
    for (int32_t row = max_int((int32_t)ceil(centre_y - radius), 0); row <= last; row++) {
        double half = sqrt(fmax(radius * radius - (row - centre_y) * (row - centre_y), 0));
        int32_t left = (int32_t)ceil(centre_x - half), right = (int32_t)floor(centre_x + half) + 1;
        fill_box(&edit, box_between(left, row, right, row + 1));
    }
    return finish_edit(&edit);
}

hm_status hm_mask_fill_mask(hm_mask *mask, const hm_mask *shape, int32_t x, int32_t y, hm_fill fill)
{
    if (!can_edit(mask, fill) || !shape || shape == mask)
        return HM_BAD_ARGUMENT;
    struct edit edit = {.mask = mask, .fill = fill};
    hm_box box = box_clip((hm_box){x, y, shape->width, shape->height}, mask->width, mask->height);
    if (box_is_empty(box))
        return HM_OK;
    for (int32_t strip = box.x / TILE; strip * TILE < box_right(box); strip++) {
        uint32_t bits = strip_columns(strip, box.x, box_right(box));
        int32_t column = strip * TILE - x;
        const uint32_t *low = mask_strip(shape, column >> 5);
        const uint32_t *high = mask_strip(shape, (column >> 5) + 1);
        for (int32_t row = box.y; row < box_bottom(box); row++) {
            uint64_t pair = (uint64_t)high[row - y] << TILE | low[row - y];
            fill_bits(&edit, strip, row, bits & (uint32_t)(pair >> (column & 31)));
        }
    }
    return finish_edit(&edit);
}
