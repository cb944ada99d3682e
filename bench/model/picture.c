#include "model/picture.h"

#include <math.h>
#include <string.h>

static int32_t clamp(double value, int32_t limit)
{
    return value < 0 ? 0 : value > limit ? limit : (int32_t)value;
}

hm_box edit_extent(const hm_edit *edit, hm_picture picture)
{
    double left = edit->box.x, right = left + edit->box.width;
    double top = edit->box.y, bottom = top + edit->box.height;
    if (edit->shape == HM_EDIT_DISC) {
        left = edit->x - edit->r - 1;
        right = edit->x + edit->r + 2;
        top = edit->y - edit->r - 1;
        bottom = edit->y + edit->r + 2;
    }
    hm_box box = {.x = clamp(left, picture.width), .y = clamp(top, picture.height)};
    box.width = clamp(right, picture.width) - box.x;
    box.height = clamp(bottom, picture.height) - box.y;
    return box;
}

static bool fill_run(uint8_t *row, int32_t left, int32_t right, uint8_t value)
{
    if (left >= right)
        return false;
    bool changed = memchr(row + left, !value, (size_t)(right - left));
    memset(row + left, value, (size_t)(right - left));
    return changed;
}

bool picture_edit(hm_picture picture, uint8_t *pixels, const hm_edit *edit)
{
    hm_box box = edit_extent(edit, picture);
    uint8_t value = edit->fill == HM_SOLID;
    bool changed = false;
    for (int32_t y = box.y; y < box.y + box.height; y++) {
        uint8_t *row = pixels + y * picture.width;
        if (edit->shape == HM_EDIT_BOX) {
            changed |= fill_run(row, box.x, box.x + box.width, value);
        } else if (edit->shape == HM_EDIT_PICTURE) {
            for (int32_t x = box.x; x < box.x + box.width; x++)
                if (edit->pixels[(y - edit->box.y) * edit->stride + x - edit->box.x])
                    changed |= fill_run(row, x, x + 1, value);
        } else if (fabs(y + 0.5 - edit->y) <= edit->r) {
            double half = sqrt((double)edit->r * edit->r - pow(y + 0.5 - edit->y, 2));
            changed |= fill_run(row, clamp(ceil(edit->x - half - 0.5), picture.width),
                                clamp(floor(edit->x + half + 0.5), picture.width), value);
        }
    }
    return changed;
}

#define SPRITE_SIDE 64

/* A round hull with a cockpit and a notch at the stern, so that no word of it is plain. */
hm_picture default_sprite(void)
{
    static uint8_t pixels[SPRITE_SIDE * SPRITE_SIDE];
    for (int row = 0; row < SPRITE_SIDE; row++) {
        for (int column = 0; column < SPRITE_SIDE; column++) {
            double x = column - 31.5, y = row - 31.5;
            bool hull = x * x + y * y < 32 * 32, cockpit = x * x + (y + 12) * (y + 12) < 7 * 7;
            pixels[row * SPRITE_SIDE + column] = hull && !cockpit && y < 12 + fabs(x);
        }
    }
    return (hm_picture){SPRITE_SIDE, SPRITE_SIDE, pixels};
}
