#include "run/measure/truth.h"

#include "engines/plain.h"
#include "run/measure/score.h"
#include "run/measure/trial.h"
#include "support/clock.h"

/* So many samples that what such a ring or outline still misses lies wholly inside it. */
#define DENSE_RING 1024
#define DENSE_STEP (1.0 / 16) /* pixels */
#define MOST_LOOKUPS ((uint64_t)1 << 28)
#define LOOKUP_ROWS_AT_ONCE 32
#define LIST_ROWS_CHECKED 16384

static struct bench_case on_backend(struct bench_case work, int backend, hm_method method)
{
    work.method = (int)method;
    work.backend = backend;
    work.plugin = NULL;
    work.recorded = work.index = false;
    work.threads = 1;
    return work;
}

static bool copy_answers(struct batch *to, const struct batch *from, struct error *error)
{
    batch_free(to);
    *to = (struct batch){from->kind, from->width, .answer_count = from->answer_count};
    if (!batch_resize(to, from->count, error) || !batch_reserve_list(to, from->answer_count, error))
        return false;
    batch_copy_answers(to, from);
    return from->kind->result != RESULT_LIST || batch_sort_list(to, error);
}

static bool ask_library(struct truth *truth, const struct bench_case *work,
                        struct input_cache *cache, struct error *error)
{
    struct bench_case exact = on_backend(*work, default_case.backend, HM_METHOD_EXACT);
    struct trial trial;
    struct batch view;
    bool asked = trial_open(&trial, &exact, cache, error) && trial_answer(&trial, &view, error) &&
                 copy_answers(&truth->answers, &view, error);
    if (asked && trial.session.job.map.pixels)
        truth->terrain = terrain_of(trial.session.job.map, trial.session.job.outside);
    trial_close(&trial);
    return asked;
}

static bool check_rows(struct truth *truth, struct trial *classic, double seconds,
                       struct error *error)
{
    struct batch *rows = &classic->workload->rows, *answers = &truth->answers;
    const struct scoring scoring = {&classic->session.job, .terrain = &truth->terrain};
    const size_t width = batch_width(rows);
    for (double start = clock_seconds(); truth->checked < answers->count;) {
        /* Growing slowly keeps the last piece from running far past the time. */
        struct call call = {.first = truth->checked, .count = 1 + truth->checked / 4};
        call.count = (size_t)fmin((double)call.count, (double)(answers->count - call.first));
        if (!session_answer(&classic->session, rows, &call, error))
            return false;
        truth->checked += call.count;
        for (size_t place = call.first * width; place < truth->checked * width; place++)
            if (!answer_is_right(&scoring, rows, answers, rows, place))
                for (size_t c = 0; c < rows->kind->answer_count; c++)
                    batch_set_answer(answers, c, place, batch_answer(rows, c, place));
        if (clock_seconds() - start > seconds)
            break;
    }
    return true;
}

/* A list is answered whole or not at all, so the check is on the pairs among its first rows. */
static bool check_list(struct truth *truth, struct trial *classic, struct error *error)
{
    struct batch view, library = truth->answers;
    struct score score = no_score();
    truth->checked = (size_t)fmin(LIST_ROWS_CHECKED, (double)library.count);
    trial_set_batch_size(classic, truth->checked);
    if (!trial_answer(classic, &view, error) || !batch_sort_list(&view, error))
        return false;
    score_list(&view, &library, &score);
    if (score.missed + score.false_hits == 0)
        return true;
    trial_set_batch_size(classic, truth->checked = library.count);
    return trial_answer(classic, &view, error) && copy_answers(&truth->answers, &view, error);
}

static bool ask_classic(struct truth *truth, const struct bench_case *work,
                        struct input_cache *cache, double seconds, struct error *error)
{
    struct bench_case exact = on_backend(*work, BACKEND_CLASSIC, HM_METHOD_EXACT);
    struct trial trial;
    bool asked =
        trial_open(&trial, &exact, cache, error) &&
        (case_kind(work)->result == RESULT_LIST ? check_list(truth, &trial, error)
                                                : check_rows(truth, &trial, seconds, error));
    trial_close(&trial);
    return asked;
}

struct truth *truth_find(const struct bench_case *work, struct input_cache *cache, double seconds,
                         struct error *error)
{
    const char *question = case_key(work, PART_KIND | PART_MAP | PART_ROWS | PART_QUESTION);
    for (struct truth *truth = cache->truths; truth; truth = truth->next)
        if (truth->question == question)
            return truth;
    struct truth *truth = allocate(1, sizeof *truth);
    truth->next = cache->truths;
    cache->truths = truth;
    if (!ask_library(truth, work, cache, error) || !ask_classic(truth, work, cache, seconds, error))
        return NULL;
    truth->question = question;
    return truth;
}

/* Gives the figure that is kept under `key`, or has `measure` find it on a trial of `work`. */
static bool
find_figure(struct truth *truth, const struct bench_case *work, struct input_cache *cache,
            bool (*measure)(const struct truth *, struct trial *, double *, struct error *),
            double *value, struct error *error)
{
    const char *key = case_key(work, PART_METHOD | PART_ENGINE);
    for (size_t k = 0; k < truth->figures.count; k++) {
        if (truth->figures.items[k].key == key) {
            *value = truth->figures.items[k].value;
            return true;
        }
    }
    struct trial trial;
    bool found = trial_open(&trial, work, cache, error) && measure(truth, &trial, value, error);
    trial_close(&trial);
    if (found)
        APPEND(&truth->figures, ((struct setting_figure){key, *value}));
    return found;
}

static bool count_lookups(const struct truth *truth, struct trial *plain, double *mean,
                          struct error *error)
{
    uint64_t lookups = 0;
    size_t done = 0;
    (void)error;
    while (done < truth->answers.count && lookups < MOST_LOOKUPS) {
        size_t count = (size_t)fmin(LOOKUP_ROWS_AT_ONCE, (double)(truth->answers.count - done));
        hm_batch slice;
        batch_slice(&plain->workload->rows, done, count, &slice);
        plain_count_lookups(plain->session.state, &slice, &lookups);
        done += count;
    }
    *mean = (double)lookups / (double)done;
    return true;
}

bool truth_lookups(struct truth *truth, const struct bench_case *work, struct input_cache *cache,
                   double *lookups, struct error *error)
{
    struct bench_case plain = on_backend(*work, BACKEND_PLAIN, (hm_method)work->method);
    return find_figure(truth, &plain, cache, count_lookups, lookups, error);
}

static bool count_misses(const struct truth *truth, struct trial *trial, double *misses,
                         struct error *error)
{
    struct batch got;
    if (!trial_answer(trial, &got, error))
        return false;
    *misses = 0;
    for (size_t row = 0; row < got.count; row++)
        *misses += batch_answer(&truth->answers, 0, row) > batch_answer(&got, 0, row);
    return true;
}

bool truth_beyond_sampling(struct truth *truth, const struct bench_case *work,
                           struct input_cache *cache, double *misses, struct error *error)
{
    struct bench_case dense = on_backend(*work, default_case.backend, (hm_method)work->method);
    dense.samples = DENSE_RING;
    dense.step = (struct length){DENSE_STEP, false};
    return find_figure(truth, &dense, cache, count_misses, misses, error);
}
