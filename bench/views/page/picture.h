/* Maps, and what lies on them, as PNG pictures inside the page. Free space is transparent, so one
 * picture serves the light theme and the dark. */
#pragma once

#include "input/maps/draw.h"
#include "views/page/page.h"

/* Writes an SVG <image> in the area's coordinates. */
void raster_write(struct page *page, const struct raster *raster, const struct colour *palette,
                  int colour_count);

void write_walls(struct page *page, const struct raster *walls);

/* Between these, write SVG in percentages of the map, which lies beneath. */
void map_picture_begin(struct page *page, const struct illustration *illustration,
                       const char *description);
void map_picture_end(struct page *page);

/* A bar of a round length, under a picture that is `width` by `height` pixels of the row's map. */
void write_scale_bar(struct page *page, const struct result *row, double width, double height);

/* In place of a picture: why there is none. */
void write_no_picture(struct page *page, const char *why);
