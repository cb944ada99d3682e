#include "results/advice.h"

#include <math.h>
#include <stdlib.h>

#define PARTS_OF_QUESTION (PART_KIND | PART_ROWS | PART_QUESTION | PART_BUDGET)
#define PARTS_OF_CHOICE (PART_METHOD | PART_ENGINE | PART_INDEX)

static const struct choice no_choice = {.ns = NAN, .batch = {NAN, NAN}, .single = {NAN, NAN}};

/* A plain loop takes one query at a time, whether or not it has a batch of them. */
static void add_times(struct choice *choice, const struct result *row, double weight)
{
    bool is_loop = row->work.backend == BACKEND_PLAIN;
    choice->batch.warm += weight * row->ns;
    choice->batch.cold += weight * row->cold_ns;
    choice->single.warm += weight * (is_loop ? row->ns : row->single_ns);
    choice->single.cold += weight * (is_loop ? row->cold_ns : row->cold_single_ns);
    choice->spread += weight * fmax(0, row->spread);
}

/* Errors are the same on every CPU, so all rows count towards them. Times count from the advice's
 * CPU alone. */
static struct choice weigh(const struct row_list *rows, const struct advice *advice)
{
    struct choice choice = {.worst = rows->items[0],
                            .within_budget = group_rows(rows, PART_MAP).count == advice->map_count};
    const struct workload *workload = case_workload(&rows->items[0]->work);
    size_t timed = 0;
    FOR_EACH_ROW (row, rows) {
        choice.within_budget &= result_is_within_budget(row);
        choice.cost +=
            workload->cost ? metric_value(workload->cost, row) / (double)rows->count : (double)NAN;
        if (result_budget_used(row) > result_budget_used(choice.worst))
            choice.worst = row;
        if (workload->aside &&
            metric_value(workload->aside, row) >
                (choice.aside ? metric_value(workload->aside, choice.aside) : -1))
            choice.aside = row;
        if (row->cpu == advice->cpu) {
            add_times(&choice, row, 1 / (double)advice->map_count);
            timed++;
        }
    }
    if (timed != advice->map_count)
        choice.batch = choice.single = no_choice.batch;
    choice.is_cold = isnan(choice.batch.warm) && !isnan(choice.batch.cold);
    choice.ns = choice.is_cold ? choice.batch.cold : choice.batch.warm;
    return choice;
}

struct choices ITEMS_OF(struct choice);

/* Whether `a` is of more use than `b` for its error alone. */
static bool errs_less(const struct choice *a, const struct choice *b)
{
    if (a->within_budget || b->within_budget)
        return a->within_budget > b->within_budget;
    return result_budget_used(a->worst) < result_budget_used(b->worst);
}

/* An exact method counts as having none, and so wins a tie. */
static double cost_of(const struct choice *choice)
{
    return case_is_sampled(&choice->worst->work) ? choice->cost : 0;
}

static bool is_tied(const struct choice *fastest, const struct choice *other)
{
    return isnan(fastest->ns) ||
           other->ns <= fastest->ns * (1 + TIE + fastest->spread + other->spread);
}

/* The cheapest within the budget, or else the nearest to it. Look-ups settle a tie in time, and all
 * is a tie if nothing was timed. */
static struct choice pick(struct choices choices)
{
    if (!choices.count)
        return no_choice;
    const struct choice *fastest = choices.items;
    FOR_EACH (other, &choices)
        if (errs_less(other, fastest) ||
            (!errs_less(fastest, other) && !isnan(other->ns) && !(fastest->ns <= other->ns)))
            fastest = other;
    struct choice best = *fastest;
    FOR_EACH (other, &choices)
        if (!errs_less(fastest, other) && is_tied(fastest, other) &&
            cost_of(other) < cost_of(&best))
            best = *other;
    return best;
}

static bool is_own_loop(const struct choice *choice)
{
    return choice->worst->work.backend == BACKEND_PLAIN;
}

/* NULL for our own engines. */
static const char *users_engine(const struct result *row)
{
    return case_is_users(&row->work) ? case_key(&row->work, PART_ENGINE) : NULL;
}

