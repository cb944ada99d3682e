#include "run/measure/turns.h"

#include <stdlib.h>

#include "model/budget.h"
#include "run/measure/examine.h"
#include "support/interrupt.h"
#include "support/isolate.h"
#include "support/progress.h"
#include "support/random.h"
#include "support/statistics.h"

/* Scoring and the warm slices take about this much of a run's time. */
#define SCORING_SHARE 0.5
#define WARM_SHARE 0.4

/* A setting that takes this many times as long as another is no match for it. */
#define CLEARLY_SLOWER 1.5

/* What a trial reads that others of its map read too. */
enum tables { OWN_TABLES, PIXELS, MASK, MASK_AND_INDEX, MASK_AND_RAY_INDEX };

struct timed_case {
    struct bench_case work;
    size_t number;
    enum tables tables;
    const char *rivals; /* see rivals_of() */
    bool is_open;
    bool owns_tables; /* later trials may use its mask and index, so it must be closed after them */
    size_t group;     /* the place of the first trial that reads the same tables and rows */
    struct timed_case *singles; /* the same work by a call for each row; or NULL */
    struct trial trial;
    struct slices slices, frames;
};

struct turns {
    const struct map_plan *plan;
    struct results *part;
    struct timed_case *items; /* the plan's cases, and then their `singles` */
    size_t count;
    struct input_cache cache;
};

