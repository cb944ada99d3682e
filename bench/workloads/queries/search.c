/* Error does not fall steadily as samples are added: a ring of 12 meets an upright wall better than
 * one of 13. So settings are tried one by one from the cheapest, and most are refuted by the first
 * few hundred queries. The maps are visited in turn, one in memory at a time, until one setting has
 * passed on all of them. */

#include <stdlib.h>

#include "support/interrupt.h"
#include "support/progress.h"
#include "support/statistics.h"
#include "workloads/queries/classic_bodies.h"
#include "workloads/queries/sample.h"

#define FIRST_SAMPLE 256          /* queries */
#define MOST_SAMPLES_A_PIXEL 4096 /* samples / step */
#define LONGEST_STEP 1024         /* pixels, where there is no reach */
#define LEAST_STEPS_TO_SEE_TUNNELS 8
#define OTHER_SEED 0x5ea4c4 /* is added to the case's */

struct candidate {
    int samples;
    struct length step;
    double density; /* samples / step in pixels, which the look-ups follow */
};

struct candidates ITEMS_OF(struct candidate);

static int next_sample_count(int samples)
{
    return samples < 128 ? samples + 1 : (samples + samples / 32) / 4 * 4;
}

/* With a step to choose as well, there would be too many pairs. */
static bool suits_a_march(int samples)
{
    return samples <= 32 || samples % (samples <= 128 ? 4 : 8) == 0;
}

static void add_candidate(struct candidates *list, int samples, struct length step,
                          double resolution)
{
    struct candidate candidate = {samples, step, samples / length_pixels(step, resolution)};
    if (candidate.density <= MOST_SAMPLES_A_PIXEL)
        APPEND(list, candidate);
}

/* Round numbers in the user's unit, about a tenth apart. */
static void add_steps(struct candidates *list, const struct bench_case *work, int samples,
                      double longest, double resolution)
{
    static const int digits[] = {100, 110, 125, 140, 150, 160, 180, 200, 225, 250, 275,
                                 300, 350, 400, 450, 500, 550, 600, 700, 800, 900};
    if (case_uses(work, &reach_setting))
        longest = length_pixels(work->reach, resolution);
    /* A wall that the reach ends in shows no tunnel, so the last step must be a small part. */
    if (!isnan(work->max_tunnel))
        longest /= LEAST_STEPS_TO_SEE_TUNNELS;
    for (int divisor = 1; divisor <= 100000000; divisor *= 10) {
        for (size_t k = 0; k < COUNT_OF(digits); k++) {
            struct length step = {(double)digits[k] / divisor, work->units == UNITS_WORLD};
            double pixels = length_pixels(step, resolution);
            if (pixels >= HM_MIN_STEP && pixels <= longest)
                add_candidate(list, samples, step, resolution);
        }
    }
}

static int compare_candidates(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    return a->density != b->density ? ORDER(a->density, b->density) : a->samples - b->samples;
}

/* `given` has a case for each listed setting. */
static struct candidates list_candidates(const struct cases *given, unsigned open, double longest,
                                         double resolution)
{
    struct candidates list = {0};
    struct texts listed = {0};
    FOR_EACH (work, given) {
        bool any_samples = open & TAKES_SAMPLES, any_step = open & TAKES_STEP;
        if (!texts_add_new(&listed,
                           any_samples == any_step
                               ? ""
                               : case_text(work, any_step ? &samples_setting : &step_setting)))
            continue;
        int last = any_samples                         ? HM_MAX_SAMPLES
                   : case_uses(work, &samples_setting) ? work->samples
                                                       : 1;
        for (int samples = any_samples ? 1 : last; samples <= last;
             samples = next_sample_count(samples)) {
            if (!any_step)
                add_candidate(&list, samples, work->step, resolution);
            else if (!any_samples || suits_a_march(samples))
                add_steps(&list, work, samples, longest, resolution);
        }
    }
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, compare_candidates);
    return list;
}

static struct bench_case with_candidate(struct bench_case work, const struct candidate *candidate)
{
    work.samples = candidate->samples;
    work.step = candidate->step;
    case_settle(&work, &(struct error){""});
    return work;
}

/* One map, made ready for trying settings on. */
struct search_map {
    struct input_cache cache;
    const struct map *map;
    struct session host;          /* lends its mask and index */
    struct bench_case other, own; /* the queries to choose on, and those to confirm on */
};

/* Close its host and clear its cache even if this fails. */
static bool search_map_open(struct search_map *site, struct bench_case work)
{
    struct error reported_later;
    work = case_on_backend(work, BACKEND_OF(HM_BACKEND_AUTO));
    work.index = true;
    struct bench_case reseeded = work;
    reseeded.seed += work.input ? 0 : OTHER_SEED;
    *site = (struct search_map){0};
    return case_open_session(&work, &site->cache, NULL, &site->host, &reported_later) &&
           input_cache_map(&site->cache, &work, &site->map, &reported_later) &&
           extend_case(&work, &site->cache, 0, &site->own, &reported_later) &&
           extend_case(&reseeded, &site->cache, 0, &site->other, &reported_later);
}

/* A step as long as a whole motion tests only its ends, and a longer one would mislead. There is
 * a round number within a fifth above any length. */
