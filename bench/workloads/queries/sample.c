#include "workloads/queries/sample.h"

#include <stdlib.h>

#include "engines/plain.h"
#include "model/picture.h"
#include "support/clock.h"

/* So many samples that what such a ring or outline still misses lies wholly inside it. */
#define DENSE_RING 1024
#define DENSE_STEP (1.0 / 16) /* pixels */
#define MOST_LOOKUPS ((uint64_t)1 << 28)
#define LOOKUP_ROWS_AT_ONCE 32

/* How many queries advice rests on. With 400 failures expected at the budget, a rate's upper bound
 * is a tenth above the rate, and with 100 a fifth. A budget that is only assumed is worth less
 * work. */
static const struct effort {
    double least_queries, most_answers, failures;
} given_budget = {8192, 1 << 20, 400}, assumed_budget = {2048, 1 << 16, 100};

static bool check_rows(struct truth *truth, struct trial *classic, double seconds,
                       struct error *error)
{
    struct batch *rows = classic->batch, *answers = &truth->answers, got = *answers;
    memcpy(got.input, rows->input, sizeof got.input);
    const struct scoring scoring = {&classic->session.job, &truth->terrain, &got, .exact = rows};
    const size_t width = batch_width(rows);
    for (double start = clock_seconds(); truth->checked < answers->count;) {
        /* Growing slowly keeps the last piece from running far past the time. */
        struct call call = {.first = truth->checked, .count = 1 + truth->checked / 4};
        call.count = (size_t)fmin((double)call.count, (double)(answers->count - call.first));
        if (!session_answer(&classic->session, rows, &call, error))
            return false;
        truth->checked += call.count;
        for (size_t place = call.first * width; place < truth->checked * width; place++)
            if (!answer_is_right(&scoring, place))
                for (size_t c = 0; c < rows->kind->answer_count; c++)
                    batch_set_answer(answers, c, place, batch_answer(rows, c, place));
        if (clock_seconds() - start > seconds)
            break;
    }
    return true;
}

const struct truth *exact_answers(const struct bench_case *work, struct input_cache *cache,
                                  double seconds, struct error *error)
{
    return truth_find(work, cache, check_rows, seconds, error);
}

struct ring_centres {
    const hm_job *job;
    const struct row_set *set;
};

static bool measure_clearances(void *item, const void *context, struct input_cache *cache,
                               struct error *error)
{
    const hm_job *job = ((const struct ring_centres *)context)->job;
    const struct row_set *set = ((const struct ring_centres *)context)->set;
    const float *x = set->rows.input[0], *y = set->rows.input[1], *r = set->rows.input[2];
    float *clearances = *(float **)item = malloc(set->batch_size * sizeof *clearances);
    hm_plan_options options = HM_PLAN_OPTIONS;
    hm_plan *plan = NULL;
    hm_mask *mask = NULL;
    (void)cache;
    options.reach = fminf(2 * job->reach, HM_MAX_REACH);
    bool measured = clearances && hm_plan_create(&options, &plan) == HM_OK &&
                    picture_mask(job->map, job->outside, &mask) == HM_OK &&
                    hm_distance(plan, mask, NULL, set->batch_size, x, y, r, clearances) == HM_OK;
    for (size_t k = 0; measured && k < set->batch_size; k++) {
        double gap = clearances[k] > 0 ? clearances[k] + (r ? r[k] : 0) : 0;
        clearances[k] = (float)(gap - 4 * rounding_epsilon(x[k], y[k], 0, gap));
    }
    hm_mask_destroy(mask);
    hm_plan_destroy(plan);
    return measured || fail_memory(error);
}

static void release_clearances(void *item)
{
    free(*(float **)item);
}

/* For each row of the first batch, a radius below which a ring meets no wall, however it rounds.
 * NULL unless the session is of plain loops that sample rings. */
static const float *find_clearances(const struct bench_case *work, const struct session *session,
                                    struct input_cache *cache)
{
    static const struct cached_type type = {sizeof(float *), measure_clearances,
                                            release_clearances};
    if (session->engine != &plain_engine ||
        !kind_takes(session->kind, session->job.method, TAKES_SAMPLES))
        return NULL;
    struct error ignored; /* the loops then take the long way */
    struct ring_centres centres = {&session->job, input_cache_rows(cache, work, &ignored)};
    const char *key = case_key(work, PART_KIND | PART_MAP | PART_ROWS | PART_QUESTION);
    float **clearances = input_cache_get(cache, &type, key, &centres, &ignored);
    return clearances ? *clearances : NULL;
}

/* The mean number of pixels that the plain loop reads for a query. Past 2^28 reads it is the mean
 * of the rows so far. */
