#include "run/measure/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/clock.h"
#include "support/statistics.h"

/* So many that what such a ring still misses lies wholly inside it. */
#define DENSE_RING 1024

static void note_worst(const struct batch *got, const struct batch *exact, size_t place,
                       struct score *score)
{
    size_t row = place / batch_width(got);
    score->worst = (struct worst){.found = true,
                                  .row = (double)row,
                                  .part = (double)(place % batch_width(got)),
                                  .answer = batch_answer(got, 0, place),
                                  .exact = batch_answer(exact, 0, place)};
    batch_row(got, row, score->worst.inputs);
}

/* Misses come ahead of false hits, and larger circles ahead of smaller ones. */
static double severity(const struct batch *rows, size_t row, bool missed)
{
    double radius = 0;
    for (size_t c = 0; c < rows->kind->input_count; c++)
        radius = rows->kind->inputs[c].role == COLUMN_RADIUS ? rows->input[c][row] : radius;
    return missed ? 2 + radius : 1;
}

void score_hits(const struct batch *got, const struct batch *exact, struct score *score)
{
    double severest = 0;
    score->missed = score->false_hits = score->true_hits = 0;
    for (size_t row = 0; row < got->count; row++) {
        bool said = batch_answer(got, 0, row) != 0, real = batch_answer(exact, 0, row) != 0;
        score->true_hits += real;
        score->missed += real && !said;
        score->false_hits += said && !real;
        if (said != real && severity(got, row, real) > severest) {
            severest = severity(got, row, real);
            note_worst(got, exact, row, score);
        }
    }
}

void score_list(const struct batch *got, const struct batch *exact, struct score *score)
{
    size_t shared = 0;
    for (size_t g = 0, e = 0; g < got->answer_count && e < exact->answer_count;) {
        double order = batch_answer(got, 0, g) - batch_answer(exact, 0, e);
        if (order == 0)
            order = batch_answer(got, 1, g) - batch_answer(exact, 1, e);
        shared += order == 0;
        g += order <= 0;
        e += order >= 0;
    }
    score->true_hits = (double)exact->answer_count;
    score->missed = (double)(exact->answer_count - shared);
    score->false_hits = (double)(got->answer_count - shared);
}

bool score_lengths(const struct batch *got, const struct batch *exact, double tunnel,
                   struct score *score, struct error *error)
{
    size_t count = batch_answers(got);
    double *errors = malloc(count * sizeof *errors), sum = 0, most = 0, tunnelled = 0;
    if (!errors)
        return fail_memory(error);
    for (size_t place = 0; place < count; place++) {
        double beyond = batch_answer(got, 0, place) - batch_answer(exact, 0, place);
        /* A NaN from a plug-in is as wrong as an answer can be, and must not pass for no error. */
        sum += errors[place] = isfinite(beyond) ? fabs(beyond) : HM_MAX_COORDINATE;
        tunnelled += beyond > tunnel;
        if (errors[place] > most) {
            most = errors[place];
            note_worst(got, exact, place, score);
        }
    }
    sort_figures(errors, count);
    score->error_mean = sum / (double)count;
    score->error_p99 = percentile_of_sorted(errors, count, 0.99);
    score->error_max = most;
    score->tunnelled = isnan(tunnel) ? (double)NAN : tunnelled;
    free(errors);
    return true;
}

static bool copy_answers(struct batch *to, const struct batch *from, struct error *error)
{
    *to = (struct batch){from->kind, from->width, .answer_count = from->answer_count};
    if (!batch_resize(to, from->count, error) || !batch_reserve_list(to, from->answer_count, error))
        return false;
    batch_copy_answers(to, from);
    return from->kind->result != RESULT_LIST || batch_sort_list(to, error);
}

/* Copies to `answers` what the library gives for the case's rows by `method`. */
static bool ask_library(struct bench_case work, int method, struct input_cache *cache,
                        struct batch *answers, struct error *error)
{
    work.method = method;
    work.samples = DENSE_RING;
    work.backend = default_case.backend;
    work.plugin = NULL;
    work.index = false;
    struct trial trial;
    struct batch view;
    bool asked = trial_open(&trial, &work, cache, error) && trial_answer(&trial, &view, error) &&
                 copy_answers(answers, &view, error);
    trial_close(&trial);
    return asked;
}

static bool count_beyond_sampling(struct truth *truth, const struct bench_case *work,
                                  struct input_cache *cache, struct error *error)
{
    struct batch dense = {0};
    struct score score;
    bool asked = ask_library(*work, HM_METHOD_RING, cache, &dense, error);
    if (asked) {
        score_hits(&dense, &truth->answers, &score);
        truth->beyond_sampling = score.missed;
    }
    batch_free(&dense);
    return asked;
}

const struct batch *exact_answers(const struct bench_case *work, struct input_cache *cache,
                                  struct error *error)
{
    struct truth *truth = &cache->truth;
    const char *question = case_key(work, PART_KIND | PART_MAP | PART_ROWS | PART_QUESTION);
    if (truth->question != question) {
        batch_free(&truth->answers);
        *truth = (struct truth){.beyond_sampling = NAN};
        if (!ask_library(*work, HM_METHOD_EXACT, cache, &truth->answers, error))
            return NULL;
        truth->question = question;
    }
    return &truth->answers;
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

/* A march along one line stops within a step of the first wall, unless it has stepped over it. */
static double tunnel_distance(const struct trial *trial)
{
    const struct bench_case *work = &trial->result.work;
    bool one_line = case_uses(work, SETTING_STEP) && !case_uses(work, SETTING_SAMPLES);
    return one_line ? trial->session.job.step + 0.01 : (double)NAN;
}

static bool score_answers(struct trial *trial, struct error *error)
{
    struct result *result = &trial->result;
    struct input_cache *cache = trial->cache;
    struct truth *truth = &cache->truth;
    const struct bench_case *work = &result->work;
    const struct kind *kind = case_kind(work);
    struct score *score = &result->score;
    struct batch got;
    bool has_truth = work->phase == PHASE_RUN && kind->result != RESULT_STATE;
    if ((has_truth && !exact_answers(work, cache, error)) || !trial_answer(trial, &got, error))
        return false;
    result->checksum = batch_checksum(&got, 0);
    if (work->phase != PHASE_RUN)
        return true;
    if (kind->result == RESULT_STATE)
        return score_crowd(trial, score, error);
    if (kind->result == RESULT_LIST) {
        if (!batch_sort_list(&got, error))
            return false;
        score_list(&got, &truth->answers, score);
        return true;
    }
    if (kind->answers[0].role != COLUMN_HIT && work->method != HM_METHOD_BOUNDS)
        return score_lengths(&got, &truth->answers, tunnel_distance(trial), score, error);
    score_hits(&got, &truth->answers, score);
    if (work->method != HM_METHOD_RING)
        return true;
    bool counted =
        !isnan(truth->beyond_sampling) || count_beyond_sampling(truth, work, cache, error);
    score->beyond_sampling = truth->beyond_sampling;
    return counted;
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

bool trial_examine(struct trial *trial, const struct bench_case *work, struct input_cache *cache,
                   struct error *error)
{
    if (!trial_open(trial, work, cache, error) || !score_answers(trial, error))
        return false;
    trial->result.bytes = (double)session_memory(&trial->session);
    return !case_is_indexed(work) || time_index(&trial->session, &trial->result, error);
}
