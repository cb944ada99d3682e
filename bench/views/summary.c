#include "views/summary.h"

#include <math.h>

#include "results/advice.h"
#include "support/words.h"

/* A spread past which the order of neighbouring rows is in doubt. */
#define NOISY 0.1

const char *run_words(const struct run *run)
{
    return textf("hitmask %s (%s), %s, on %s", run->version, run->commit, run->compiler, run->cpu);
}

static void view_panels(struct view *view, const struct results *results)
{
    struct row_lists panels = results_panels(results);
    FOR_EACH (panel, &panels) {
        size_t mark = scratch_mark();
        view_panel(view, panel, results_cpu_to_name(results, panel->items[0]->run));
        scratch_release(mark);
    }
}

void view_key(struct view *view, const struct results *results)
{
    size_t timed = 0, noisy = 0;
    bool fronts = false, paybacks = false, colds = false;
    struct texts meanings = {0};
    FOR_EACH (row, &results->rows) {
        timed += row->repetitions.count > 0;
        noisy += row->spread > NOISY;
        fronts |= row->on_front && !growth_of(row);
        colds |= !isnan(row->cold_ns);
        paybacks |= !isnan(row->payback);
        FOR_EACH_METRIC (metric, case_workload(&row->work))
            if (metric->meaning && !isnan(metric_value(metric, row)))
                texts_add_new(&meanings, metric->meaning);
    }
    const char *key = textf(
        "Times are medians, ± the median deviation.%s%s%s",
        fronts
            ? " * marks the Pareto front, where nothing is both cheaper and as accurate; + marks "
              "the front among sampled settings, in a loop of your own if that was timed."
            : "",
        colds ? " Cold times follow other work, as in a game's frame." : "",
        paybacks ? " Pay-back is the queries that it takes to earn the index's build time." : "");
    FOR_EACH (meaning, &meanings)
        key = join_words(key, " ", *meaning);
    if (4 * noisy > timed)
        key = textf("%s Many times are noisy: stop other work, or raise --repetitions.", key);
    if (timed || colds)
        view_paragraph(view, key);
}

static void view_runs(struct view *view, const struct results *results)
{
    struct texts said = {0};
    FOR_EACH (run, &results->runs)
        if (texts_add_new(&said, run_words(run)))
            view_paragraph(view, textf("Measured by %s.", run_words(run)));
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
        table_number(&table, "mean", process->mean, spell_seconds);
        table_number(&table, "deviation", process->deviation, spell_seconds);
        table_number(&table, "min", process->least, spell_seconds);
        table_number(&table, "max", process->most, spell_seconds);
        table_number(&table, "runs", process->runs, spell_count);
        table_figure(&table, "relative",
                     process->failed ? "failed"
                     : fastest > 0   ? textf("%.2f", process->mean / fastest)
                                     : NULL);
    }
    view_heading(view, textf("Whole processes, timed by hyperfine: %s", processes->source));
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

const char *assumed_budget_words(const struct advices *advices)
{
    FOR_EACH (advice, advices)
        if (!advice->budget_given && !advice->question->work.recorded && !advice->headline)
            return "Give --max-error PX or --max-miss PERCENT, and sweep searches for the cheapest "
                   "setting within it.";
    return NULL;
}

static void view_details(struct view *view, const struct advices *advices)
{
    struct texts details = {0};
    FOR_EACH (advice, advices)
        if (advice->sampled && !advice->headline)
            APPEND(&details, textf("For %s: %s", advice->subject, advice->sampled));
    if (details.count)
        view_heading(view, "In detail");
    FOR_EACH (text, &details)
        view_paragraph(view, *text);
}

static void view_advice(struct view *view, const struct advices *advices)
{
    view_paragraph(view, assumed_budget_words(advices));
    if (advices->count)
        view_heading(view, "Recommendation");
    FOR_EACH (advice, advices) {
        view_paragraph(view, textf("For %s:", advice->subject));
        view_join(view);
        view_paragraph(view, advice->headline ? advice->text : advice->verdict);
        if (!advice->headline)
            view_join(view);
        view_choices(view, advice);
    }
}

void view_gaps(struct view *view, const struct results *results)
{
    struct texts missing = results_missing_shards(results);
    if (results->failures.count || !results_are_whole(results))
        view_heading(view, "Not measured");
    if (results_are_interrupted(results))
        view_paragraph(
            view,
            "The run was interrupted, so these results are partial and nothing is recommended.");
    FOR_EACH (failure, &results->failures)
        view_line(view, textf("Failed: %s", *failure));
    FOR_EACH (sentence, &missing)
        view_line(view, textf("Incomplete: %s", *sentence));
    if (missing.count)
        view_paragraph(view, "A recommendation needs every shard's file in one `hitmask report`.");
}

/* It is about the slowest row of the largest size, in the first panel that grows. */
const char *growth_words(const struct row_lists *panels)
{
    const struct result *slowest = NULL;
    FOR_EACH (panel, panels) {
        FOR_EACH_ROW (row, panel) {
            if (!growth_of(row) || !isnan(result_error(row)) || row->work.phase != PHASE_RUN ||
                isnan(row->ns) ||
                (slowest && (row->panel != slowest->panel ||
                             !same_text(result_engine(row), result_engine(slowest)))))
                continue;
            if (!slowest || row->rows > slowest->rows ||
                (row->rows == slowest->rows && row->ns > slowest->ns))
                slowest = row;
        }
    }
    return slowest ? growth_of(slowest)->headline(slowest) : NULL;
}

void view_results(struct view *view, const struct results *results)
{
    struct advices advices = results_advise(results);
    view_panels(view, results);
    FOR_EACH (advice, &advices)
        if (advice->map_count > 1)
            view_worst_maps(view, advice);
    view_stress(view, &results->stress);
    view_key(view, results);
    view_runs(view, results);
    view_processes(view, results);
    view_gaps(view, results);
    view_details(view, &advices);
    view_advice(view, &advices);
    view_stress_verdicts(view, &results->stress);
}

/* Shows the panels that no advice covers, but for those that grow, which get a sentence. */
static void view_other_panels(struct view *view, const struct results *results,
                              const struct advices *advices)
{
    struct row_lists panels = results_panels(results);
    FOR_EACH (panel, &panels) {
        const struct advice *advice = advice_on(advices, panel->items[0]);
        if (advice && panel_decides(panel, advice))
            view_shortfalls(view, panel);
        else if (!advice && !growth_of(panel->items[0]))
            view_panel(view, panel, NULL);
    }
    view_paragraph(view, growth_words(&panels));
}

void view_results_briefly(struct view *view, const struct results *results)
{
    struct advices advices = results_advise(results);
    const struct result *first = advices.count ? advices.items[0].question : NULL;
    if (!first || growth_of(first) || first->work.recorded || results->stress.count ||
        results->processes.count) {
        view_results(view, results);
        return;
    }
    size_t maps = results_map_count(results);
    const char *where = maps > 1           ? textf(" on %zu maps", maps)
                        : first->map_crc32 ? textf(" on %s", map_words(first))
                                           : "";
    view_heading(view, textf("The best settings%s; --all shows the rest", where));
    view_fronts(view, &advices);
    view_other_panels(view, results, &advices);
    view_gaps(view, results);
    view_advice(view, &advices);
}