static bool count_lookups(void *mean, const void *work, struct input_cache *cache,
                          struct error *error)
{
    SCOPED(trial_close) struct trial plain;
    uint64_t lookups = 0;
    size_t done = 0;
    bool opened = trial_open(&plain, work, cache, error);
    const float *clearances = opened ? find_clearances(work, &plain.session, cache) : NULL;
    while (opened && done < plain.batch_size && lookups < MOST_LOOKUPS) {
        size_t count = (size_t)fmin(LOOKUP_ROWS_AT_ONCE, (double)(plain.batch_size - done));
        lookups += plain_count_lookups(plain.session.state, plain.batch, done, count, clearances);
        done += count;
    }
    *(double *)mean = opened ? (double)lookups / (double)done : 0;
    return opened;
}

/* How many true hits the case misses. */
static bool count_misses(void *misses, const void *work, struct input_cache *cache,
                         struct error *error)
{
    SCOPED(trial_close) struct trial dense = {0};
    struct batch got = {0};
    const struct truth *truth = exact_answers(work, cache, 0, error);
    bool answered =
        truth && trial_open(&dense, work, cache, error) && trial_answer(&dense, &got, error);
    for (size_t row = 0; answered && row < got.count; row++)
        *(double *)misses += batch_answer(&truth->answers, 0, row) > batch_answer(&got, 0, row);
    return answered;
}

/* These belong to a sampled setting, whatever the engine, so they are kept in the cache. */
static bool add_setting_figures(const struct bench_case *work, struct input_cache *cache,
                                struct score *score, struct error *error)
{
    static const struct cached_type misses = {sizeof(double), count_misses, NULL},
                                    lookups = {sizeof(double), count_lookups, NULL};
    struct bench_case dense = case_on_backend(*work, BACKEND_OF(HM_BACKEND_AUTO)),
                      plain = case_on_backend(*work, BACKEND_PLAIN);
    dense.samples = DENSE_RING;
    dense.step = (struct length){DENSE_STEP, false};
    bool samples_a_rim = work->method == HM_METHOD_RING || work->method == HM_METHOD_OUTLINE;
    const struct row_set *rows = input_cache_rows(cache, work, error);
    const double *figure;
    /* An outline may be too long to sample so densely, and then it goes without the figure. */
    if (rows && samples_a_rim && score->queries == (double)rows->batch_size &&
        (figure = input_cache_get(cache, &misses, case_name(&dense), &dense, &(struct error){""})))
        score->figures[BEYOND_SAMPLING] = *figure;
    if (!kind_has_plain(case_kind(work), (hm_method)work->method))
        return true;
    if ((figure = input_cache_get(cache, &lookups, case_name(&plain), &plain, error)))
        score->figures[LOOKUPS] = *figure;
    return figure;
}

bool score_sample(struct session *session, struct sample sample, struct input_cache *cache,
                  struct score *score, struct excess *excess, struct error *error)
{
    const struct truth *truth = exact_answers(sample.work, cache, sample.seconds, error);
    struct row_set *set = truth ? input_cache_rows(cache, sample.work, error) : NULL;
    if (!set)
        return false;
    struct batch got = set->rows;
    got.count = sample.count;
    batch_poison(&got, got.count);
    const float *clearances = find_clearances(sample.work, session, cache);
    double start = clock_seconds();
    for (size_t done = 0; done < got.count;) {
        size_t left = got.count - done;
        struct call call = {done, .count = left < sample.batch_size ? left : sample.batch_size};
        if (clearances)
            plain_count_lookups(session->state, &got, call.first, call.count, clearances);
        else if (!session_answer(session, &got, &call, error))
            return false;
        done += call.count;
        if (sample.seconds > 0 && clock_seconds() - start > sample.seconds)
            got.count = done;
    }
    if (sample.checksum)
        *sample.checksum = batch_checksum(&got, 0);
    if (case_is_users(sample.work))
        cap_at_reach(&got, &session->job);
    const struct map *map = NULL;
    input_cache_map(cache, sample.work, &map, error); /* it has been loaded */
    double resolution = map ? map->frame.resolution : 0;
    struct scoring scoring = {&session->job,
                              &truth->terrain,
                              &got,
                              &truth->answers,
                              length_pixels(sample.work->max_error, resolution),
                              .depth_limit = length_pixels(sample.work->max_depth, resolution)};
    if (!score_rows(&scoring, error))
        return false;
    *score = scoring.score;
    *excess = scoring.excess;
    truth_note_unchecked(truth, score);
    return true;
}

bool query_score(struct trial *trial, double seconds, struct error *error)
{
    struct result *result = &trial->result;
    const struct bench_case *work = &result->work;
    struct sample sample = {work, trial->batch_size, trial->batch_size, seconds, &result->checksum};
    struct excess excess;
    if (!score_sample(&trial->session, sample, trial->cache, &result->score, &excess, error))
        return false;
    const struct kind *kind = case_kind(work);
    const char *engine = work->recorded ? "the file" : result->backend;
    if (excess.unanswered > 0)
        warning("%s leaves some queries of %s without an answer, and those count as wrong", engine,
                work->kind_name);
    if (excess.no_direction)
        warning("%s gives no %s and %s for %s, so it is scored without them", engine,
                kind->answers[kind->answer_count - 2].name,
                kind->answers[kind->answer_count - 1].name, work->kind_name);
    return add_setting_figures(work, trial->cache, &result->score, error);
}

