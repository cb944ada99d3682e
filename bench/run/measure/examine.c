#include "run/measure/examine.h"

#include <stdlib.h>

#include "results/budget.h"
#include "run/measure/truth.h"
#include "support/clock.h"
#include "support/statistics.h"
#include "support/words.h"

/* How many queries advice rests on. With 400 failures expected at the budget, a rate's upper bound
 * is a tenth above the rate, and with 100 a fifth. A budget that is only assumed is worth less
 * work. */
static const struct effort {
    double least_queries, most_answers, failures;
} given_budget = {8192, 1 << 20, 400}, assumed_budget = {2048, 1 << 16, 100};

/* The longest that trial_examine() spends on those. */
#define SECONDS_FOR_A_BUDGET 5.0

static struct scoring scoring_of(const struct bench_case *work, const struct session *session,
                                 const struct truth *truth, struct input_cache *cache)
{
    const struct map *map = NULL;
    input_cache_map(cache, work, &map, &(struct error){""}); /* it has been loaded */
    double resolution = map ? map->frame.resolution : 0;
    return (struct scoring){&session->job, &truth->terrain,
                            length_pixels(work->max_error, resolution),
                            length_pixels(work->max_depth, resolution)};
}

static void note_unchecked(const struct truth *truth, struct score *score)
{
    if ((double)truth->checked < score->queries)
        score->checked = (double)truth->checked;
}

/* The figures that belong to the setting, whatever the engine. */
static bool score_setting(const struct bench_case *work, struct input_cache *cache, double seconds,
                          struct score *score, struct error *error)
{
    struct truth *truth = truth_find(work, cache, seconds, error);
    if (!truth)
        return false;
    bool samples_a_rim = work->method == HM_METHOD_RING || work->method == HM_METHOD_OUTLINE;
    /* An outline may be too long to sample so densely, and then it goes without the figure. */
    if (samples_a_rim && score->queries == (double)truth->answers.count)
        truth_beyond_sampling(truth, work, cache, &score->beyond_sampling, &(struct error){""});
    return !kind_has_plain(case_kind(work), (hm_method)work->method) ||
           truth_lookups(truth, work, cache, &score->lookups, error);
}

bool score_sample(struct session *session, struct sample sample, struct input_cache *cache,
                  struct score *score, struct excess *excess, struct error *error)
{
    const struct truth *truth = truth_find(sample.work, cache, sample.seconds, error);
    struct workload *workload = truth ? input_cache_workload(cache, sample.work, error) : NULL;
    if (!workload)
        return false;
    struct batch got = workload->rows;
    got.count = sample.count;
    batch_poison(&got, got.count);
    double start = clock_seconds();
    for (size_t done = 0; done < got.count;) {
        struct call call = {.first = done,
                            .count = got.count - done < sample.batch_size ? got.count - done
                                                                          : sample.batch_size};
        if (!session_answer(session, &got, &call, error))
            return false;
        done += call.count;
        if (sample.seconds > 0 && clock_seconds() - start > sample.seconds)
            got.count = done;
    }
    struct scoring scoring = scoring_of(sample.work, session, truth, cache);
    *score = no_score();
    if (!score_rows(&scoring, &got, &truth->answers, score, excess, error))
        return false;
    note_unchecked(truth, score);
    return true;
}

struct footprints {
    uint8_t *cells;
    size_t width, height;
};

static bool leave_footprints(void *context, uint64_t tick, const struct batch *crowd)
{
    const struct footprints *prints = context;
    const int32_t *x = crowd->answer[0], *y = crowd->answer[1];
    (void)tick;
    for (size_t agent = 0; agent < crowd->count; agent++) /* a plug-in's agents may be anywhere */
        if ((size_t)x[agent] < prints->width && (size_t)y[agent] < prints->height)
            prints->cells[(size_t)y[agent] * prints->width + (size_t)x[agent]] = 1;
    return true;
}

