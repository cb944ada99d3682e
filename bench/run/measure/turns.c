#include "run/measure/turns.h"

#include <stdlib.h>

#include "run/measure/examine.h"
#include "support/interrupt.h"
#include "support/isolate.h"
#include "support/progress.h"
#include "support/random.h"

/* Scoring takes about this much of a run's time. */
#define SCORING_SHARE 0.3

struct timed_case {
    const struct bench_case *work;
    size_t number;
    const char *tables; /* see tables_of() */
    bool is_open;
    bool owns_tables; /* later trials may use its mask and index, so it must be closed after them */
    size_t group;     /* the place of the first trial that reads the same tables and rows */
    struct trial trial;
    struct slices slices;
};

struct turns {
    const struct map_plan *plan;
    struct results *part;
    struct timed_case *cases;
    struct input_cache cache;
};

static void begin_turn(const struct timed_case *timed)
{
    if (timed->work->plugin)
        isolated_suspect(timed->number);
}

static void end_turn(struct turns *turns, struct timed_case *timed, bool succeeded,
                     const struct error *error)
{
    timed->is_open = succeeded;
    if (!succeeded && !timed->owns_tables)
        trial_close(&timed->trial);
    isolated_clear();
    if (!succeeded)
        texts_add_new(&turns->part->failures, intern(error->message));
}

/* Names the mask and index, or the byte a pixel, that other trials of its map read too. NULL if
 * its tables are its own. */
static const char *tables_of(const struct bench_case *work)
{
    if (work->plugin || work->phase != PHASE_RUN || !case_needs(work, NEEDS_MAP) ||
        !case_workload(work)->row_by_row)
        return NULL;
    if (!case_is_library(work))
        return intern("pixels");
    bool rays = case_needs(work, NEEDS_RAY_INDEX) && work->method == HM_METHOD_EXACT;
    return internf("%d/%s", work->outside, !case_is_indexed(work) ? "" : rays ? "rays" : "index");
}

/* The library's trials share masks and indexes, as a game's queries do. Copies of their own would
 * push each other out of the cache between one slice and the next. */
static bool join_group(struct turns *turns, struct timed_case *timed, struct error *error)
{
    const struct bench_case *work = timed->work;
    const struct timed_case *owner = NULL;
    for (const struct timed_case *other = turns->cases; other < timed; other++) {
        if (!other->is_open || !timed->tables || other->tables != timed->tables)
            continue;
        owner = other->owns_tables ? other : owner;
        if (!case_is_library(work) ||
            case_key(other->work, PART_KIND | PART_ROWS) == case_key(work, PART_KIND | PART_ROWS))
            timed->group = other->group;
    }
    timed->owns_tables = !owner && timed->tables && case_is_library(work);
    return !owner || trial_share(&timed->trial, &owner->trial, error);
}

static void open_case(struct turns *turns, struct timed_case *timed)
{
    const struct timing_rules *rules = turns->plan->rules;
    struct error error;
    /* A large map loads slowly, and that is not the plug-in's doing. */
    input_cache_rows(&turns->cache, timed->work, &error);
    begin_turn(timed);
    bool opened = trial_examine_for_advice(&timed->trial, timed->work, &turns->cache,
                                           rules->time_cap / 4, &error);
    begin_turn(timed);
    if (opened && rules->repetitions && !timed->work->recorded)
        opened = join_group(turns, timed, &error) &&
                 slices_plan(&timed->slices, &timed->trial, rules, timed->tables, &error);
    else
        trial_close(&timed->trial);
    end_turn(turns, timed, opened, &error);
}

static void add_rows(const struct turns *turns, struct results *part)
{
    for (const struct timed_case *timed = turns->cases; timed < turns->cases + turns->plan->count;
         timed++) {
        if (!timed->is_open)
            continue;
        struct result row = timed->trial.result;
        row.place = timed->number;
        slices_sum_up(&timed->slices, turns->plan->rules, &row);
        APPEND(&part->rows, row);
    }
}

