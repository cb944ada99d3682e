/* Pictures are read a row at a time, and never held in colour. Private to this folder.
 *
 * What is solid can depend on the whole picture (is any pixel transparent?), so each pixel is first
 * stored as a byte of flags, looked up from its tone and its alpha, and settled at the end. */
#pragma once

#include "input/maps/reader.h"

#define PICTURE_MAX_SUM (3 * 255)

struct picture {
    struct reader *reader;
    bool tone_is_sum; /* red + green + blue, in place of luma */
    uint8_t tone_flags[PICTURE_MAX_SUM + 1], alpha_flags[256];
    uint8_t seen; /* every flag that some pixel has */
};

/* These allocate the map, and fill it with flags. */
bool decode_png(struct picture *picture);
bool decode_netpbm(struct picture *picture);

/* Stores `count` pixels of four bytes (red, green, blue, alpha), `step` apart from `to` on. */
void picture_store(struct picture *picture, const uint8_t *rgba, size_t count, uint8_t *to,
                   size_t step);