/* Where the plain loops were not timed, look-ups tell best what a user's loop would cost. Rows that
 * have neither are ranked by the library's times. */
static struct choice pick_sampled(const struct advice *advice, const char *engine)
{
    struct choices choices = {0};
    FOR_EACH (setting, &advice->settings) {
        struct choice choice = setting->own_loop.worst ? setting->own_loop : setting->fastest;
        if (!case_is_sampled(&choice.worst->work) || users_engine(choice.worst) != engine)
            continue;
        choice.stands_in = !is_own_loop(&choice) && !engine && !isnan(choice.cost + choice.ns);
        if (choice.stands_in)
            choice.ns = NAN;
        APPEND(&choices, choice);
    }
    return pick(choices);
}

static int compare_settings(const void *left, const void *right)
{
    return compare_rows_in_table(((const struct setting_summary *)left)->fastest.worst,
                                 ((const struct setting_summary *)right)->fastest.worst);
}

/* `groups` numbers the advice's settings. */
static void add_to_setting(struct advice *advice, struct row_lists *groups,
                           const struct choice *choice)
{
    unsigned parts = PART_METHOD | (users_engine(choice->worst) ? PART_ENGINE : 0);
    size_t place = add_to_group(groups, case_key(&choice->worst->work, parts), choice->worst);
    if (place >= advice->settings.count)
        APPEND(&advice->settings, (struct setting_summary){.fastest = *choice});
    struct setting_summary *setting = &advice->settings.items[place];
    if (is_own_loop(choice) &&
        !(setting->own_loop.worst && setting->own_loop.worst->work.threads == 1))
        setting->own_loop = *choice;
    else if (!is_own_loop(choice) &&
             (is_own_loop(&setting->fastest) || choice->ns < setting->fastest.ns))
        setting->fastest = *choice;
}

/* Whether `a` is the library where `b` is not, has the loop's `threads`, was timed in more ways, or
 * is quicker by the geometric mean of those. Where nothing was timed, the index is the default. */
static bool is_better_all_round(const struct choice *a, const struct choice *b, int threads)
{
    const double pairs[][2] = {{a->batch.warm, b->batch.warm},
                               {a->batch.cold, b->batch.cold},
                               {a->single.warm, b->single.warm},
                               {a->single.cold, b->single.cold}};
    double ratio = 1;
    int more_ways = 0;
    for (size_t k = 0; k < COUNT_OF(pairs); k++) {
        more_ways += !isnan(pairs[k][0]) - !isnan(pairs[k][1]);
        ratio *= isnan(pairs[k][0] + pairs[k][1]) ? 1 : pairs[k][0] / pairs[k][1];
    }
    const struct bench_case *first = &a->worst->work, *second = &b->worst->work;
    if (case_is_library(first) != case_is_library(second))
        return case_is_library(first);
    if ((first->threads == threads) != (second->threads == threads))
        return first->threads == threads;
    if (more_ways)
        return more_ways > 0;
    return ratio == 1 ? first->index > second->index : ratio < 1;
}

static void choose(struct advice *advice, const struct row_list *asked)
{
    const char *engine = users_engine(advice->question);
    struct row_lists candidates = group_rows(asked, PARTS_OF_CHOICE), settings = {0};
    struct choices exact = {0}, eligible = {0};
    FOR_EACH (rows, &candidates) {
        struct choice choice = weigh(rows, advice);
        if (!users_engine(choice.worst) && choice.worst->work.method == HM_METHOD_EXACT)
            APPEND(&exact, choice);
        if (users_engine(choice.worst) == engine)
            APPEND(&eligible, choice);
        if (users_engine(choice.worst) == engine || !users_engine(choice.worst))
            add_to_setting(advice, &settings, &choice);
    }
    if (advice->settings.count > 1)
        qsort(advice->settings.items, advice->settings.count, sizeof *advice->settings.items,
              compare_settings);
    advice->cheapest = pick(eligible);
    advice->met = advice->cheapest.within_budget;
    advice->cheapest_sampled = pick_sampled(advice, engine);
    advice->our_loop = pick_sampled(advice, NULL);
    /* A box around the walls is not sampled, and stands for a loop if nothing else does. */
    const struct result *cheapest = advice->cheapest.worst;
    bool is_loop = engine || (cheapest && cheapest->work.method != HM_METHOD_EXACT &&
                              !advice->cheapest_sampled.worst);
    advice->loop = is_loop ? advice->cheapest : advice->cheapest_sampled;
    int threads = advice->loop.worst ? advice->loop.worst->work.threads : 1;
    advice->exact = no_choice;
    FOR_EACH (choice, &exact)
        if (!advice->exact.worst || is_better_all_round(choice, &advice->exact, threads))
            advice->exact = *choice;
}