static struct bench_case with_queries(struct bench_case work, double queries)
{
    work.queries = (int)queries;
    work.batches = 1;
    return work;
}

static double share_of_hits(const struct batch *exact)
{
    double hits = 0;
    for (size_t row = 0; row < exact->count; row++)
        hits += batch_answer(exact, 0, row) != 0;
    return hits / (double)exact->count;
}

/* The least share of failures that the case's budget allows, among hits or beams; NaN if it is not
 * about a rate, or allows none. */
static double rarest_failure(const struct bench_case *work)
{
    bool assumed = !case_has_budget(work) && case_uses(work, &max_miss_setting);
    double percent = fmin(assumed ? DEFAULT_BUDGET : work->max_miss, work->max_tunnel);
    if (!isnan(work->max_depth.value))
        percent = fmin(percent, 1); /* which a 99th percentile leaves out */
    return percent > 0 ? percent / 100 : (double)NAN;
}

bool extend_case(const struct bench_case *work, struct input_cache *cache, double seconds,
                 struct bench_case *extended, struct error *error)
{
    const struct row_set *set = input_cache_rows(cache, work, error);
    *extended = *work;
    if (!set || work->input)
        return set;
    const struct effort *effort = case_has_budget(work) ? &given_budget : &assumed_budget;
    double width = (double)batch_width(&set->rows), most = floor(effort->most_answers / width);
    if (work->queries < fmin(effort->least_queries, most))
        *extended = with_queries(*work, fmin(effort->least_queries, most));
    double rate = rarest_failure(work), trials_a_row = width, queries = extended->queries;
    if (isnan(rate))
        return true;
    if (case_uses(work, &max_miss_setting)) {
        const struct truth *truth = exact_answers(extended, cache, seconds, error);
        if (!truth)
            return false;
        trials_a_row = share_of_hits(&truth->answers);
    }
    while (trials_a_row > 0 && queries * trials_a_row * rate < effort->failures && queries < most)
        queries = fmin(2 * queries, most);
    if (queries > extended->queries)
        *extended = with_queries(*work, queries);
    return true;
}

/* Circles or footprints like the case's own. The user's rows give their sizes, and show whether
 * they are upright and at whole pixels. */
static struct bench_case moving_case(const struct trial *trial)
{
    struct bench_case work = with_queries(trial->result.work, default_case()->queries);
    if (work.input) {
        bool is_round = kind_has_input(trial->batch->kind, COLUMN_RADIUS);
        const float *x = trial->batch->input[0], *y = trial->batch->input[1];
        const float *third = trial->batch->input[2]; /* a radius, or an angle */
        double least = HM_MAX_COORDINATE, most = 0;
        work.upright = !is_round;
        work.whole_pixels = true;
        for (size_t row = 0; row < trial->batch->count; row++) {
            work.upright &= third[row] == 0;
            work.whole_pixels &= x[row] == floorf(x[row]) && y[row] == floorf(y[row]);
            least = fmin(least, third[row]);
            most = fmax(most, third[row]);
        }
        if (is_round) {
            work.radius[0] = (struct length){least, false};
            work.radius[1] = (struct length){most, false};
        }
    }
    work.input = NULL;
    work.placement = PLACEMENT_MOVING;
    return work;
}

static bool score_other_rows(struct trial *trial, const struct bench_case *work, double seconds,
                             struct score *score, struct error *error)
{
    struct sample sample = {work, (size_t)work->queries, trial->batch_size, .seconds = seconds};
    return score_sample(&trial->session, sample, trial->cache, score, &(struct excess){0}, error);
}

bool query_score_for_advice(struct trial *trial, double seconds, struct error *error)
{
    struct result *result = &trial->result;
    const struct bench_case *work = &result->work;
    struct bench_case extended;
    if (!extend_case(work, trial->cache, seconds, &extended, error))
        return false;
    if (extended.queries > work->queries && !result->cut_short &&
        !(score_other_rows(trial, &extended, seconds, &result->extended, error) &&
          add_setting_figures(&extended, trial->cache, &result->extended, error)))
        return false;
    if (!case_kind(work)->depth || case_kind(work)->joins_poses ||
        work->placement == PLACEMENT_MOVING || work->recorded ||
        (work->method == HM_METHOD_EXACT && !work->plugin))
        return true;
    struct bench_case moving = moving_case(trial);
    bool has_room = input_cache_rows(trial->cache, &moving, &(struct error){""});
    return !has_room || score_other_rows(trial, &moving, seconds, &result->moving, error);
}
