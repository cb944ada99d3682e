#include "views/page/picture.h"

#include <math.h>

#include "support/words.h"
#include "views/page/axis.h"

enum { SHARP_SIDE = 300 };

/* musl has no b64_ntop, and this costs only 3 ns a byte. */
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

void raster_write(struct page *page, const struct raster *raster, const struct colour *palette,
                  int colour_count)
{
    SCOPED_BLOCK char *png = NULL;
    size_t size;
    FILE *memory = or_exit(open_memstream(&png, &size));
    bool written = write_palette_png(memory, raster->width, raster->height, raster->dots, palette,
                                     colour_count, &(struct error){""});
    fclose(memory);
    or_exit(written ? png : NULL); /* nothing but memory can fail here */
    bool sharp = raster->width <= SHARP_SIDE && raster->height <= SHARP_SIDE;
    fprintf(page->file,
            "<image%s x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" href=\"data:image/png;base64,",
            sharp ? " class=\"sharp\"" : "", raster->area.x, raster->area.y,
            raster->width * raster->shrink, raster->height * raster->shrink);
    write_base64(page->file, (const unsigned char *)png, size);
    fputs("\"/>\n", page->file);
}

void write_walls(struct page *page, const struct raster *walls)
{
    static const struct colour palette[] = {{0, 0, 0, 0}, {122, 130, 142, 185}};
    raster_write(page, walls, palette, COUNT_OF(palette));
}

void map_picture_begin(struct page *page, const struct illustration *illustration,
                       const char *description)
{
    const struct map *map = &illustration->map;
    const char *id = internf("map-%08x-%d", map->crc32, map->width);
    if (!texts_has(&page->pictured, id)) {
        APPEND_OWNED(&page->pictured, id); /* it outlasts the panel's scratch */
        fprintf(page->file,
                "<svg class=\"shapes\" aria-hidden=\"true\"><symbol id=\"%s\" "
                "viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\">",
                id, map->width, map->height);
        write_walls(page, &illustration->walls);
        fputs("</symbol></svg>\n", page->file);
    }
    fprintf(page->file,
            "<div class=\"map\" style=\"aspect-ratio:%d/%d;width:%.2f%%\">"
            "<svg class=\"probe\" aria-label=\"%s\"><use href=\"#%s\"/>\n",
            map->width, map->height, 100 * fmin(1, (double)map->width / map->height),
            html_text(description), id);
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

void write_no_picture(struct page *page, const char *why)
{
    page_element(page, "p", "absent", textf("The map is not drawn: %s.", why));
}
