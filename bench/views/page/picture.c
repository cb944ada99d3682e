#include "views/page/picture.h"

#include <math.h>
#include <stdlib.h>

#include "support/words.h"
#include "views/page/chart.h"

enum { WALLS_SIDE = 1024, SHARP_SIDE = 300 };

struct raster raster_create(hm_box area, int32_t side)
{
    int32_t longer = area.width > area.height ? area.width : area.height;
    struct raster raster = {.area = area, .shrink = (longer + side - 1) / side};
    raster.width = (area.width + raster.shrink - 1) / raster.shrink;
    raster.height = (area.height + raster.shrink - 1) / raster.shrink;
    raster.dots = allocate((size_t)raster.width, (size_t)raster.height);
    return raster;
}

uint8_t *raster_at(const struct raster *raster, int32_t x, int32_t y)
{
    x -= raster->area.x;
    y -= raster->area.y;
    if (x < 0 || y < 0 || x >= raster->area.width || y >= raster->area.height)
        return NULL;
    return &raster->dots[y / raster->shrink * raster->width + x / raster->shrink];
}

static void write_base64(FILE *file, const unsigned char *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t k = 0; k < 3; k++)
            group = group << 8 | (at + k < size ? bytes[at + k] : 0u);
        for (size_t k = 0; k < 4; k++)
            fputc(at + k <= size ? digits[group >> (18 - 6 * k) & 63] : '=', file);
    }
}

void raster_write(struct page *page, struct raster *raster, const struct colour *palette,
                  int colour_count)
{
    char *png = NULL;
    size_t size;
    struct error error;
    FILE *memory = or_exit(open_memstream(&png, &size));
    bool written = write_palette_png(memory, raster->width, raster->height, raster->dots, palette,
                                     colour_count, &error);
    fclose(memory);
    or_exit(written ? png : NULL); /* nothing but memory can fail here */
    bool sharp = raster->width <= SHARP_SIDE && raster->height <= SHARP_SIDE;
    fprintf(page->file,
            "<image%s x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" href=\"data:image/png;base64,",
            sharp ? " class=\"sharp\"" : "", raster->area.x, raster->area.y,
            raster->width * raster->shrink, raster->height * raster->shrink);
    write_base64(page->file, (const unsigned char *)png, size);
    fputs("\"/>\n", page->file);
    free(png);
    free(raster->dots);
    raster->dots = NULL;
}

void write_walls(struct page *page, const struct map *map, hm_box area)
{
    static const struct colour palette[] = {{0, 0, 0, 0}, {122, 130, 142, 185}};
    struct raster raster = raster_create(area, WALLS_SIDE);
    for (int32_t y = area.y > 0 ? area.y : 0; y < area.y + area.height && y < map->height; y++)
        for (int32_t x = area.x > 0 ? area.x : 0; x < area.x + area.width && x < map->width; x++)
            if (map->pixels[(size_t)y * (size_t)map->width + (size_t)x])
                *raster_at(&raster, x, y) = 1;
    raster_write(page, &raster, palette, COUNT_OF(palette));
}

void map_picture_begin(struct page *page, const struct map *map, const char *description)
{
    size_t known = page->pictured.count;
    int number = name_number(&page->pictured, internf("%08x %d", map->crc32, map->width));
    if (page->pictured.count > known) {
        fprintf(page->file,
                "<svg class=\"shapes\" aria-hidden=\"true\"><symbol id=\"map-%d\" "
                "viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\">",
                number, map->width, map->height);
        write_walls(page, map, (hm_box){0, 0, map->width, map->height});
        fputs("</symbol></svg>\n", page->file);
    }
    fprintf(page->file,
            "<div class=\"map\" style=\"aspect-ratio:%d/%d;width:%.2f%%\">"
            "<svg class=\"probe\" aria-label=\"%s\"><use href=\"#map-%d\"/>\n",
            map->width, map->height, 100 * fmin(1, (double)map->width / map->height),
            html_text(description), number);
}

void map_picture_end(struct page *page)
{
    fputs("</svg></div>\n", page->file);
}

void write_scale_bar(struct page *page, const struct result *row, double width, double height)
{
    double whole = result_length(row, fmax(width, height)), bar = round_down(whole / 3);
    if (bar > 0)
        fprintf(page->file, "<p class=\"scale\"><span style=\"width:%.2f%%\"></span>%g %s</p>\n",
                100 * bar / whole, bar, result_unit(row));
}

void write_no_picture(struct page *page, const struct error *why)
{
    page_element(page, "p", "absent", internf("The map is not drawn: %s.", why->message));
}