static double longest_step(struct search_map *site)
{
    if (!case_kind(&site->own)->joins_poses)
        return LONGEST_STEP;
    const struct row_set *set = input_cache_rows(&site->cache, &site->own, &(struct error){""});
    double travel = HM_MIN_STEP;
    for (size_t i = 0; set && i < set->batch_size; i++) {
        float row[KIND_MAX_INPUTS];
        batch_row(&set->rows, i, row);
        travel = fmax(travel, motion_travel(&site->host.job, row));
    }
    return fmin(1.2 * travel, LONGEST_STEP);
}

static double rate_itself(double events, double trials)
{
    return events / trials;
}

/* Whether each budget is met, by one estimate for the rates and another for the percentiles. A
 * limit on a 99th percentile is a limit of 1% on the rate of what exceeds it. */
static bool meets(const struct result *row, const struct excess *excess,
                  double (*rate)(double, double), double (*percentile)(double, double))
{
    const struct score *score = &row->score;
    return !(100 * rate(score->figures[MISSED], score->figures[TRUE_HITS]) > row->work.max_miss) &&
           !(100 * rate(score->figures[TUNNELLED], score->answers) > row->work.max_tunnel) &&
           (isnan(row->work.max_depth.value) ||
            percentile(excess->depths, score->figures[TRUE_HITS]) <= 0.01) &&
           (isnan(row->work.max_error.value) || percentile(excess->errors, score->answers) <= 0.01);
}

/* Scores ever more of the rows, and stops once the setting is plainly over the budget. */
static bool survives(struct search_map *site, struct session *session,
                     const struct bench_case *rows, struct result *row, struct excess *excess)
{
    struct error ignored;
    const struct row_set *set = input_cache_rows(&site->cache, rows, &ignored);
    for (size_t count = FIRST_SAMPLE; set; count *= 4) {
        count = count < set->batch_size ? count : set->batch_size;
        if (!score_sample(session, (struct sample){rows, count, count, .seconds = 0}, &site->cache,
                          &row->score, excess, &ignored) ||
            !meets(row, excess, rate_lower_bound, rate_lower_bound))
            break;
        if (count == set->batch_size)
            return true;
    }
    return false;
}

static bool passes(struct search_map *site, const struct candidate *candidate)
{
    struct result row = {.work = with_candidate(site->own, candidate),
                         .extended = no_score(),
                         .metres_per_pixel = site->map->frame.resolution};
    SCOPED(session_close) struct session session = {0};
    struct excess excess;
    bool passed = case_make_session(&row.work, site->map, &session, &(struct error){""});
    session.job.shared = site->host.state;
    passed = passed && session_prepare(&session, &(struct error){""});
    /* Each budget is held to its confidence bound on one set of queries, and to its figure on the
     * other. A user's own rows are all that there is, so nothing fresh can confirm them. */
    if (passed && !row.work.input)
        passed = survives(site, &session, &site->other, &row, &excess) &&
                 meets(&row, &excess, rate_itself, rate_upper_bound);
    return passed && survives(site, &session, &site->own, &row, &excess) &&
           result_is_within_budget(&row);
}

/* `sampled` has the sampled cases of one question. Adds each to `cases` with the first setting
 * that meets its budget, if any does. */
static void search(const struct cases *sampled, unsigned open, struct cases *cases)
{
    struct case_groups maps = cases_group(sampled, PART_MAP);
    struct candidates list = {0};
    size_t next = 0;
    for (size_t m = 0, passed = 0; passed < maps.count && !interrupted();
         m = (m + 1) % maps.count) {
        const struct bench_case *work = &sampled->items[maps.items[m].items[0]];
        struct search_map site;
        progress_show(0, textf("searching for %s on %s", work->kind_name, work->map));
        bool opened = search_map_open(&site, *work);
        if (opened && !list.count)
            list = list_candidates(sampled, open, longest_step(&site), site.map->frame.resolution);
        for (; opened && next < list.count && !interrupted() && !passes(&site, &list.items[next]);
             next++)
            passed = 0;
        passed = opened && next == list.count ? maps.count : passed + 1;
        session_close(&site.host);
        input_cache_clear(&site.cache);
    }
    for (size_t k = 0; next < list.count && !interrupted() && k < sampled->count; k++) {
        struct bench_case work = with_candidate(sampled->items[k], &list.items[next]);
        cases_add(cases, &work);
    }
    progress_clear();
}

/* For each question that has a budget and a sampled case, adds the setting with the fewest samples
 * that meets it on every map. That is chosen on queries of another seed, and confirmed on the
 * cases' own. */
void query_search(struct cases *cases, const struct grid *given)
{
    unsigned kept = (grid_has(given, samples_setting.field.name) ? TAKES_SAMPLES : 0) |
                    (grid_has(given, step_setting.field.name) ? TAKES_STEP : 0);
    struct case_groups questions = cases_group(cases, PART_KIND | PART_ROWS | PART_QUESTION);
    FOR_EACH (group, &questions) {
        struct cases sampled = {0};
        unsigned open = 0;
        FOR_EACH (place, group) {
            const struct bench_case *work = &cases->items[*place];
            if (!case_is_sampled(work) || !case_has_budget(work))
                continue;
            APPEND(&sampled, *work);
            open = ~kept & case_kind(work)->other.takes & (TAKES_SAMPLES | TAKES_STEP);
        }
        if (open)
            search(&sampled, open, cases);
    }
}