const struct choice *advice_choice(const struct advice *advice)
{
    if (advice->keeps_loop)
        return &advice->loop;
    return advice->exact.within_budget ? &advice->exact : &advice->cheapest;
}

static void advise_on(const struct row_list *asked, bool has_sibling, struct advices *advices)
{
    struct row_lists cpus = {0}, subjects = {0};
    bool wanted = case_has_budget(&asked->items[0]->work);
    double resolution = asked->items[0]->metres_per_pixel;
    FOR_EACH_ROW (row, asked) {
        if (row->work.units != UNITS_WORLD || row->metres_per_pixel != resolution)
            resolution = NAN;
        add_to_group(&cpus, row->cpu, row);
        if (users_engine(row))
            add_to_group(&subjects, users_engine(row), row);
        wanted |= case_is_sampled(&row->work) || case_is_users(&row->work);
    }
    if (!subjects.count)
        add_to_group(&subjects, NULL, asked->items[0]);
    for (size_t k = 0; wanted && k < subjects.count * cpus.count; k++) {
        const struct result *question = subjects.items[k / cpus.count].items[0];
        struct advice advice = {question,
                                asked->key,
                                cpus.items[k % cpus.count].key,
                                group_rows(asked, PART_MAP).count,
                                resolution,
                                has_sibling,
                                .budget_given = case_has_budget(&question->work)};
        choose(&advice, asked);
        advice_word(&advice, cpus.count > 1);
        APPEND(advices, advice);
    }
}

struct advices results_advise(const struct results *results)
{
    struct advices advices = {0};
    struct row_lists questions = {0};
    if (!results_are_whole(results))
        return advices;
    FOR_EACH (row, &results->rows)
        if (result_budgets(row).count)
            add_to_group(&questions, case_key(&row->work, PARTS_OF_QUESTION), row);
    FOR_EACH (asked, &questions) {
        const struct kind *kind = case_kind(&asked->items[0]->work);
        bool has_sibling = false;
        FOR_EACH (other, &questions)
            has_sibling =
                has_sibling || (other != asked && case_kind(&other->items[0]->work) == kind);
        advise_on(asked, has_sibling, &advices);
    }
    advise_on_growth(results, &advices);
    return advices;
}

const struct advice *advice_on(const struct advices *advices, const struct result *row)
{
    const char *key = growth_of(row) ? row->panel : case_key(&row->work, PARTS_OF_QUESTION);
    FOR_EACH (advice, advices)
        if (advice->key == key && advice->cpu == row->cpu)
            return advice;
    return NULL;
}

const struct result *panel_choice(const struct row_list *panel, const struct choice *choice)
{
    const char *key = choice->worst ? case_key(&choice->worst->work, PARTS_OF_CHOICE) : NULL;
    for (size_t k = 0; key && k < panel->count; k++)
        if (case_key(&panel->items[k]->work, PARTS_OF_CHOICE) == key)
            return panel->items[k];
    return NULL;
}

bool panel_decides(const struct row_list *panel, const struct advice *advice)
{
    const struct result *decides = advice->cheapest.worst;
    if (result_budget_used(decides) == 0 && advice->cheapest_sampled.worst)
        decides = advice->cheapest_sampled.worst;
    return case_key(&decides->work, PART_MAP) == case_key(&panel->items[0]->work, PART_MAP);
}
