/* The page being written, and the parts that write it. Texts that these functions take are plain,
 * and are escaped as they are written. */
#pragma once

#include "model/illustration.h"
#include "views/summary.h"

struct page {
    FILE *file;
    struct view view;
    const struct results *results;
    size_t map_count;
    struct row_lists panels;
    struct advices advices; /* none unless the results are whole */
    const struct illustrations *illustrations;
    struct texts pictured; /* the maps whose pictures the page holds already */
};

/* All up to the inside of the page's <header>, which the caller closes; and all after its footer.
 */
void page_begin(struct page *page, const char *title);
void page_end(struct page *page);

/* <tag class="style">text</tag>. `style` may be NULL; a NULL `text` writes nothing. */
void page_element(struct page *page, const char *tag, const char *style, const char *text);

/* A figure has a title, then its content, then a caption, which may be NULL. */
void figure_begin(struct page *page, const char *title);
void figure_end(struct page *page, const char *caption);

/* What is written between these shows once the reader opens it. */
void fold_begin(struct page *page, const char *summary);
void fold_end(struct page *page);

/* The attribute that gives an element values to show on hover, touch and focus. The first of the
 * lines of `tip` is its heading. */
const char *tip_attribute(const char *tip);

/* A line for each of the row's metrics that has a title, each after a "\n". */
const char *metrics_tip(const struct result *row);

/* The whole tip of a row of a workload that grows. */
const char *growth_tip(const struct result *row);

/* "Error at p99 (px)". */
const char *metric_axis_title(const struct metric *metric, const struct result *row);

/* "Timed on CPU."; NULL if all the runs had one CPU. */
const char *page_cpu(const struct page *page, size_t run);

/* The parts of the page. Each writes nothing if the results have nothing for it. */
void write_recommendation(struct page *page);
void write_tradeoff(struct page *page, const struct row_list *panel);
void write_heat_table(struct page *page, const struct row_list *panel);
void write_faults(struct page *page, const struct row_list *panel);
void write_close_up(struct page *page, const struct illustration *illustration);
void write_choices(struct page *page, const struct row_list *panel);
void write_growth(struct page *page, const struct row_list *panel);
void write_trails(struct page *page, const struct row_list *panel);
void write_frames(struct page *page);
void write_runs(struct page *page, const struct run *runs, size_t count);
