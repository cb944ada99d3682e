#include "results/advice.h"

#include <math.h>
#include <stdlib.h>

#include "support/statistics.h"

static double given_budget(const struct bench_case *work)
{
    return isnan(work->max_miss) ? work->max_error.value : work->max_miss;
}

double result_budget(const struct result *result)
{
    if (!isnan(given_budget(&result->work)))
        return given_budget(&result->work);
    return DEFAULT_BUDGET;
}

double result_judged_error(const struct result *result)
{
    const struct bench_case *work = &result->work;
    const struct score *score = &result->score;
    if (case_uses(work, SETTING_MAX_ERROR))
        return score->error_p99 * (work->max_error.metres ? result->metres_per_pixel : 1);
    if (!case_uses(work, SETTING_MAX_MISS) || isnan(score->missed))
        return NAN;
    /* An exact method's zero is no accident of the sample. */
    if (work->method == HM_METHOD_EXACT && !work->plugin && score->missed == 0)
        return 0;
    return 100 * rate_upper_bound(score->missed, score->true_hits);
}

/* A row, with the keys that it is grouped by. */
struct entry {
    const struct result *row;
    const char *question, *setting, *map, *cpu;
    double error;
};

struct entries {
    struct entry *items;
    size_t count;
};

static struct entries list_entries(const struct results *results)
{
    struct entries entries = {0};
    for (size_t k = 0; k < results->rows.count; k++) {
        const struct result *row = &results->rows.items[k];
        const struct bench_case *work = &row->work;
        struct entry entry = {
            .row = row,
            .question = case_key(work, PART_KIND | PART_ROWS | PART_QUESTION | PART_BUDGET),
            .setting = case_key(work, PART_METHOD | PART_ENGINE | PART_INDEX),
            .map = case_key(work, PART_MAP),
            .cpu = results->runs.items[row->run].cpu,
            .error = result_judged_error(row)};
        if (!isnan(entry.error))
            APPEND(&entries, entry);
    }
    return entries;
}

/* A miss budget alone would favour an engine that calls everything a hit. */
static bool is_within_budget(const struct entry *entry)
{
    const struct score *score = &entry->row->score;
    double budget = result_budget(entry->row);
    return entry->error <= budget && !(100 * score->false_hits > budget * score->true_hits);
}

/* Errors are the same on every CPU, so all rows count towards them. Times count from `cpu` alone,
 * and give a mean only if it has them for every map. */
static struct choice weigh(const struct entries *asked, const char *setting, const char *cpu,
                           size_t map_count)
{
    struct choice choice = {.within_budget = true};
    double most = -1;
    size_t timed = 0;
    for (const struct entry *entry = asked->items; entry < asked->items + asked->count; entry++) {
        if (entry->setting != setting)
            continue;
        choice.within_budget &= is_within_budget(entry);
        if (entry->error > most) {
            most = entry->error;
            choice.worst = entry->row;
        }
        if (entry->cpu == cpu) {
            choice.ns += entry->row->ns;
            timed++;
        }
    }
    choice.ns = timed == map_count ? choice.ns / (double)timed : (double)NAN;
    return choice;
}

static void consider(struct choice *best, struct choice choice)
{
    bool better = !best->worst || choice.within_budget > best->within_budget;
    if (!better && choice.within_budget == best->within_budget) {
        double nearer = result_judged_error(best->worst) - result_judged_error(choice.worst);
        better = choice.within_budget || nearer == 0 ? choice.ns < best->ns : nearer > 0;
    }
    if (better)
        *best = choice;
}

static void advise_on(const struct entries *asked, bool has_sibling, struct advices *advices)
{
    struct texts maps = {0}, cpus = {0}, choices = {0};
    bool sampled = false;
    for (size_t k = 0; k < asked->count; k++) {
        texts_add_new(&maps, asked->items[k].map);
        texts_add_new(&cpus, asked->items[k].cpu);
        texts_add_new(&choices, asked->items[k].setting);
        sampled |= result_is_sampled(asked->items[k].row);
    }
    for (size_t c = 0; c < cpus.count; c++) {
        struct advice advice = {.question = asked->items[0].row,
                                .cpu = cpus.items[c],
                                .map_count = maps.count,
                                .has_sibling = has_sibling};
        advice.budget_given = !isnan(given_budget(&advice.question->work));
        for (size_t s = 0; s < choices.count; s++) {
            struct choice choice = weigh(asked, choices.items[s], cpus.items[c], maps.count);
            advice.met |= choice.within_budget;
            if (!choice.worst || isnan(choice.ns))
                continue;
            consider(&advice.cheapest, choice);
            if (result_is_sampled(choice.worst))
                consider(&advice.cheapest_sampled, choice);
        }
        advice_word(&advice, cpus.count > 1);
        if (sampled || advice.budget_given)
            APPEND(advices, advice);
    }
    free(maps.items);
    free(cpus.items);
    free(choices.items);
}

struct advices results_advise(const struct results *results)
{
    struct advices advices = {0};
    struct texts missing = {0};
    results_missing_shards(results, &missing);
    free(missing.items);
    if (missing.count)
        return advices;
    struct entries entries = list_entries(results);
    struct texts questions = {0};
    for (size_t k = 0; k < entries.count; k++) {
        if (!texts_add_new(&questions, entries.items[k].question))
            continue;
        struct entries asked = {0};
        const struct kind *kind = case_kind(&entries.items[k].row->work);
        bool has_sibling = false;
        for (size_t other = 0; other < entries.count; other++) {
            if (entries.items[other].question == entries.items[k].question)
                APPEND(&asked, entries.items[other]);
            else
                has_sibling |= case_kind(&entries.items[other].row->work) == kind;
        }
        advise_on(&asked, has_sibling, &advices);
        free(asked.items);
    }
    free(questions.items);
    free(entries.items);
    return advices;
}

const struct advice *advice_on(const struct advices *advices, const struct results *results,
                               const struct result *row)
{
    const unsigned parts = PART_KIND | PART_ROWS | PART_QUESTION | PART_BUDGET;
    for (size_t k = 0; k < advices->count; k++) {
        const struct advice *advice = &advices->items[k];
        if (advice->cpu == results->runs.items[row->run].cpu &&
            case_key(&advice->question->work, parts) == case_key(&row->work, parts))
            return advice;
    }
    return NULL;
}

const struct result *panel_choice(const struct panel *panel, const struct choice *choice)
{
    const unsigned parts = PART_METHOD | PART_ENGINE | PART_INDEX;
    for (size_t k = 0; choice->worst && k < panel->count; k++)
        if (case_key(&panel->items[k]->work, parts) == case_key(&choice->worst->work, parts))
            return panel->items[k];
    return NULL;
}

static const char *map_of(const struct result *row)
{
    return case_key(&row->work, PART_MAP);
}

bool panel_decides(const struct panel *panel, const struct advice *advice)
{
    const struct result *decides = advice->cheapest.worst;
    if (!decides || (result_judged_error(decides) == 0 && advice->cheapest_sampled.worst))
        decides = advice->cheapest_sampled.worst;
    return !decides || map_of(decides) == map_of(panel->items[0]);
}

double budget_pixels(const struct result *row)
{
    return length_pixels((struct length){result_budget(row), row->work.max_error.metres},
                         row->metres_per_pixel);
}
