/* Points and lines on two logarithmic axes, as inline SVG. Places are percentages and sizes are
 * pixels, so a chart fills any width and its text does not shrink. */
#pragma once

#include "views/page/axis.h"
#include "views/page/page.h"

/* A look is a colour and a shape, so that no reader depends on colour. Looks from 0 up are for the
 * main series; LOOK_GREY - n are for those shown only for comparison. */
enum { LOOK_EXACT = -1, LOOK_GREY = -2 };

struct chart_point {
    double x, y;
    int look;
    int dash;                /* 0 is a solid line and a filled mark; others are broken and hollow */
    const char *group, *way; /* what the legend calls the look, and the dash or NULL */
    const char *line;        /* points that share it are joined, in order; or NULL */
    const char *label;       /* shown beside it where there is room; or NULL */
    const char *tip;
    bool leads;  /* its label is bold, and is placed first */
    bool ringed; /* see `ring_name` */
    bool on_band;
};

/* Starts with its axes' titles, and zeros. The points are a scratch list. */
struct chart {
    struct chart_axis x, y;
    struct ITEMS_OF(struct chart_point) points;
    double limit; /* a level to rule across the chart, if it has a name */
    const char *limit_name;
    const char *ring_name, *band_name; /* the band is a staircase through the points on it */
};

/* A point without two figures is left out. */
void chart_add(struct chart *chart, struct chart_point point);

/* Writes the chart and its legend as a figure, unless it has no points. */
void chart_write(struct page *page, struct chart *chart, const char *title, const char *caption);

/* Writes the points' labels where they cover no mark and no other label. */
void chart_write_labels(struct page *page, const struct chart *chart);

/* The shapes that marks refer to, once in a page. */
void write_shapes(struct page *page);

/* One entry of a legend, which is a <ul class="legend">. `drawing` is SVG about (0, 0). A
 * NULL `name` writes nothing. */
void write_legend_entry(struct page *page, const char *drawing, const char *name);