static void show_progress(const struct turns *turns, double done, const char *label)
{
    progress_show(turns->plan->done + turns->plan->share * done, label);
}

static void open_cases(struct turns *turns)
{
    const struct map_plan *plan = turns->plan;
    double share = plan->rules->repetitions ? SCORING_SHARE : 1;
    bool told = !plan->before_plugins;
    for (size_t k = 0; k < plan->count && !interrupted(); k++) {
        struct timed_case *timed = &turns->cases[k];
        timed->group = k;
        timed->number = plan->numbers[k];
        timed->work = &plan->cases->items[timed->number];
        timed->tables = tables_of(timed->work);
        if (timed->work->plugin && !told) {
            struct results so_far = {0};
            add_rows(turns, &so_far);
            plan->before_plugins(&so_far);
            results_free(&so_far);
            told = true;
        }
        show_progress(turns, share * (double)k / (double)plan->count, case_name(timed->work));
        open_case(turns, timed);
    }
}

static void shuffle(size_t *order, size_t count, struct random *random)
{
    for (size_t k = 0; k < count; k++) {
        size_t other = random_below(random, (uint32_t)k + 1);
        order[k] = order[other];
        order[other] = k;
    }
}

static bool is_due(const struct timed_case *timed, size_t group, size_t round)
{
    return timed->group == group && timed->is_open && slices_are_due(&timed->slices, round);
}

/* The member that goes through its rows fastest fills the caches, and then each takes a slice. */
static void time_group(struct turns *turns, size_t group, const size_t *order, size_t round)
{
    struct timed_case *fastest = NULL, *end = turns->cases + turns->plan->count;
    struct error error;
    for (struct timed_case *timed = turns->cases; timed < end; timed++)
        if (is_due(timed, group, round) &&
            (!fastest || timed->slices.pass_seconds < fastest->slices.pass_seconds))
            fastest = timed;
    if (!fastest)
        return;
    bool was_paused = !fastest->trial.session.prepared;
    begin_turn(fastest);
    end_turn(turns, fastest, slices_fill_caches(&fastest->slices, &fastest->trial, &error), &error);
    for (size_t k = 0; k < turns->plan->count && !interrupted(); k++) {
        struct timed_case *timed = &turns->cases[order[k]];
        if (!is_due(timed, group, round))
            continue;
        begin_turn(timed);
        bool taken = slices_take(&timed->slices, &timed->trial, &error);
        if (was_paused)
            trial_pause(&timed->trial);
        end_turn(turns, timed, taken, &error);
    }
}

static void time_cases(struct turns *turns)
{
    const size_t count = turns->plan->count, rounds = slices_rounds(turns->plan->rules);
    size_t *order = allocate(count, sizeof *order);
    struct random random = {0};
    for (size_t round = 0; round < rounds && !interrupted(); round++) {
        bool *timed = allocate(count, sizeof *timed); /* for each group */
        show_progress(turns, SCORING_SHARE + (1 - SCORING_SHARE) * (double)round / (double)rounds,
                      "timing");
        shuffle(order, count, &random);
        for (size_t k = 0; k < count && !interrupted(); k++) {
            size_t group = turns->cases[order[k]].group;
            if (!timed[group])
                time_group(turns, group, order, round);
            timed[group] = true;
        }
        free(timed);
    }
    free(order);
}

void measure_map(const struct map_plan *plan, struct results *part)
{
    struct turns turns = {plan, part, .cases = allocate(plan->count, sizeof *turns.cases)};
    open_cases(&turns);
    time_cases(&turns);
    add_rows(&turns, part);
    /* Backwards, since later trials use the masks of earlier ones. */
    for (size_t k = plan->count; k-- > 0;) {
        if (turns.cases[k].work)
            begin_turn(&turns.cases[k]);
        trial_close(&turns.cases[k].trial);
        isolated_clear();
        free(turns.cases[k].slices.ns.items);
    }
    input_cache_clear(&turns.cache);
    free(turns.cases);
}
