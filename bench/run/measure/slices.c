#include "run/measure/slices.h"

#include <stdlib.h>

#include "support/clock.h"
#include "support/statistics.h"

#define SLICE_MS 0.5
#define MOST_SLICES_A_REPETITION 64

/* What other trials have pushed out of the caches is back after three passes over a case's rows. */
#define PASSES_TO_WARM 3
#define MOST_SLICES_TO_WARM 12

/* How many slices' time a turn may take, with its warm-up, before the trial gets fewer turns. */
#define SLICES_A_TURN 3

/* The share of the time cap that goes on repeating a long run, which is steady already. */
#define LONG_RUNS_SHARE 0.04

static size_t slices_a_repetition(const struct timing_rules *rules)
{
    return (size_t)fmin(fmax(1, round(rules->repetition_ms / SLICE_MS)), MOST_SLICES_A_REPETITION);
}

size_t slices_rounds(const struct timing_rules *rules)
{
    return (size_t)rules->repetitions * slices_a_repetition(rules);
}

bool time_calls(struct trial *trial, uint64_t calls, double enough, double *seconds,
                struct error *error)
{
    *seconds = INFINITY;
    for (int tries = 0; tries < 2 - trial->is_long && *seconds >= enough; tries++) {
        double start = clock_seconds();
        if (!trial_run(trial, calls, error))
            return false;
        *seconds = fmin(*seconds, clock_seconds() - start);
    }
    return true;
}

/* Runs ever more calls until they take `enough` seconds. */
static bool time_a_call(struct trial *trial, double enough, double *a_call, struct error *error)
{
    double seconds = 0;
    for (uint64_t calls = 1; seconds < enough; calls *= 4) {
        if (!time_calls(trial, calls, enough, &seconds, error))
            return false;
        *a_call = seconds / (double)calls;
    }
    return true;
}

/* Our own engines cost the same for a row in any batch that takes as long as a slice. A plug-in, or
 * a team of threads, may pay much for each call, so those keep their batches whole. */
static bool can_split_batches(const struct bench_case *work)
{
    return !work->plugin && work->threads == 1 && work->phase == PHASE_RUN &&
           case_workload(work)->row_by_row;
}

/* Starts small, so that a slow case does not spend whole batches on finding that it is slow. */
static bool fit_batch(struct trial *trial, double slice, double *a_call, struct error *error)
{
    const size_t whole = trial->batch_size;
    for (size_t size = can_split_batches(&trial->result.work) ? 1 : whole;;
         size = 4 * size < whole ? 4 * size : whole) {
        trial_set_batch_size(trial, size);
        if (!time_a_call(trial, slice / 4, a_call, error))
            return false;
        if (size == whole)
            return true;
        if (*a_call >= slice / 2) {
            size_t fitting = (size_t)fmin(ceil((double)size * slice / *a_call), (double)whole);
            *a_call *= (double)fitting / (double)size;
            trial_set_batch_size(trial, fitting);
            return true;
        }
    }
}

/* A long run is a repetition by itself, and so is the one that was timed to plan the others. */
static void plan_long_runs(struct slices *slices, const struct trial *trial,
                           const struct timing_rules *rules, double seconds)
{
    double more = fmin(floor(LONG_RUNS_SHARE * rules->time_cap / seconds), rules->repetitions - 1);
    *slices = (struct slices){1, .pass_seconds = seconds,
                              .interval =
                                  more > 0 ? (size_t)ceil((double)slices_rounds(rules) / more) : 0};
    APPEND(&slices->ns, seconds * 1e9 / trial_items(trial));
}

bool slices_plan(struct slices *slices, struct trial *trial, const struct timing_rules *rules,
                 bool shares_tables, struct error *error)
{
    const double count = (double)slices_a_repetition(rules),
                 repetition = rules->repetition_ms / 1e3;
    double slice = repetition / count, a_call = 0;
    if (!fit_batch(trial, slice, &a_call, error))
        return false;
    if (!shares_tables)
        trial_pause(trial);
    if (trial->is_long && a_call > repetition) {
        plan_long_runs(slices, trial, rules, a_call);
        return true;
    }
    /* An engine that must be prepared for each turn takes a whole repetition in one. */
    double calls = fmax(1, round((trial->session.prepared ? slice : repetition) / a_call));
    double seconds = calls * a_call, pass = (double)trial->cycle * a_call;
    double filling = floor(fmin(PASSES_TO_WARM * pass, MOST_SLICES_TO_WARM * slice) / a_call + 0.5);
    double turn = seconds + (shares_tables ? 0 : filling * a_call);
    double interval = fmin(count, fmax(1, round(fmax(seconds, turn / SLICES_A_TURN) / slice)));
    if (seconds > 2 * repetition)
        interval *= ceil(seconds * rules->repetitions / (rules->time_cap / 2));
    *slices =
        (struct slices){(uint64_t)calls, (uint64_t)filling, pass, .interval = (size_t)interval};
    return true;
}

bool slices_are_due(const struct slices *slices, size_t round)
{
    return slices->interval && round % slices->interval == 0;
}

bool slices_fill_caches(const struct slices *slices, struct trial *trial, struct error *error)
{
    return trial_resume(trial, error) && trial_run(trial, slices->filling_calls, error);
}

bool slices_take(struct slices *slices, struct trial *trial, struct error *error)
{
    double seconds;
    /* The code and the branch predictor are cold after another trial's slice. */
    if (!trial_run(trial, (slices->calls + 2) / 4, error) ||
        !time_calls(trial, slices->calls, INFINITY, &seconds, error))
        return false;
    APPEND(&slices->ns, seconds * 1e9 / ((double)slices->calls * trial_items(trial)));
    return true;
}

/* Each repetition has slices from all through the run, so that all of them see the same machine. */
void slices_sum_up(const struct slices *slices, const struct timing_rules *rules,
                   struct result *result)
{
    const struct figures *ns = &slices->ns;
    size_t count = ns->count < (size_t)rules->repetitions ? ns->count : (size_t)rules->repetitions;
    double *own = allocate(ns->count, sizeof *own);
    for (size_t repetition = 0; repetition < count; repetition++) {
        size_t taken = 0;
        for (size_t k = repetition; k < ns->count; k += count)
            own[taken++] = ns->items[k];
        APPEND(&result->repetitions, trimmed_mean_of(own, taken));
    }
    free(own);
}
