#include "results/rank.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/statistics.h"
#include "support/words.h"

static bool same_job(const struct run *a, const struct run *b)
{
    return a->plan == b->plan && a->shards == b->shards;
}

/* The first run that belongs to the same job as this one. */
static size_t job_of(const struct results *results, size_t run)
{
    size_t first = 0;
    while (!same_job(&results->runs.items[first], &results->runs.items[run]))
        first++;
    return first;
}

static int compare_places(const void *left, const void *right, void *results)
{
    const struct result *a = left, *b = right;
    size_t job_a = job_of(results, a->run), job_b = job_of(results, b->run);
    if (job_a != job_b)
        return ORDER(job_a, job_b);
    return a->place != b->place ? ORDER(a->place, b->place) : ORDER(a->run, b->run);
}

static void drop_repeats(struct results *results)
{
    struct result *rows = results->rows.items;
    json_auto_t *seen = or_exit(json_object());
    size_t first_kept = results->rows.count;
    for (size_t k = results->rows.count; k-- > 0;) {
        const char *key = internf("%s/%s", results->runs.items[rows[k].run].cpu, rows[k].name);
        if (json_number_key(seen, key) == results->rows.count - first_kept)
            rows[--first_kept] = rows[k];
    }
    if (first_kept)
        warning("%zu rows repeat a case on the same CPU, and the later ones stand; "
                "`hitmask compare` sets two runs side by side",
                first_kept);
    results->rows.count -= first_kept;
    memmove(rows, rows + first_kept, results->rows.count * sizeof *rows);
}

const struct result *result_twin(const struct row_list *panel, const struct result *row)
{
    const unsigned parts = PART_METHOD | PART_ENGINE;
    const struct bench_case *a = &row->work;
    FOR_EACH_ROW (other, panel) {
        const struct bench_case *b = &other->work;
        if (a->index != b->index && a->method == b->method && a->samples == b->samples &&
            a->step.value == b->step.value && case_is_library(a) &&
            case_key(a, parts) == case_key(b, parts))
            return other;
    }
    return NULL;
}

static bool dominates(const struct result *a, const struct result *b)
{
    if (!(result_cost(a) <= result_cost(b)) || result_is_bound(a) || result_fault(a))
        return false;
    const struct workload *workload = case_workload(&a->work);
    double sign = workload->ranking && workload->ranking(a)->better == HIGHER_IS_BETTER ? -1 : 1;
    double error_a = sign * result_error(a), error_b = sign * result_error(b);
    return error_a <= error_b && (result_cost(a) < result_cost(b) || error_a < error_b);
}

/* A sampled setting is ranked by its cost in a user's own loop, if the panel has that. */
static bool is_ranked_as_sampled(const struct result *row, bool has_plain)
{
    return case_is_sampled(&row->work) && (!has_plain || row->work.backend == BACKEND_PLAIN);
}

struct panel_traits panel_traits(const struct row_list *panel)
{
    struct panel_traits traits = {.fullest = panel->items[0]};
    bool has_warm = false, has_cold = false;
    FOR_EACH_ROW (row, panel) {
        traits.has_plain |= row->work.backend == BACKEND_PLAIN;
        traits.has_index |= case_is_indexed(&row->work);
        traits.has_threads |= row->work.threads > 1;
        has_warm |= !isnan(row->ns);
        has_cold |= !isnan(row->cold_ns);
        if (result_score(row)->queries > result_score(traits.fullest)->queries)
            traits.fullest = row;
    }
    traits.is_cold = has_cold && !has_warm;
    return traits;
}

static void place_in_panel(struct result *row, const struct row_list *panel, bool has_plain)
{
    row->on_front =
        !isnan(row->ns) && !isnan(result_error(row)) && !result_is_bound(row) && !result_fault(row);
    row->on_sampled_front = row->on_front && is_ranked_as_sampled(row, has_plain);
    FOR_EACH_ROW (other, panel) {
        if (dominates(other, row)) {
            row->on_front = false;
            row->on_sampled_front &= !is_ranked_as_sampled(other, has_plain);
        }
    }
    const struct result *twin = case_is_indexed(&row->work) ? result_twin(panel, row) : NULL;
    double saved = twin ? twin->ns - row->ns : (double)NAN;
    if (!isnan(saved))
        row->payback = saved > 0 ? ceil(row->index_seconds * 1e9 / saved) : (double)INFINITY;
}

