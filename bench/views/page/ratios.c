/* A gate's page: its outcome, and each case's ratio with its interval. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/words.h"
#include "views/formats.h"
#include "views/page/chart.h"

/* The scale is logarithmic and has 1 in its middle, so that twice and half lie equally far out.
 * `span` is the ratio at its right end. */
static double place(double ratio, double span)
{
    return 50 + 50 * fmin(fmax(log(ratio) / log(span), -1), 1);
}

/* How far from the middle to each end the outer ticks stand. */
#define TICK_OUT 0.8

/* Wide enough for every interval, and such that the outer ticks are round. */
static double find_span(const struct comparison *comparison)
{
    double most = log(1 + 2 * comparison->rules.tolerance / 100);
    FOR_EACH (finding, &comparison->findings) {
        const double ratios[] = {finding_ratio(comparison, finding), finding->ratio.low,
                                 finding->ratio.high};
        for (size_t r = 0; r < COUNT_OF(ratios); r++)
            if (isfinite(log(ratios[r])))
                most = fmax(most, fabs(log(ratios[r])));
    }
    double least = expm1(1.05 * TICK_OUT * fmin(most, 30)), excess = round_down(least);
    while (excess < least)
        excess = round_down(2.6 * excess);
    return pow(1 + excess, 1 / TICK_OUT);
}

static void write_scale(struct page *page, double span)
{
    double out = pow(span, TICK_OUT);
    const double ticks[] = {1 / out, 1, out};
    const char *names[] = {textf("÷%g", out), "1", textf("×%g", out)};
    fputs("<div class=\"ratio heading\"><span></span><svg aria-hidden=\"true\">", page->file);
    for (size_t k = 0; k < COUNT_OF(ticks); k++) {
        double x = place(ticks[k], span);
        fprintf(page->file,
                "<text class=\"tick\" x=\"%.2f%%\" y=\"13\">%s</text>"
                "<line class=\"baseline\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"17\" y2=\"100%%\"/>",
                x, names[k], x, x);
    }
    fputs("</svg></div>\n", page->file);
}

static void write_upright(struct page *page, const char *style, double x)
{
    fprintf(page->file, "<line class=\"%s\" x1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"100%%\"/>", style, x,
            x);
}

static const char *const marks[] = {[OUTCOME_PASSED] = "href=\"#shape-0\" class=\"mark colour-0\"",
                                    [OUTCOME_INCONCLUSIVE] =
                                        "href=\"#shape-3\" class=\"mark colour-1 hollow\"",
                                    [OUTCOME_FAILED] = "href=\"#shape-1\" class=\"mark colour-4\""};

static const char *tip_of(const struct finding *finding, double tolerance)
{
    const struct interval *ratio = &finding->ratio;
    const char *tip = finding->short_name;
    if (ratio->middle > 0)
        tip = textf("%s\n%.3f× base's time: %s ns, from %s ns", tip, ratio->middle,
                    spell_figure(finding->rows[HEAD].ns), spell_figure(finding->rows[BASE].ns));
    if (!isnan(ratio->low))
        tip = textf("%s\n%.3f to %.3f, over %zu rounds", tip, ratio->low, ratio->high,
                    finding->rounds);
    if (finding->verdict == VERDICT_OK && ratio->high > 1 + tolerance / 100)
        tip = textf("%s\nok: a slowdown over %g%% is not shown, and one of %g%% is ruled out", tip,
                    tolerance, 2 * tolerance);
    return finding->detail ? textf("%s\n%s", tip, finding->detail) : tip;
}

static void write_finding(struct page *page, const struct comparison *comparison,
                          const struct finding *finding, double span)
{
    const struct interval *ratio = &finding->ratio;
    const char *verdict = verdict_words[finding->verdict];
    enum gate_outcome outcome = verdict_outcome(finding->verdict);
    double tolerance = comparison->rules.tolerance;
    fprintf(page->file, "<div class=\"ratio\" %s><span>%s</span><svg>",
            tip_attribute(tip_of(finding, tolerance)), html_text(finding->short_name));
    write_upright(page, "baseline", 50);
    if (!comparison->stored) {
        write_upright(page, "limit", place(1 + tolerance / 100, span));
        write_upright(page, "limit outer", place(1 + 2 * tolerance / 100, span));
    }
    if (!isnan(ratio->low))
        fprintf(page->file,
                "<line class=\"interval\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"50%%\" y2=\"50%%\"/>",
                place(ratio->low, span), place(ratio->high, span));
    if (ratio->middle > 0)
        fprintf(page->file, "<use %s x=\"%.2f%%\" y=\"50%%\"/>", marks[outcome],
                place(ratio->middle, span));
    fputs("</svg>", page->file);
    page_element(page, outcome == OUTCOME_PASSED ? "span" : "b", NULL,
                 ratio->middle > 0 ? textf("%.3f× %s", ratio->middle, verdict) : verdict);
    fputs("</div>\n", page->file);
}

