#include "views/page/page.h"

#include <math.h>
#include <string.h>

#include "support/words.h"

enum { STYLE_SHEET, SCRIPT };
extern const struct embedded_file page_assets[];

void page_begin(struct page *page, const char *title)
{
    fputs("<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
          "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
          page->file);
    page_element(page, "title", NULL, title);
    fprintf(page->file, "<style>\n%s</style></head>\n<body><main><header>\n",
            page_assets[STYLE_SHEET].text);
    page_element(page, "p", "overline", title);
}

void page_end(struct page *page)
{
    fprintf(page->file, "</main>\n<script>\n%s</script></body></html>\n", page_assets[SCRIPT].text);
}

void page_element(struct page *page, const char *tag, const char *style, const char *text)
{
    if (text)
        fprintf(page->file, "<%s%s>%s</%s>\n", tag, style ? textf(" class=\"%s\"", style) : "",
                html_text(text), tag);
}

void figure_begin(struct page *page, const char *title)
{
    fputs("<figure>\n", page->file);
    page_element(page, "h3", NULL, title);
}

void figure_end(struct page *page, const char *caption)
{
    page_element(page, "figcaption", NULL, caption);
    fputs("</figure>\n", page->file);
}

void fold_begin(struct page *page, const char *summary)
{
    fputs("<details>", page->file);
    page_element(page, "summary", NULL, summary);
}

void fold_end(struct page *page)
{
    fputs("</details>\n", page->file);
}

const char *tip_attribute(const char *tip)
{
    const char *lines = "";
    for (const char *end; (end = strchr(tip, '\n')); tip = end + 1)
        lines = textf("%s%s\n", lines, html_text(textf("%.*s", (int)(end - tip), tip)));
    return textf("data-tip=\"%s%s\"", lines, html_text(tip));
}

const char *page_cpu(const struct page *page, size_t run)
{
    const char *cpu = results_cpu_to_name(page->results, run);
    return cpu ? textf("Timed on %s.", cpu) : NULL;
}

const char *metrics_tip(const struct result *row)
{
    const char *tip = "";
    FOR_EACH_METRIC (metric, case_workload(&row->work)) {
        double value = metric_value(metric, row);
        if (!metric->title || !metric->name || isnan(value))
            continue;
        tip = textf("%s\n%s: %s", tip, metric->title,
                    metric->of ? textf("%s of %s", spell_count(value),
                                       spell_count(metric_value(metric->of, row)))
                               : metric_words(metric, row));
    }
    return tip;
}

const char *metric_axis_title(const struct metric *metric, const struct result *row)
{
    const char *symbol = metric_is_rate(metric, row) ? "%" : metric_symbol(metric, row);
    return *symbol ? textf("%s (%s)", capitalised(metric->title), symbol)
                   : capitalised(metric->title);
}