void results_rank(struct results *results)
{
    if (!results->rows.count)
        return;
    qsort_r(results->rows.items, results->rows.count, sizeof(struct result), compare_places,
            results);
    drop_repeats(results);
    FOR_EACH (row, &results->rows) {
        row->ns = median_of(row->repetitions.items, row->repetitions.count);
        row->spread = spread_of(row->repetitions.items, row->repetitions.count);
        row->cpu = results->runs.items[row->run].cpu;
        row->panel =
            internf("%s/%s/%s", row->cpu, growth_of(row) ? growth_of(row)->task(&row->work) : "",
                    case_key(&row->work, PART_KIND | PART_MAP | PART_ROWS | PART_QUESTION));
    }
    struct row_lists panels = results_panels(results);
    FOR_EACH (panel, &panels) {
        bool has_plain = panel_traits(panel).has_plain;
        FOR_EACH_ROW (row, panel)
            place_in_panel(&results->rows.items[row - results->rows.items], panel, has_plain);
    }
}

int compare_rows_in_table(const struct result *a, const struct result *b)
{
    const int orders[] = {ORDER(a->work.method, b->work.method),
                          ORDER(a->work.samples, b->work.samples),
                          ORDER(result_step(a), result_step(b)), ORDER(a, b)};
    size_t k = 0;
    while (k + 1 < COUNT_OF(orders) && !orders[k])
        k++;
    return orders[k];
}

static int compare_in_table(const void *left, const void *right)
{
    return compare_rows_in_table(*(const struct result *const *)left,
                                 *(const struct result *const *)right);
}

size_t add_to_group(struct row_lists *groups, const char *key, const struct result *row)
{
    size_t place = 0;
    key = intern(key);
    while (place < groups->count && groups->items[place].key != key)
        place++;
    if (place == groups->count)
        APPEND(groups, (struct row_list){.key = key});
    APPEND(&groups->items[place], row);
    return place;
}

struct row_lists group_rows(const struct row_list *rows, unsigned parts)
{
    struct row_lists groups = {0};
    FOR_EACH_ROW (row, rows)
        add_to_group(&groups, case_key(&row->work, parts), row);
    return groups;
}

struct row_lists results_panels(const struct results *results)
{
    struct row_lists maps = {0}, panels = {0};
    FOR_EACH (row, &results->rows)
        add_to_group(&maps, row->map_crc32, row);
    FOR_EACH (map, &maps)
        FOR_EACH_ROW (row, map)
            add_to_group(&panels, row->panel, row);
    FOR_EACH (panel, &panels)
        qsort(panel->items, panel->count, sizeof(const struct result *), compare_in_table);
    return panels;
}

static bool has_shard(const struct results *results, const struct run *job, size_t shard)
{
    FOR_EACH (run, &results->runs)
        if (same_job(run, job) && run->shard == shard)
            return true;
    return false;
}

struct texts results_missing_shards(const struct results *results)
{
    enum { MOST_NAMED = 64 };
    struct texts missing = {0};
    for (size_t k = 0; k < results->runs.count; k++) {
        const struct run *job = &results->runs.items[k];
        const char *list = NULL;
        int absent = 0;
        for (size_t shard = 1; job_of(results, k) == k && shard <= job->shards; shard++)
            if (!has_shard(results, job, shard) && ++absent <= MOST_NAMED)
                list = join_words(list, ", ", textf("%zu/%zu", shard, job->shards));
        if (absent > MOST_NAMED)
            list = textf("%s and %d more", list, absent - MOST_NAMED);
        if (absent)
            APPEND(&missing, textf("missing shard%s %s, of the job that ran as: %s",
                                   absent > 1 ? "s" : "", list, job->command));
    }
    return missing;
}

bool results_are_interrupted(const struct results *results)
{
    FOR_EACH (run, &results->runs)
        if (run->interrupted)
            return true;
    return false;
}

bool results_are_whole(const struct results *results)
{
    return !results_missing_shards(results).count && !results_are_interrupted(results);
}

const char *results_cpu_to_name(const struct results *results, size_t run)
{
    FOR_EACH (other, &results->runs)
        if (other->cpu != results->runs.items[run].cpu)
            return results->runs.items[run].cpu;
    return NULL;
}

size_t results_map_count(const struct results *results)
{
    struct row_lists maps = {0};
    FOR_EACH (row, &results->rows)
        if (row->map_crc32)
            add_to_group(&maps, case_key(&row->work, PART_MAP), row);
    return maps.count;
}