static enum verdict verdict_rank(const struct finding *finding)
{
    return verdict_outcome(finding->verdict) == OUTCOME_PASSED ? VERDICT_OK : finding->verdict;
}

/* How slow the case may be. It is the end of the interval that must stay short of the limit. */
static double worst_ratio(const struct finding *finding)
{
    return fmax(0, fmax(finding->ratio.middle, finding->ratio.high));
}

/* The worst verdicts come first, and then the cases that are nearest to failing. */
static int compare_ranks(const void *left, const void *right)
{
    const struct finding *a = left, *b = right;
    int order = ORDER(verdict_rank(b), verdict_rank(a));
    order = order ? order : ORDER(worst_ratio(b), worst_ratio(a));
    return order ? order : strcmp(a->name, b->name);
}

static void write_legend(struct page *page, const struct comparison *comparison)
{
    double tolerance = comparison->rules.tolerance;
    page_element(page, "p", "note",
                 comparison->stored
                     ? "Left is faster. Stored times have no intervals, and decide nothing."
                     : "Left is faster, and the cases nearest to failing come first.");
    fputs("<ul class=\"legend\">\n", page->file);
    for (size_t k = 0; k < COUNT_OF(marks); k++)
        write_legend_entry(page, textf("<use %s/>", marks[k]), outcome_words[k]);
    if (!comparison->stored) {
        write_legend_entry(page, "<path class=\"interval\" d=\"M-10 0h20\"/>",
                           "confidence interval");
        write_legend_entry(page, "<path class=\"limit\" d=\"M0-10v20\"/>",
                           textf("+%g%%: slower if the whole bar is past it", tolerance));
        write_legend_entry(page, "<path class=\"limit outer\" d=\"M0-10v20\"/>",
                           textf("+%g%%: ok only if the bar ends before it", 2 * tolerance));
    }
    fputs("</ul>\n", page->file);
}

/* A baseline from --save has no times, and neither has a head that is checked against one. */
static void write_ratios(struct page *page, const struct comparison *comparison)
{
    struct ITEMS_OF(struct finding) rows = {0};
    bool timed = false;
    FOR_EACH (finding, &comparison->findings) {
        struct finding row = *finding;
        row.ratio.middle = finding_ratio(comparison, finding);
        timed |= row.ratio.middle > 0;
        if (row.ratio.middle > 0 || verdict_rank(finding) != VERDICT_OK)
            APPEND(&rows, row);
    }
    if (!timed || !rows.count)
        return;
    qsort(rows.items, rows.count, sizeof *rows.items, compare_ranks);
    double span = find_span(comparison);
    figure_begin(page, "Head's time over base's");
    write_legend(page, comparison);
    fputs("<div class=\"probe\">\n", page->file);
    write_scale(page, span);
    FOR_EACH (row, &rows)
        write_finding(page, comparison, row, span);
    fputs("</div>\n", page->file);
    figure_end(page, NULL);
}

void write_comparison_page(FILE *file, const struct comparison *comparison)
{
    struct page page = {.file = file, .view = {.file = file, .style = VIEW_HTML}};
    page_begin(&page, textf("hitmask gate: %s against %s", comparison->origins[HEAD].label,
                            comparison->origins[BASE].label));
    page_element(&page, "h1", NULL, comparison_summary(comparison));
    fputs("</header>\n", file);
    write_shapes(&page);
    write_ratios(&page, comparison);
    fputs("<section class=\"prose\"><h2>All the figures</h2>\n", file);
    view_comparison(&page.view, comparison);
    fputs("</section>\n", file);
    const struct run *run = &comparison->origins[HEAD].run;
    if (run->version && run->flags && run->system) {
        fputs("<footer>\n", file);
        write_runs(&page, run, 1);
        fputs("</footer>\n", file);
    }
    page_end(&page);
}
