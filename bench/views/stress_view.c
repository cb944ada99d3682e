/* Stress results as a person reads them. */
#include <math.h>

#include "support/words.h"
#include "views/summary.h"

/* A median below this share of the budget is far below it. */
#define LOW_MEDIAN_SHARE 0.6
/* A crowd is just above another if it is at most this many times as large. */
#define JUST_ABOVE 1.25

static const char *milliseconds(double ms)
{
    return isnan(ms) ? NULL : ms < 1 ? textf("%.3f", ms) : spell_figure(ms);
}

static const char *ratio_cell(double ratio)
{
    return isfinite(ratio) ? textf("%.1f×", ratio) : NULL;
}

static void view_sizes(struct view *view, const struct stress_results *group)
{
    struct table table = {0};
    FOR_EACH (series, group) {
        FOR_EACH (size, &series->sizes) {
            table_row(&table);
            table_text(&table, "backend",
                       size == series->sizes.items ? stress_engine(series) : NULL);
            table_figure(&table, "agents", spell_count(size->agents));
            table_end_keys(&table);
            table_figure(&table, "map", textf("%.0fx%.0f", size->map_width, size->map_height));
            for (int m = STAGE_COUNT; m < FRAME_METRIC_COUNT; m++)
                table_figure(&table, frames_workload.metrics[m].heading,
                             metric_cell(&frames_workload.metrics[m], NULL, size->figures[m]));
            table_figure(&table, "frames", spell_count(size->frames));
            table_figure(&table, "p50 ms", milliseconds(size->frame.p50));
            table_figure(&table, "p99 ms", milliseconds(size->frame.p99));
            table_figure(&table, "worst ms", milliseconds(size->frame.worst));
            table_text(&table, "fits", size->frame.p99 <= series->budget_ms ? "yes" : "no");
        }
    }
    view_table(view, &table);
}

static void add_stage_rows(struct table *table, const char *engine, const struct stress_size *size)
{
    static const char *const labels[] = {"p50", "p99", "worst"};
    for (size_t line = 0; line < COUNT_OF(labels); line++) {
        table_row(table);
        table_text(table, "backend", line ? NULL : engine);
        table_figure(table, "agents", line ? NULL : spell_count(size->agents));
        table_text(table, "ms", labels[line]);
        table_end_keys(table);
        for (int s = 0; s < STAGE_COUNT; s++) {
            const struct frame_times *stage = &size->stages[s];
            const double figures[] = {stage->p50, stage->p99, stage->worst};
            table_figure(table, stage_name(s), milliseconds(figures[line]));
        }
    }
}

/* The sizes that a search tried on its way to the largest fit are left out. */
static void view_stages(struct view *view, const struct stress_results *group)
{
    struct table table = {0};
    FOR_EACH (series, group) {
        const char *engine = stress_engine(series);
        FOR_EACH (size, &series->sizes) {
            if (series->sizes.count > 4 && size != stress_largest_fit(series) &&
                size->agents != pow(10, round(log10(size->agents))))
                continue;
            add_stage_rows(&table, engine, size);
            engine = NULL;
        }
    }
    view_table(view, &table);
}

static void add_growth_row(struct table *table, const char *engine, const struct stress_size *small,
                           const struct stress_size *large)
{
    table_row(table);
    table_text(table, "backend", engine);
    table_figure(table, "from", spell_count(small->agents));
    table_figure(table, "to", spell_count(large->agents));
    for (int m = STAGE_COUNT; m < FRAME_METRIC_COUNT; m++)
        if (frames_workload.metrics[m].better == LOWER_IS_BETTER)
            table_figure(table, frames_workload.metrics[m].heading,
                         ratio_cell(large->figures[m] / small->figures[m]));
    table_figure(table, "p50 frame", ratio_cell(large->frame.p50 / small->frame.p50));
    for (int s = 0; s < STAGE_COUNT; s++)
        table_figure(table, stage_name(s), ratio_cell(large->stages[s].p50 / small->stages[s].p50));
}

static void view_growth(struct view *view, const struct stress_results *group)
{
    struct table table = {0};
    FOR_EACH (series, group) {
        const char *engine = stress_engine(series);
        FOR_EACH (small, &series->sizes) {
            FOR_EACH (large, &series->sizes) {
                if (large->agents != 10 * small->agents)
                    continue;
                add_growth_row(&table, engine, small, large);
                engine = NULL;
            }
        }
    }
    if (!table.rows)
        return;
    view_paragraph(view, group->items->map_grows
                             ? "What ten times the crowd costs, at the same density:"
                             : "What ten times the crowd costs, on the same map:");
    view_table(view, &table);
}

