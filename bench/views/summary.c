#include "views/summary.h"

#include <math.h>
#include <stdlib.h>

#include "results/advice.h"
#include "support/words.h"

/* A spread past which the order of neighbouring rows is in doubt. */
#define NOISY 0.1

const char *run_words(const struct run *run)
{
    return internf("hitmask %s (%s), %s, on %s", run->version, run->commit, run->compiler,
                   run->cpu);
}

static void view_panels(struct view *view, const struct results *results)
{
    bool many_cpus = false;
    for (size_t k = 0; k < results->runs.count; k++)
        many_cpus |= results->runs.items[k].cpu != results->runs.items[0].cpu;
    struct panels panels = results_panels(results);
    for (size_t p = 0; p < panels.count; p++) {
        const struct run *run = &results->runs.items[panels.items[p].items[0]->run];
        view_panel(view, &panels.items[p], many_cpus ? run->cpu : NULL);
    }
    panels_free(&panels);
}

void view_key(struct view *view, const struct results *results)
{
    size_t timed = 0, noisy = 0;
    bool fronts = false, paybacks = false, crowds = false;
    for (size_t k = 0; k < results->rows.count; k++) {
        const struct result *row = &results->rows.items[k];
        timed += row->repetitions.count > 0;
        noisy += row->spread > NOISY;
        fronts |= row->on_front;
        paybacks |= !isnan(row->payback);
        crowds |= !isnan(row->score.visited);
    }
    if (!timed)
        return;
    view_paragraph(
        view,
        internf("Times are medians, ± the median deviation.%s%s%s%s",
                fronts ? " * marks the Pareto front, where nothing is both cheaper and as accurate;"
                         " + marks the front among sampled settings."
                       : "",
                paybacks ? " Pay-back is the queries that it takes to earn the index's build time."
                         : "",
                crowds ? " Visited is the share of free cells that a crowd reaches in 256 ticks."
                       : "",
                4 * noisy > timed ? " Many times are noisy: stop other work, or raise"
                                    " --repetitions."
                                  : ""));
}

static void view_runs(struct view *view, const struct results *results)
{
    struct texts said = {0};
    for (size_t k = 0; k < results->runs.count; k++)
        if (texts_add_new(&said, run_words(&results->runs.items[k])))
            view_paragraph(view, internf("Measured by %s.", run_words(&results->runs.items[k])));
    free(said.items);
}

static const char *seconds_cell(double seconds)
{
    return isnan(seconds) ? NULL : spell_seconds(seconds);
}

/* Each file may come from another machine, so each has its own table and its own fastest. */
static void view_export(struct view *view, const struct process_time *processes, size_t count)
{
    double fastest = INFINITY;
    for (size_t k = 0; k < count; k++)
        fastest = processes[k].failed ? fastest : fmin(fastest, processes[k].mean);
    struct table table = {0};
    for (const struct process_time *process = processes; process < processes + count; process++) {
        table_row(&table);
        table_text(&table, "command", process->command);
        table_figure(&table, "mean", seconds_cell(process->mean));
        table_figure(&table, "deviation", seconds_cell(process->deviation));
        table_figure(&table, "min", seconds_cell(process->least));
        table_figure(&table, "max", seconds_cell(process->most));
        table_figure(&table, "runs", isnan(process->runs) ? NULL : spell_count(process->runs));
        table_figure(&table, "relative",
                     process->failed ? "failed"
                     : fastest > 0   ? internf("%.2f", process->mean / fastest)
                                     : NULL);
    }
    view_heading(view, internf("Whole processes, timed by hyperfine: %s", processes->source));
    view_table(view, &table);
}

void view_processes(struct view *view, const struct results *results)
{
    const struct process_time *processes = results->processes.items;
    for (size_t first = 0, end = 0; first < results->processes.count; first = end) {
        while (end < results->processes.count && processes[end].source == processes[first].source)
            end++;
        view_export(view, processes + first, end - first);
    }
}

static void view_advice(struct view *view, const struct results *results)
{
    struct advices advices = results_advise(results);
    bool assumed = false;
    if (advices.count)
        view_heading(view, "Recommendation");
    for (size_t k = 0; k < advices.count; k++) {
        const struct advice *advice = &advices.items[k];
        view_paragraph(view,
                       internf("For %s: %s%s%s", advice->subject, advice->verdict,
                               advice->sampled ? " " : "", advice->sampled ? advice->sampled : ""));
        assumed |= !advice->budget_given;
    }
    if (assumed)
        view_paragraph(view, "Set your own budgets with --max-error PX and --max-miss PERCENT.");
    free(advices.items);
}

bool view_gaps(struct view *view, const struct results *results)
{
    struct texts missing = {0};
    results_missing_shards(results, &missing);

    if (results->failures.count || missing.count)
        view_heading(view, "Not measured");
    for (size_t k = 0; k < results->failures.count; k++)
        view_line(view, internf("Failed: %s", results->failures.items[k]));
    for (size_t k = 0; k < missing.count; k++)
        view_line(view, internf("Incomplete: %s", missing.items[k]));
    if (missing.count)
        view_paragraph(view, "A recommendation needs every shard's file in one `hitmask report`.");
    free(missing.items);
    return missing.count;
}

void view_results(struct view *view, const struct results *results)
{
    view_panels(view, results);
    view_stress(view, &results->stress);
    view_key(view, results);
    view_runs(view, results);
    view_processes(view, results);
    view_gaps(view, results);
    view_advice(view, results);
    view_stress_verdicts(view, &results->stress);
}
