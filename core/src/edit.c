/* Fills shapes into a mask, by scanlines. */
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
    int32_t left = strip * TILE + zeros_below(flips);
    int32_t right = (strip + 1) * TILE - zeros_above(flips);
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

/* Fills the pixels of `box`, which lies within the mask, where `source` has `wanted` when its
 * top-left corner is at (x, y). */
static void fill_from(struct edit *edit, hm_box box, const hm_mask *source, int32_t x, int32_t y,
                      hm_fill wanted)
{
    const uint32_t flip = wanted == HM_SOLID ? 0 : UINT32_MAX;
    for (int32_t strip = box.x / TILE; strip * TILE < box_right(box); strip++) {
        const uint32_t columns = strip_columns(strip, box.x, box_right(box));
        for (int32_t row = box.y; row < box_bottom(box); row++)
            fill_bits(edit, strip, row,
                      columns &
                          (mask_bits(source, (int64_t)strip * TILE - x, (int64_t)row - y) ^ flip));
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
    fill_from(&edit, box, shape, x, y, HM_SOLID);
    return finish_edit(&edit);
}

/* Toggles the bit of the first pixel whose centre is at or past each edge that crosses row `row`.
 */
static void mark_crossings(size_t corners, const float *x, const float *y, int32_t row,
                           int32_t width, uint32_t *crossings)
{
    const double centre = row + 0.5;
    for (size_t i = 0, before = corners - 1; i < corners; before = i++) {
        /* Going down each edge makes two polygons that share it agree on its pixels. */
        const size_t top = y[i] < y[before] ? i : before, bottom = i + before - top;
        if (y[top] > centre || y[bottom] <= centre)
            continue;
        const double across =
            (centre - y[top]) * ((double)x[bottom] - x[top]) / ((double)y[bottom] - y[top]);
        const int32_t column = clamp_int((int64_t)ceil(x[top] + across - 0.5), 0, width);
        crossings[column / TILE] ^= 1u << column % TILE;
    }
}

hm_status hm_mask_fill_polygon(hm_mask *mask, size_t corners, const float *x, const float *y,
                               hm_fill fill)
{
    if (!can_edit(mask, fill) || corners < 3 || !x || !y)
        return HM_BAD_ARGUMENT;
    hm_box box = {0};
    for (size_t i = 0; i < corners; i++) {
        if (!(fabsf(x[i]) <= HM_MAX_COORDINATE && fabsf(y[i]) <= HM_MAX_COORDINATE))
            return HM_BAD_ARGUMENT;
        box = box_union(box, (hm_box){(int32_t)floorf(x[i]), (int32_t)floorf(y[i]), 1, 1});
    }
    box = box_clip(box, mask->width, mask->height);
    struct edit edit = {.mask = mask, .fill = fill};
    uint32_t crossings[HM_MAX_SIDE / TILE + 1] = {0};
    for (int32_t row = box.y; row < box_bottom(box); row++) {
        mark_crossings(corners, x, y, row, mask->width, crossings);
        uint32_t inside = 0;
        for (int32_t strip = box.x / TILE; strip <= box_right(box) / TILE; strip++) {
            /* Each bit becomes the parity of the crossings up to it, carried on from the last
             * strip. */
            inside = crossings[strip] ^ inside >> 31;
            for (int shift = 1; shift < TILE; shift *= 2)
                inside ^= inside << shift;
            crossings[strip] = 0;
            fill_bits(&edit, strip, row, inside);
        }
    }
    return finish_edit(&edit);
}

hm_status hm_mask_copy_box(hm_mask *mask, hm_box box, const hm_mask *source, int32_t x, int32_t y)
{
    if (!mask || !source || source == mask || box.width < 0 || box.height < 0)
        return HM_BAD_ARGUMENT;
    box = box_clip(box, mask->width, mask->height);
    for (hm_fill fill = HM_FREE; fill <= HM_SOLID; fill++) {
        struct edit edit = {.mask = mask, .fill = fill};
        fill_from(&edit, box, source, x, y, fill);
        finish_edit(&edit);
    }
    return HM_OK;
}
