/* Finds room for a chart's labels. A chart's width is not known until it is shown, so they are laid
 * out once for narrow charts and once for wide ones, and the style sheet shows one set. */
#include <math.h>
#include <string.h>

#include "support/words.h"
#include "views/page/chart.h"

/* In CSS pixels, as in page.css. A letter's width is generous, since fonts differ. */
#define PLOT_HEIGHT 340.0
#define LETTER_WIDTH 7.8
#define LINE_HEIGHT 14.0
#define MARK_SIZE 9.0
#define RING_SIZE 20.0

struct width_range {
    const char *style;
    double narrowest, widest;
};

/* Its middle is `offset` pixels to the right of `share` of the chart's width. */
struct label_box {
    double share, offset, y, width, height;
};

struct label_boxes ITEMS_OF(struct label_box);

static struct label_box mark_box(const struct chart *chart, const struct chart_point *point)
{
    double size = point->ringed ? RING_SIZE : MARK_SIZE;
    return (struct label_box){axis_place(&chart->x, point->x), 0,
                              PLOT_HEIGHT * (1 - axis_place(&chart->y, point->y)), size, size};
}

/* Whether they touch at any of the layout's widths. */
static bool collide(const struct label_box *a, const struct label_box *b,
                    const struct width_range *layout)
{
    double narrow = (a->share - b->share) * layout->narrowest + a->offset - b->offset;
    double wide = (a->share - b->share) * layout->widest + a->offset - b->offset;
    double nearest = narrow * wide < 0 ? 0 : fmin(fabs(narrow), fabs(wide));
    return nearest < (a->width + b->width) / 2 && fabs(a->y - b->y) < (a->height + b->height) / 2;
}

static bool has_room(const struct label_box *box, const struct label_boxes *taken,
                     const struct width_range *layout)
{
    double x = box->share * layout->narrowest + box->offset;
    if (x < box->width / 2 || x > layout->narrowest - box->width / 2 || box->y < box->height / 2 ||
        box->y > PLOT_HEIGHT - box->height / 2)
        return false;
    FOR_EACH (other, taken)
        if (collide(box, other, layout))
            return false;
    return true;
}

static void place_label(struct page *page, const struct chart_point *point, struct label_box mark,
                        struct label_boxes *taken, const struct width_range *layout)
{
    static const int sides[][2] = {{1, 0},  {-1, 0}, {0, -1},  {0, 1},
                                   {1, -1}, {-1, 1}, {-1, -1}, {1, 1}};
    static const char *const anchors[] = {"end", "middle", "start"};
    double width = (double)strlen(point->label) * LETTER_WIDTH * (point->leads ? 1.1 : 1);
    for (size_t s = 0; s < COUNT_OF(sides); s++) {
        int right = sides[s][0], below = sides[s][1];
        double dx = right * (below ? 0 : mark.width / 2 + 4);
        double dy = below * ((mark.height + LINE_HEIGHT) / 2 + 1);
        struct label_box box = {mark.share, dx + right * width / 2, mark.y + dy, width,
                                LINE_HEIGHT};
        if (!has_room(&box, taken, layout))
            continue;
        APPEND(taken, box);
        fprintf(page->file,
                "<text class=\"label%s\" text-anchor=\"%s\" x=\"%.2f%%\" dx=\"%.0f\" y=\"%.1f\">"
                "%s</text>\n",
                point->leads ? " leads" : "", anchors[right + 1], 100 * mark.share, dx, box.y + 4,
                html_text(point->label));
        return;
    }
}

static void lay_out(struct page *page, const struct chart *chart, const struct width_range *layout)
{
    struct label_boxes taken = {0};
    FOR_EACH (point, &chart->points)
        APPEND(&taken, mark_box(chart, point));
    fprintf(page->file, "<g class=\"%s\" aria-hidden=\"true\">\n", layout->style);
    for (int leads = 1; leads >= 0; leads--)
        FOR_EACH (point, &chart->points)
            if (point->label && point->leads == leads)
                place_label(page, point, mark_box(chart, point), &taken, layout);
    fputs("</g>\n", page->file);
}

void chart_write_labels(struct page *page, const struct chart *chart)
{
    static const struct width_range layouts[] = {{"narrow", 230, 440}, {"wide", 440, 1100}};
    for (size_t k = 0; k < COUNT_OF(layouts); k++)
        lay_out(page, chart, &layouts[k]);
}
