/* A comparison as a person reads it. */
#include <math.h>

#include "support/words.h"
#include "views/formats.h"
#include "views/summary.h"

static void add_row(struct table *table, const struct comparison *comparison,
                    const struct finding *finding)
{
    const struct interval *ratio = &finding->ratio;
    const struct result *base = &finding->rows[BASE], *head = &finding->rows[HEAD];
    bool timed = !isnan(ratio->low);
    table_row(table);
    table_text(table, "verdict", verdict_words[finding->verdict]);
    table_number(table, "base ns", base->ns, spell_figure);
    table_number(table, "head ns", head->ns, spell_figure);
    double middle = finding_ratio(comparison, finding);
    table_figure(table, "ratio", isnan(middle) ? NULL : textf("%.3f", middle));
    table_figure(table, "interval", timed ? textf("%.3f-%.3f", ratio->low, ratio->high) : NULL);
    table_figure(table, "rounds", finding->rounds ? textf("%zu", finding->rounds) : NULL);
    table_number(table, "detects", finding->detects, spell_percent);
    table_number(table, "instructions", head->instructions, spell_figure);
    double growth = 100 * (head->instructions / base->instructions - 1);
    table_figure(table, "change", isfinite(growth) ? textf("%+.2f%%", growth) : NULL);
    table_text(table, "case", finding->short_name);
}

static void view_findings(struct view *view, const struct comparison *comparison)
{
    struct table table = {0};
    for (int verdict = VERDICT_FAILED; verdict >= 0; verdict--)
        FOR_EACH (finding, &comparison->findings)
            if ((int)finding->verdict == verdict && verdict != VERDICT_SKIPPED)
                add_row(&table, comparison, finding);
    view_table(view, &table);
    FOR_EACH (finding, &comparison->findings)
        if (finding->detail)
            view_paragraph(view, textf("%s: %s.", finding->name, finding->detail));
}

static void view_sensitivity(struct view *view, const struct comparison *comparison)
{
    struct figures noise = {0};
    double detects = 0;
    FOR_EACH (finding, &comparison->findings) {
        if (!isnan(finding->ratio.low))
            APPEND(&noise, finding_noise(finding));
        detects = fmax(detects, finding->detects);
    }
    if (!noise.count)
        return;
    sort_figures(noise.items, noise.count);
    view_paragraph(view, textf("On this machine the noise is %s in the median case and %s in the "
                               "worst. With --tolerance %g, the gate detects a slowdown of about "
                               "%s in any case.",
                               spell_percent(median_of(noise.items, noise.count)),
                               spell_percent(noise.items[noise.count - 1]),
                               comparison->rules.tolerance, spell_percent(detects)));
}

void view_comparison(struct view *view, const struct comparison *comparison)
{
    /* A pull request shows the top of a comment, and a terminal the end of the output. */
    if (view->style == VIEW_MARKDOWN)
        view_heading(view, comparison_summary(comparison));
    struct table sides = {0};
    for (enum side_name side = BASE; side < SIDES; side++) {
        const struct run *run = &comparison->origins[side].run;
        table_row(&sides);
        table_text(&sides, "side", side_words[side]);
        table_text(&sides, "from", comparison->origins[side].label);
        table_text(&sides, "build", run->version ? run_words(run) : NULL);
    }
    view_table(view, &sides);
    view_findings(view, comparison);
    FOR_EACH (failure, &comparison->failures)
        view_paragraph(view, *failure);
    FOR_EACH (note, &comparison->notes)
        view_paragraph(view, *note);
    if (comparison->stored)
        view_paragraph(view, "Stored times are information only, and decide nothing.");
    if (comparison->self)
        view_sensitivity(view, comparison);
    if (view->style == VIEW_TERMINAL)
        view_paragraph(view, comparison_summary(comparison));
}
