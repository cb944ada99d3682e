#include "results/rank.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/statistics.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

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
    json_t *seen = or_exit(json_object());
    size_t first_kept = results->rows.count;
    for (size_t k = results->rows.count; k-- > 0;) {
        const char *key = internf("%s/%s", results->runs.items[rows[k].run].cpu, rows[k].name);
        if (json_object_get(seen, key))
            free(rows[k].repetitions.items);
        else
            rows[--first_kept] = rows[k];
        json_object_set_new_nocheck(seen, key, json_true());
    }
    json_decref(seen);
    if (first_kept)
        warning("%zu rows repeat a case on the same CPU, and the later ones stand; "
                "`hitmask compare` sets two runs side by side",
                first_kept);
    results->rows.count -= first_kept;
    memmove(rows, rows + first_kept, results->rows.count * sizeof *rows);
}

double result_error(const struct result *result)
{
    const struct score *score = &result->score;
    if (!isnan(score->error_p99))
        return score->error_p99;
    return (score->missed + score->false_hits) / fmax(score->true_hits, 1);
}

bool result_is_twin(const struct result *a, const struct result *b)
{
    const unsigned parts = PART_METHOD | PART_CROWD | PART_ENGINE;
    return a->work.index != b->work.index && a->work.method == b->work.method &&
           a->work.samples == b->work.samples && case_is_library(&a->work) &&
           case_key(&a->work, parts) == case_key(&b->work, parts);
}

static bool dominates(const struct result *a, const struct result *b)
{
    double error_a = result_error(a), error_b = result_error(b);
    return a->ns <= b->ns && error_a <= error_b && (a->ns < b->ns || error_a < error_b);
}

static void place_in_panel(struct result *row, const struct results *results)
{
    row->on_front = !isnan(row->ns) && !isnan(result_error(row));
    row->on_sampled_front = row->on_front && result_is_sampled(row);
    for (size_t k = 0; k < results->rows.count; k++) {
        const struct result *other = &results->rows.items[k];
        if (other->panel != row->panel)
            continue;
        if (dominates(other, row)) {
            row->on_front = false;
            row->on_sampled_front &= !result_is_sampled(other);
        }
        double saved = other->ns - row->ns;
        if (case_is_indexed(&row->work) && !isnan(saved) && result_is_twin(row, other))
            row->payback = saved > 0 ? ceil(row->index_seconds * 1e9 / saved) : (double)INFINITY;
    }
}

void results_rank(struct results *results)
{
    if (!results->rows.count)
        return;
    qsort_r(results->rows.items, results->rows.count, sizeof(struct result), compare_places,
            results);
    drop_repeats(results);
    for (size_t k = 0; k < results->rows.count; k++) {
        struct result *row = &results->rows.items[k];
        row->ns = median_of(row->repetitions.items, row->repetitions.count);
        row->spread = spread_of(row->repetitions.items, row->repetitions.count);
        row->panel =
            internf("%s/%s", results->runs.items[row->run].cpu,
                    case_key(&row->work, PART_KIND | PART_MAP | PART_ROWS | PART_QUESTION));
    }
    for (size_t k = 0; k < results->rows.count; k++)
        place_in_panel(&results->rows.items[k], results);
}

static int compare_in_table(const void *left, const void *right)
{
    const struct result *const *a = left, *const *b = right;
    const struct bench_case *first = &(*a)->work, *second = &(*b)->work;
    const int orders[] = {ORDER(first->method, second->method),
                          ORDER(first->samples, second->samples),
                          ORDER(first->step.value, second->step.value), ORDER(*a, *b)};
    size_t k = 0;
    while (k + 1 < COUNT_OF(orders) && !orders[k])
        k++;
    return orders[k];
}

static void add_to_panel(struct panels *panels, const struct result *row)
{
    size_t p = panels->count;
    while (p > 0 && panels->items[p - 1].items[0]->panel != row->panel)
        p--;
    if (p == 0) {
        APPEND(panels, (struct panel){0});
        p = panels->count;
    }
    APPEND(&panels->items[p - 1], row);
}

struct panels results_panels(const struct results *results)
{
    struct panels panels = {0};
    struct texts maps = {0};
    const struct result *rows = results->rows.items;
    for (size_t k = 0; k < results->rows.count; k++)
        texts_add_new(&maps, rows[k].map_crc32);
    for (size_t m = 0; m < maps.count; m++)
        for (size_t k = 0; k < results->rows.count; k++)
            if (rows[k].map_crc32 == maps.items[m])
                add_to_panel(&panels, &rows[k]);
    for (size_t p = 0; p < panels.count; p++)
        qsort(panels.items[p].items, panels.items[p].count, sizeof(const struct result *),
              compare_in_table);
    free(maps.items);
    return panels;
}

void panels_free(struct panels *panels)
{
    for (size_t p = 0; p < panels->count; p++)
        free(panels->items[p].items);
    free(panels->items);
}

static bool has_shard(const struct results *results, const struct run *job, int shard)
{
    for (size_t k = 0; k < results->runs.count; k++)
        if (same_job(&results->runs.items[k], job) && results->runs.items[k].shard == shard)
            return true;
    return false;
}

void results_missing_shards(const struct results *results, struct texts *missing)
{
    enum { MOST_NAMED = 64 };
    for (size_t k = 0; k < results->runs.count; k++) {
        const struct run *job = &results->runs.items[k];
        const char *list = "";
        int absent = 0;
        for (int shard = 1; job_of(results, k) == k && shard <= job->shards; shard++)
            if (!has_shard(results, job, shard) && ++absent <= MOST_NAMED)
                list = internf("%s%s%d/%d", list, *list ? ", " : "", shard, job->shards);
        if (absent > MOST_NAMED)
            list = internf("%s and %d more", list, absent - MOST_NAMED);
        if (absent)
            APPEND(missing, internf("missing shard%s %s, of the job that ran as: %s",
                                    absent > 1 ? "s" : "", list, job->command));
    }
}

size_t results_map_count(const struct results *results)
{
    struct texts maps = {0};
    for (size_t k = 0; k < results->rows.count; k++)
        if (results->rows.items[k].map_crc32)
            texts_add_new(&maps, case_key(&results->rows.items[k].work, PART_MAP));
    free(maps.items);
    return maps.count;
}