static const char *soak_words(const struct stress_soak *soak)
{
    if (soak->fault)
        return textf("the soak FAILED after %s: %s", spell_seconds(soak->seconds), soak->fault);
    return textf(
        "the soak passed. In %s, %s checks found no agent in a wall or breaking a rule, and %s "
        "sampled answers agreed with classic. %s",
        spell_seconds(soak->seconds), spell_count(soak->checks), spell_count(soak->answers),
        isnan(soak->heap_growth) ? "The heap cannot be measured with this allocator."
                                 : textf("The heap grew by %s.", spell_bytes(soak->heap_growth)));
}

/* Says why, if the smallest crowd above the largest fit missed the budget with a median far below
 * it. Else NULL. */
static const char *slow_frames_words(const struct stress_series *series)
{
    const struct stress_size *fit = stress_largest_fit(series);
    const struct stress_size *over = fit ? fit + 1 : series->sizes.items;
    double low = LOW_MEDIAN_SHARE * series->budget_ms;
    if (over == series->sizes.items + series->sizes.count || over->frame.p50 >= low)
        return NULL;
    if (over->frame.p50 + over->stages[STAGE_FLOW].p99 > series->budget_ms)
        return "the frames in which the flow is built set the limit. Larger cells make it cheaper.";
    if (over->figures[FRAME_ARRIVALS] > 0)
        return "a few slow frames set the limit. Unless other work caused them, they found new "
               "paths, which larger cells or --goals N make cheaper.";
    return "a few slow frames set the limit. If other work caused them, stop it or raise --frames.";
}

static void view_notes(struct view *view, const struct stress_series *series)
{
    const char *engine = stress_engine(series);
    if (series->limit)
        view_paragraph(view, textf("%s: %s", engine, series->limit));
    if (slow_frames_words(series))
        view_paragraph(view, textf("%s: %s", engine, slow_frames_words(series)));
    if (series->interrupted)
        view_paragraph(view, textf("%s: interrupted; this is what it had measured.", engine));
    if (!isnan(series->soak.seconds))
        view_paragraph(view, textf("%s: %s", engine, soak_words(&series->soak)));
}

void view_stress(struct view *view, const struct stress_results *stress)
{
    struct stress_groups groups = stress_groups(stress);
    FOR_EACH (group, &groups) {
        view_heading(view, textf("Frames of %s", group->items->title));
        view_sizes(view, group);
        view_stages(view, group);
        view_growth(view, group);
        FOR_EACH (series, group)
            view_notes(view, series);
    }
    const char *key = NULL;
    for (int m = STAGE_COUNT; m < FRAME_METRIC_COUNT; m++) {
        bool shown = false;
        FOR_EACH (series, stress)
            shown |= !isnan(series->sizes.items->figures[m]);
        if (shown && frames_workload.metrics[m].meaning)
            key = join_words(key, " ", frames_workload.metrics[m].meaning);
    }
    if (stress->count)
        view_paragraph(view,
                       join_words(key, " ", "With under 100 frames, p99 is the worst frame."));
}

/* The largest fit, if a crowd just above it did not fit; else NaN, since it may be far too low. */
static double well_bounded_fit(const struct stress_series *series)
{
    const struct stress_size *fit = stress_largest_fit(series);
    bool close = fit && fit < &series->sizes.items[series->sizes.count - 1] &&
                 fit[1].agents <= JUST_ABOVE * fit->agents;
    return close ? fit->agents : NAN;
}

/* Against classic on as many threads; NaN if that is not known. */
static double against_classic(const struct stress_results *group,
                              const struct stress_series *series)
{
    FOR_EACH (other, group)
        if (other != series && other->backend == intern("classic") &&
            other->threads == series->threads)
            return well_bounded_fit(series) / well_bounded_fit(other);
    return NAN;
}

void view_stress_verdicts(struct view *view, const struct stress_results *stress)
{
    struct stress_groups groups = stress_groups(stress);
    FOR_EACH (group, &groups) {
        struct table table = {0};
        FOR_EACH (series, group) {
            const struct stress_size *fit = stress_largest_fit(series);
            table_row(&table);
            table_text(&table, "backend", stress_engine(series));
            table_figure(&table, "largest crowd", stress_verdict(series));
            table_figure(&table, "p99 ms", fit ? milliseconds(fit->frame.p99) : NULL);
            table_figure(&table, "against classic", ratio_cell(against_classic(group, series)));
        }
        view_heading(view, textf("What fits in %g ms at p99%s%s", group->items->budget_ms,
                                 groups.count > 1 ? ": " : "",
                                 groups.count > 1 ? group->items->title : ""));
        view_table(view, &table);
    }
}
