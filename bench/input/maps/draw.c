#include "input/maps/draw.h"

#include <errno.h>
#include <png.h>
#include <string.h>

bool write_palette_png(FILE *file, int32_t width, int32_t height, const uint8_t *indices,
                       const struct colour *palette, int colour_count, struct error *error)
{
    _Static_assert(sizeof *palette == 4, "libpng reads the palette as RGBA bytes");
    if (colour_count > PNG_MAX_PALETTE_LENGTH)
        return fail(error, "cannot write the PNG: too many colours");
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGBA_COLORMAP,
                       .colormap_entries = (png_uint_32)colour_count};
    return png_image_write_to_stdio(&image, file, false, indices, width, palette) ||
           fail(error, "cannot write the PNG: %s", ferror(file) ? strerror(errno) : image.message);
}

bool map_write_png(const struct map *map, FILE *file, struct error *error)
{
    static const struct colour palette[] = {{255, 255, 255, 255}, {0, 0, 0, 255}};
    return write_palette_png(file, map->width, map->height, map->pixels, palette, 2, error);
}