static bool score_crowd(struct trial *trial, struct score *score, struct error *error)
{
    const struct workload *workload = trial->workload;
    size_t cells = workload->cells_wide * workload->cells_high, visited = 0;
    struct footprints prints = {calloc(cells, 1), workload->cells_wide, workload->cells_high};
    if (!prints.cells)
        return fail_memory(error);
    bool walked = trial_walk(trial, CROWD_ROUND, leave_footprints, &prints, error);
    for (size_t k = 0; k < cells; k++)
        visited += prints.cells[k];
    score->visited = (double)visited / (double)workload->free_cells;
    free(prints.cells);
    return walked;
}

static bool score_first_batch(struct trial *trial, double seconds, struct error *error)
{
    struct result *result = &trial->result;
    const struct bench_case *work = &result->work;
    enum kind_result shape = case_kind(work)->result;
    const struct truth *truth = NULL;
    struct batch got;
    if (work->phase == PHASE_RUN && shape != RESULT_STATE &&
        !(truth = truth_find(work, trial->cache, seconds, error)))
        return false;
    if (!trial_answer(trial, &got, error))
        return false;
    result->checksum = batch_checksum(&got, 0);
    if (!truth)
        return work->phase != PHASE_RUN || score_crowd(trial, &result->score, error);
    struct scoring scoring = scoring_of(work, &trial->session, truth, trial->cache);
    struct excess excess = {0};
    if (shape == RESULT_LIST
            ? !batch_sort_list(&got, error)
            : !score_rows(&scoring, &got, &truth->answers, &result->score, &excess, error))
        return false;
    if (shape == RESULT_LIST)
        score_list(&got, &truth->answers, &result->score);
    if (excess.unanswered > 0)
        warning("%s leaves some queries of %s without an answer, and those count as wrong",
                work->recorded ? "the file" : result->backend, work->kind_name);
    note_unchecked(truth, &result->score);
    return score_setting(work, trial->cache, seconds, &result->score, error);
}

/* The median of three builds, or one if it is slow enough to be steady. */
static bool time_index(struct session *session, struct result *result, struct error *error)
{
    double seconds[3];
    size_t count = 0;
    do {
        double start = clock_seconds();
        if (!session_rebuild(session, error))
            return false;
        seconds[count++] = clock_seconds() - start;
    } while (count < COUNT_OF(seconds) && seconds[0] < 0.02);
    result->index_seconds = median_of(seconds, count);
    result->index_bytes = (double)session_index_memory(session);
    return true;
}

static bool examine(struct trial *trial, double seconds, struct error *error)
{
    if (!score_first_batch(trial, seconds, error))
        return false;
    trial->result.bytes = (double)session_memory(&trial->session);
    return !case_is_indexed(&trial->result.work) ||
           time_index(&trial->session, &trial->result, error);
}

/* ---- For advice ---- */

/* The quicker of two calls, unless the first is within `seconds`: a stall must not cut a row. */
static bool time_a_call(struct trial *trial, double seconds, double *taken, struct error *error)
{
    *taken = INFINITY;
    for (int tries = 0; tries < 2 && *taken > seconds; tries++) {
        double start = clock_seconds();
        if (!trial_run(trial, 1, error))
            return false;
        *taken = fmin(*taken, clock_seconds() - start);
    }
    return true;
}

