/* Maps, and what lies on them, as PNG pictures inside the page. Free space is transparent, so one
 * picture serves the light theme and the dark. */
#ifndef VIEWS_PAGE_PICTURE_H
#define VIEWS_PAGE_PICTURE_H

#include "input/maps/draw.h"
#include "views/page/page.h"

/* A byte a dot, each an index into a palette. A dot covers `shrink` x `shrink` of `area`. */
struct raster {
    hm_box area;
    int32_t shrink, width, height;
    uint8_t *dots;
};

/* Zeros, at most `side` dots each way. */
struct raster raster_create(hm_box area, int32_t side);

/* The dot that covers a place; NULL if it is outside the area. */
uint8_t *raster_at(const struct raster *raster, int32_t x, int32_t y);

/* Writes an SVG <image> in the area's coordinates, and frees the raster. */
void raster_write(struct page *page, struct raster *raster, const struct colour *palette,
                  int colour_count);

/* The solid pixels of a part of a map. Shrinking loses no wall, however thin. */
void write_walls(struct page *page, const struct map *map, hm_box area);

/* Between these, write SVG in percentages of the map, which lies beneath. */
void map_picture_begin(struct page *page, const struct map *map, const char *description);
void map_picture_end(struct page *page);

/* A bar of a round length, under a picture that is `width` by `height` pixels of the row's map. */
void write_scale_bar(struct page *page, const struct result *row, double width, double height);

/* In place of a picture: why there is none. */
void write_no_picture(struct page *page, const struct error *why);

#endif
