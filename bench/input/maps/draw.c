#include "input/maps/draw.h"

#include <errno.h>
#include <string.h>

#include "input/maps/png_errors.h"

struct drawing {
    int32_t width, height;
    const uint8_t *pixels;
    const struct colour *palette;
    int colour_count;
};

static void write_bytes(png_structp png, png_bytep bytes, size_t size)
{
    if (fwrite(bytes, 1, size, png_get_io_ptr(png)) != size)
        png_error(png, strerror(errno));
}

static void set_palette(png_structp png, png_infop info, const struct drawing *drawing)
{
    png_color colours[PNG_MAX_PALETTE_LENGTH] = {{0}};
    png_byte alphas[PNG_MAX_PALETTE_LENGTH] = {0};
    bool opaque = true;
    if (drawing->colour_count > PNG_MAX_PALETTE_LENGTH)
        png_error(png, "too many colours");
    for (int i = 0; i < drawing->colour_count; i++) {
        struct colour colour = drawing->palette[i];
        colours[i] = (png_color){colour.red, colour.green, colour.blue};
        alphas[i] = colour.alpha;
        opaque &= colour.alpha == 255;
    }
    png_set_PLTE(png, info, colours, drawing->colour_count);
    if (!opaque)
        png_set_tRNS(png, info, alphas, drawing->colour_count, NULL);
}

static void encode(png_structp png, png_infop info, const struct drawing *drawing)
{
    int depth = 1;
    while (depth < 8 && 1 << depth < drawing->colour_count)
        depth *= 2;
    png_set_IHDR(png, info, (png_uint_32)drawing->width, (png_uint_32)drawing->height, depth,
                 PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    set_palette(png, info, drawing);
    png_write_info(png, info);
    png_set_packing(png);
    for (int32_t y = 0; y < drawing->height; y++)
        png_write_row(png, drawing->pixels + (size_t)y * (size_t)drawing->width);
    png_write_end(png, NULL);
}

static bool try_encode(png_structp png, png_infop info, const struct drawing *drawing)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    encode(png, info, drawing);
    return true;
}

bool write_palette_png(FILE *file, int32_t width, int32_t height, const uint8_t *indices,
                       const struct colour *palette, int colour_count, struct error *error)
{
    struct drawing drawing = {width, height, indices, palette, colour_count};
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, error, keep_png_error, ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    if (info)
        png_set_write_fn(png, file, write_bytes, NULL);
    bool done = info ? try_encode(png, info, &drawing) : fail_memory(error);
    png_destroy_write_struct(&png, &info);
    return done || fail_in(error, "cannot write the PNG");
}

bool map_write_png(const struct map *map, FILE *file, struct error *error)
{
    static const struct colour palette[] = {{255, 255, 255, 255}, {0, 0, 0, 255}};
    return write_palette_png(file, map->width, map->height, map->pixels, palette, 2, error);
}