/* Times ever larger batches, to foresee how many rows the engine answers in `seconds`. */
static bool find_affordable_rows(struct trial *trial, double seconds, double *rows,
                                 struct error *error)
{
    const double growth = 8, whole = (double)trial->workload->batch_size;
    /* A crowd is also walked for a whole round, which may take four times as long as a batch. */
    if (trial->crowd.count)
        seconds /= fmax(1, (double)trial->cycle / 4);
    for (double size = 1;; size *= growth) {
        double taken;
        trial_set_batch_size(trial, (size_t)size);
        if (!time_a_call(trial, seconds / growth, &taken, error))
            return false;
        *rows = fmax(1, floor(size * seconds / taken));
        if (*rows < growth * size || whole <= growth * size)
            return true;
    }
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

bool extend_case(const struct bench_case *work, struct input_cache *cache, double seconds,
                 struct bench_case *extended, struct error *error)
{
    const struct workload *workload = input_cache_workload(cache, work, error);
    *extended = *work;
    if (!workload || work->input || case_kind(work)->result != RESULT_PER_ROW)
        return workload;
    const struct effort *effort = case_has_budget(work) ? &given_budget : &assumed_budget;
    double width = (double)batch_width(&workload->rows), most = floor(effort->most_answers / width);
    if (work->queries < fmin(effort->least_queries, most))
        *extended = with_queries(*work, fmin(effort->least_queries, most));
    double rate = case_rarest_failure(work), trials_a_row = width, queries = extended->queries;
    if (isnan(rate))
        return true;
    if (case_uses(work, SETTING_MAX_MISS)) {
        const struct truth *truth = truth_find(extended, cache, seconds, error);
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

/* Bodies of the case's own sizes, which the user's rows give if they are not generated. */
static struct bench_case moving_case(const struct trial *trial)
{
    struct bench_case work = with_queries(trial->result.work, default_case.queries);
    const struct batch *rows = &trial->workload->rows;
    for (size_t c = 0; work.input && c < rows->kind->input_count; c++) {
        if (rows->kind->inputs[c].role != COLUMN_RADIUS)
            continue;
        work.radius[0] = (struct length){HM_MAX_COORDINATE, false};
        work.radius[1] = (struct length){0, false};
        for (size_t row = 0; row < rows->count; row++) {
            work.radius[0].value = fmin(work.radius[0].value, rows->input[c][row]);
            work.radius[1].value = fmax(work.radius[1].value, rows->input[c][row]);
        }
    }
    work.input = NULL;
    work.placement = PLACEMENT_MOVING;
    return work;
}

static bool score_other_rows(struct trial *trial, const struct bench_case *work, double seconds,
                             struct score *score, struct error *error)
{
    struct sample sample = {work, (size_t)work->queries, trial->batch_size, seconds};
    return score_sample(&trial->session, sample, trial->cache, score, &(struct excess){0}, error);
}

static bool score_for_advice(struct trial *trial, double seconds, struct error *error)
{
    struct result *result = &trial->result;
    const struct bench_case *work = &result->work;
    struct bench_case extended;
    if (!extend_case(work, trial->cache, seconds, &extended, error))
        return false;
    if (extended.queries > work->queries && !result->cut_short &&
        !(score_other_rows(trial, &extended, seconds, &result->extended, error) &&
          score_setting(&extended, trial->cache, seconds, &result->extended, error)))
        return false;
    if (!case_kind(work)->depth || work->placement == PLACEMENT_MOVING || work->recorded ||
        (work->method == HM_METHOD_EXACT && !work->plugin))
        return true;
    struct bench_case moving = moving_case(trial);
    bool has_room = input_cache_workload(trial->cache, &moving, &(struct error){""});
    return !has_room || score_other_rows(trial, &moving, seconds, &result->moving, error);
}

bool trial_examine(struct trial *trial, const struct bench_case *work, struct input_cache *cache,
                   struct error *error)
{
    return trial_open(trial, work, cache, error) && examine(trial, BRIEF_CHECK_SECONDS, error) &&
           (!case_has_budget(work) || score_for_advice(trial, SECONDS_FOR_A_BUDGET, error));
}

bool trial_examine_for_advice(struct trial *trial, const struct bench_case *work,
                              struct input_cache *cache, double seconds, struct error *error)
{
    double affordable = INFINITY;
    if (!trial_open(trial, work, cache, error))
        return false;
    if (work->phase != PHASE_RUN || work->recorded)
        return examine(trial, seconds, error);
    if (!find_affordable_rows(trial, seconds, &affordable, error))
        return false;
    struct result *result = &trial->result;
    result->cut_short = affordable < result->rows;
    result->rows = fmin(result->rows, affordable);
    trial_set_batch_size(trial, (size_t)result->rows);
    return examine(trial, seconds, error) && score_for_advice(trial, seconds, error);
}
