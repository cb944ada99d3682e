/* What is true of a sampled setting, whatever engine runs it. */
#include "engines/plain.h"
#include "workloads/queries/sample.h"

/* So many samples that what such a ring or outline still misses lies wholly inside it. */
#define DENSE_RING 1024
#define DENSE_STEP (1.0 / 16) /* pixels */
#define MOST_LOOKUPS ((uint64_t)1 << 28)
#define LOOKUP_ROWS_AT_ONCE 32

static bool count_lookups(void *mean, const void *work, struct input_cache *cache,
                          struct error *error)
{
    struct trial plain;
    uint64_t lookups = 0;
    size_t done = 0;
    bool opened = trial_open(&plain, work, cache, error);
    while (opened && done < plain.batch_size && lookups < MOST_LOOKUPS) {
        size_t count = (size_t)fmin(LOOKUP_ROWS_AT_ONCE, (double)(plain.batch_size - done));
        hm_batch slice;
        batch_slice(plain.batch, done, count, &slice);
        plain_count_lookups(plain.session.state, &slice, &lookups);
        done += count;
    }
    trial_close(&plain);
    *(double *)mean = opened ? (double)lookups / (double)done : 0;
    return opened;
}

const double *setting_lookups(const struct bench_case *work, struct input_cache *cache,
                              struct error *error)
{
    static const struct cached_type type = {sizeof(double), count_lookups, NULL};
    struct bench_case plain = case_on_backend(*work, BACKEND_PLAIN);
    return input_cache_get(cache, &type, case_name(&plain), &plain, error);
}

static bool count_misses(void *misses, const void *work, struct input_cache *cache,
                         struct error *error)
{
    struct trial dense = {0};
    struct batch got = {0};
    const struct truth *truth = exact_answers(work, cache, 0, error);
    bool answered =
        truth && trial_open(&dense, work, cache, error) && trial_answer(&dense, &got, error);
    for (size_t row = 0; answered && row < got.count; row++)
        *(double *)misses += batch_answer(&truth->answers, 0, row) > batch_answer(&got, 0, row);
    trial_close(&dense);
    return answered;
}

const double *setting_beyond_sampling(const struct bench_case *work, struct input_cache *cache,
                                      struct error *error)
{
    static const struct cached_type type = {sizeof(double), count_misses, NULL};
    struct bench_case dense = case_on_backend(*work, BACKEND_OF(HM_BACKEND_AUTO));
    dense.samples = DENSE_RING;
    dense.step = (struct length){DENSE_STEP, false};
    return input_cache_get(cache, &type, case_name(&dense), &dense, error);
}
