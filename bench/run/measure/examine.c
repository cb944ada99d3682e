#include "run/measure/examine.h"

#include "model/budget.h"
#include "run/measure/slices.h"
#include "support/clock.h"
#include "support/statistics.h"

/* How long trial_examine() may look for the truth. The first is enough for every row of an everyday
 * batch. */
#define BRIEF_CHECK_SECONDS 0.1
#define SECONDS_FOR_A_BUDGET 5.0

/* So many rows are enough to show that there is time for a batch this many times over. */
#define ROWS_TO_FORESEE 512
#define AMPLE_TIME 4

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
    return true;
}

static bool examine(struct trial *trial, double seconds, struct error *error)
{
    if (!(trial->result.work.phase == PHASE_RUN
              ? trial->workload->score(trial, seconds, error)
              : trial_checksum(trial, &trial->result.checksum, error)))
        return false;
    trial->result.bytes = (double)session_memory(&trial->session);
    struct session *session = &trial->session;
    bool builds = case_is_indexed(&trial->result.work) && !session->job.shared;
    if (builds || (trial->result.work.plugin && session->engine->index_memory))
        trial->result.index_bytes = (double)session->engine->index_memory(session->state);
    return !builds || time_index(session, &trial->result, error);
}

static bool score_for_advice(struct trial *trial, double seconds, struct error *error)
{
    return trial->result.work.phase != PHASE_RUN || !trial->workload->score_for_advice ||
           trial->workload->score_for_advice(trial, seconds, error);
}

/* Times ever larger batches, to foresee how many rows the engine answers in `seconds`. */
static bool find_affordable_rows(struct trial *trial, double seconds, double *rows,
                                 struct error *error)
{
    const double growth = 8, whole = (double)trial->rows->batch_size;
    /* Scoring may take four times as long as a batch. */
    seconds /= fmax(1, trial->calls_scored / 4);
    for (double size = 1;; size *= growth) {
        double taken;
        trial_set_batch_size(trial, (size_t)size);
        if (!time_calls(trial, 1, seconds / growth, &taken, error))
            return false;
        *rows = fmax(1, floor(size * seconds / taken));
        if (*rows < growth * size || whole <= growth * size ||
            (size >= ROWS_TO_FORESEE && *rows > AMPLE_TIME * whole))
            return true;
    }
}

/* A long run is tried on an eighth of its rows, and is cut to those only if they take `seconds`. */
static bool try_long_run(struct trial *trial, double seconds, double *rows, struct error *error)
{
    size_t size = (trial->rows->batch_size + 7) / 8;
    double taken;
    trial_set_batch_size(trial, size);
    bool timed = time_calls(trial, 1, seconds, &taken, error);
    *rows = taken > seconds ? (double)size : (double)INFINITY;
    return timed;
}

bool trial_examine(struct trial *trial, const struct bench_case *work, struct input_cache *cache,
                   struct error *error)
{
    return trial_open(trial, work, cache, error) && examine(trial, BRIEF_CHECK_SECONDS, error) &&
           (!case_has_budget(work) || score_for_advice(trial, SECONDS_FOR_A_BUDGET, error));
}

bool trial_examine_for_advice(struct trial *trial, double seconds, struct error *error)
{
    const struct bench_case *work = &trial->result.work;
    double affordable = INFINITY;
    if (work->phase != PHASE_RUN || work->recorded)
        return examine(trial, seconds, error);
    if (!(trial->is_long ? try_long_run : find_affordable_rows)(trial, seconds, &affordable, error))
        return false;
    struct result *result = &trial->result;
    result->cut_short = affordable < result->rows;
    result->rows = fmin(result->rows, affordable);
    trial_set_batch_size(trial, (size_t)result->rows);
    return examine(trial, seconds, error) && score_for_advice(trial, seconds, error);
}
