/* Writes PNG pictures. The caller opens and closes the file, which may be an open_memstream. */
#pragma once

#include "input/maps/map.h"

struct colour {
    uint8_t red, green, blue, alpha; /* alpha 255 is opaque */
};

/* `indices` has a byte a pixel, each below `colour_count` (1 to 256). The file takes as few bits a
 * pixel as the palette needs. */
bool write_palette_png(FILE *file, int32_t width, int32_t height, const uint8_t *indices,
                       const struct colour *palette, int colour_count, struct error *error);

/* Black on white, pixel for pixel, so that the picture reads back as the same map. */
bool map_write_png(const struct map *map, FILE *file, struct error *error);