static void begin_turn(const struct timed_case *timed)
{
    if (timed->work.plugin)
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

static enum tables tables_of(const struct bench_case *work)
{
    if (work->plugin || (work->phase != PHASE_RUN && work->phase != PHASE_SINGLES) ||
        !case_needs(work, NEEDS_MAP) || !case_workload(work)->row_by_row)
        return OWN_TABLES;
    if (!case_is_indexed(work))
        return case_is_library(work) ? MASK : PIXELS;
    bool rays = case_needs(work, NEEDS_RAY_INDEX) && work->method == HM_METHOD_EXACT;
    return rays ? MASK_AND_RAY_INDEX : MASK_AND_INDEX;
}

static bool share_tables(const struct timed_case *a, const struct timed_case *b)
{
    return a->tables != OWN_TABLES && a->tables == b->tables &&
           (a->tables == PIXELS || a->work.outside == b->work.outside);
}

/* Names the cases of which advice shows one: the library's exact method, the plain loops or a
 * plug-in, on one question. NULL for any other case. */
static const char *rivals_of(const struct bench_case *work)
{
    bool shown = case_is_library(work) ? work->method == HM_METHOD_EXACT
                                       : work->plugin || work->backend == BACKEND_PLAIN;
    if (!shown || work->phase != PHASE_RUN || !case_workload(work)->row_by_row)
        return NULL;
    unsigned engine = case_is_library(work) ? PART_INDEX : PART_ENGINE;
    return case_key(work, PART_KIND | PART_ROWS | PART_QUESTION | engine);
}

static struct timed_case *add_case(struct turns *turns, struct bench_case work, size_t number)
{
    struct timed_case *timed = &turns->items[turns->count];
    *timed = (struct timed_case){work, number, tables_of(&work), rivals_of(&work),
                                 .group = turns->count++};
    return timed;
}

/* The library's trials share masks and indexes, as a game's queries do. Copies of their own would
 * push each other out of the cache between one slice and the next. NULL if no trial has them. */
static const struct trial *find_host(const struct turns *turns, const struct timed_case *timed)
{
    FOR_EACH (other, turns)
        if (other->is_open && other->owns_tables && share_tables(other, timed))
            return &other->trial;
    return NULL;
}

static bool holds_only_tables(const struct bench_case *work)
{
    return !case_needs(work, NEEDS_SPRITE | NEEDS_WORKSPACE) && !work->platforms;
}

/* A row whose engine built the same, and so took the time and memory that this one would. */
static const struct result *find_builder(const struct turns *turns, const struct timed_case *timed)
{
    FOR_EACH (other, turns)
        if (other->is_open && share_tables(other, timed) &&
            other->work.backend == timed->work.backend && holds_only_tables(&other->work) &&
            holds_only_tables(&timed->work))
            return &other->trial.result;
    return NULL;
}

static bool examine_case(struct turns *turns, struct timed_case *timed, struct error *error)
{
    struct trial *trial = &timed->trial;
    const struct trial *host = find_host(turns, timed);
    const struct result *builder = host ? find_builder(turns, timed) : NULL;
    if (!trial_open_on(trial, &timed->work, &turns->cache, builder ? host : NULL, error) ||
        !trial_examine_for_advice(trial, turns->plan->rules.time_cap / 4, error))
        return false;
    if (builder) {
        trial->result.prepare_seconds = builder->prepare_seconds;
        trial->result.bytes = builder->bytes;
        trial->result.index_seconds = builder->index_seconds;
        trial->result.index_bytes = builder->index_bytes;
    }
    timed->owns_tables = !host && timed->tables && case_is_library(&timed->work);
    return !host || builder || trial_share(trial, host, error);
}

static void join_group(const struct turns *turns, struct timed_case *timed)
{
    FOR_EACH (other, turns)
        if (other->is_open && share_tables(other, timed) &&
            (!case_is_library(&timed->work) || other->trial.rows == timed->trial.rows))
            timed->group = other->group;
}

static void open_case(struct turns *turns, struct timed_case *timed)
{
    const struct timing_rules *rules = &turns->plan->rules;
    struct error error;
    /* A large map loads slowly, and that is not the plug-in's doing. */
    input_cache_rows(&turns->cache, &timed->work, &error);
    begin_turn(timed);
    bool opened = examine_case(turns, timed, &error);
    join_group(turns, timed);
    begin_turn(timed);
    if (opened && rules->repetitions && !timed->work.recorded)
        opened = slices_plan(&timed->slices, &timed->trial, rules, timed->tables, &error);
    else if (!timed->owns_tables)
        trial_close(&timed->trial);
    /* A crowd has no cold time to stand in for its warm one. */
    if (opened && rules->caches == CACHES_COLD && !growth_of(&timed->trial.result))
        timed->slices.interval = 0;
    end_turn(turns, timed, opened, &error);
}

static double median_time(const struct slices *slices, const struct timing_rules *rules)
{
    struct figures repetitions = slices_sum_up(slices, rules);
    return median_of(repetitions.items, repetitions.count);
}

static void add_rows(const struct turns *turns, struct results *part)
{
    const struct timing_rules *rules = &turns->plan->rules;
    for (const struct timed_case *timed = turns->items; timed < turns->items + turns->plan->count;
         timed++) {
        if (!timed->is_open)
            continue;
        struct result row = timed->trial.result;
        row.place = timed->number;
        row.repetitions = slices_sum_up(&timed->slices, rules);
        row.cold_ns = median_time(&timed->frames, rules);
        if (timed->singles) {
            row.single_ns = median_time(&timed->singles->slices, rules);
            row.cold_single_ns = median_time(&timed->singles->frames, rules);
        }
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
    double share = plan->rules.repetitions ? SCORING_SHARE : 1;
    bool told = !plan->before_plugins;
    for (size_t k = 0; k < plan->count && !interrupted(); k++) {
        size_t number = plan->numbers[k];
        struct timed_case *timed = add_case(turns, plan->cases->items[number], number);
        if (timed->work.plugin && !told) {
            struct results so_far = {0};
            add_rows(turns, &so_far);
            plan->before_plugins(&so_far);
            told = true;
        }
        show_progress(turns, share * (double)k / (double)plan->count, case_name(&timed->work));
        open_case(turns, timed);
    }
}

/* Whether advice must prefer `rival` on this map. Look-ups settle a tie in time. The library's
 * cases are chosen before they are timed, so there the default backend wins. */
static bool outdoes(const struct timed_case *rival, const struct timed_case *timed)
{
    const struct result *a = &rival->trial.result, *b = &timed->trial.result;
    const struct metric *cost = timed->trial.workload->cost;
    if (case_is_library(&timed->work))
        return rival->work.backend == BACKEND_OF(HM_BACKEND_AUTO) &&
               timed->work.backend != rival->work.backend;
    if (!result_is_within_budget(b))
        return result_budget_used(a) < result_budget_used(b);
    return result_is_within_budget(a) && !(metric_value(cost, b) < metric_value(cost, a)) &&
           timed->slices.item_seconds > CLEARLY_SLOWER * rival->slices.item_seconds;
}

/* Whether advice may rest on it. With other maps, a rival that outdoes it here may fail there. */
static bool is_advised(const struct turns *turns, const struct timed_case *timed)
{
    if (!timed->is_open || !timed->slices.calls || !timed->rivals ||
        !result_budgets(&timed->trial.result).count)
        return false;
    FOR_EACH (rival, turns)
        if (turns->plan->is_whole_job && rival->is_open &&
            same_text(rival->rivals, timed->rivals) && rival->work.threads == timed->work.threads &&
            outdoes(rival, timed))
            return false;
    return true;
}

/* Has the library's advised cases timed in single calls too. */
static void open_singles(struct turns *turns)
{
    for (size_t k = 0; k < turns->plan->count && !interrupted(); k++) {
        struct timed_case *timed = &turns->items[k];
        struct bench_case singles = timed->work;
        singles.phase = PHASE_SINGLES;
        if (singles.threads > 1 || timed->trial.result.cut_short || !case_is_possible(&singles) ||
            !is_advised(turns, timed))
            continue;
        timed->singles = add_case(turns, singles, timed->number);
        open_case(turns, timed->singles);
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

static void take_turn(struct turns *turns, struct timed_case *timed, struct slices *slices,
                      bool (*take)(struct slices *, struct trial *, struct error *))
{
    struct error error;
    bool was_paused = !timed->trial.session.prepared;
    begin_turn(timed);
    bool taken = trial_resume(&timed->trial, &error) && take(slices, &timed->trial, &error);
    if (was_paused)
        trial_pause(&timed->trial);
    end_turn(turns, timed, taken, &error);
}

/* The member that goes through its rows fastest fills the caches, and then each takes a slice. */
static void time_group(struct turns *turns, size_t group, const size_t *order, size_t round)
{
    struct timed_case *fastest = NULL;
    FOR_EACH (timed, turns)
        if (is_due(timed, group, round) &&
            (!fastest || timed->slices.pass_seconds < fastest->slices.pass_seconds))
            fastest = timed;
    if (fastest)
        take_turn(turns, fastest, &fastest->slices, slices_take_first);
    for (size_t k = 0; k < turns->count && !interrupted(); k++) {
        struct timed_case *timed = &turns->items[order[k]];
        if (timed != fastest && is_due(timed, group, round))
            take_turn(turns, timed, &timed->slices, slices_take);
    }
}

static void time_warm(struct turns *turns, const size_t *order, size_t round)
{
    SCOPED_BLOCK bool *timed = allocate(turns->count, sizeof *timed); /* for each group */
    for (size_t k = 0; k < turns->count && !interrupted(); k++) {
        size_t group = turns->items[order[k]].group;
        if (!timed[group])
            time_group(turns, group, order, round);
        timed[group] = true;
    }
}

static void time_cold(struct turns *turns, const size_t *order, size_t round)
{
    for (size_t k = 0; k < turns->count && !interrupted(); k++) {
        struct timed_case *timed = &turns->items[order[k]];
        if (timed->is_open && slices_are_due(&timed->frames, round))
            take_turn(turns, timed, &timed->frames, frames_take);
    }
}

/* `done` and `share` are for the progress bar. */
static void take_rounds(struct turns *turns, void (*time)(struct turns *, const size_t *, size_t),
                        double done, double share)
{
    const size_t rounds = slices_rounds(&turns->plan->rules);
    SCOPED_BLOCK size_t *order = allocate(turns->count, sizeof *order);
    struct random random = {0};
    for (size_t round = 0; round < rounds && !interrupted(); round++) {
        show_progress(turns, done + share * (double)round / (double)rounds, "timing");
        shuffle(order, turns->count, &random);
        time(turns, order, round);
    }
}

/* A crowd's call is a whole run of ticks, which leaves no place for other work. */
static void plan_frames(struct turns *turns)
{
    const struct timing_rules *rules = &turns->plan->rules;
    FOR_EACH (timed, turns)
        if (timed->slices.ns.count)
            timed->slices.item_seconds = median_time(&timed->slices, rules) / 1e9;
    for (size_t k = 0; k < turns->count; k++) {
        struct timed_case *timed = &turns->items[k];
        bool wanted = rules->caches == CACHES_AUTO
                          ? timed->singles || k >= turns->plan->count || is_advised(turns, timed)
                          : rules->caches != CACHES_WARM;
        if (wanted && timed->is_open && timed->slices.calls && !growth_of(&timed->trial.result))
            frames_plan(&timed->frames, &timed->slices, &timed->trial, rules);
    }
}

void measure_map(const struct map_plan *plan, struct results *part)
{
    struct turns turns = {plan, part, .items = allocate(2 * plan->count, sizeof *turns.items)};
    open_cases(&turns);
    open_singles(&turns);
    take_rounds(&turns, time_warm, SCORING_SHARE, WARM_SHARE);
    plan_frames(&turns);
    take_rounds(&turns, time_cold, SCORING_SHARE + WARM_SHARE, 1 - SCORING_SHARE - WARM_SHARE);
    add_rows(&turns, part);
    /* Backwards, since later trials use the masks of earlier ones. */
    for (size_t k = turns.count; k-- > 0;) {
        begin_turn(&turns.items[k]);
        trial_close(&turns.items[k].trial);
        isolated_clear();
        free(turns.items[k].slices.ns.items);
        free(turns.items[k].frames.ns.items);
    }
    input_cache_clear(&turns.cache);
    free(turns.items);
}
