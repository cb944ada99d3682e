#include "run/measure/slices.h"

#include "support/clock.h"
#include "support/statistics.h"
#include "support/threads.h"

#define SLICE_MS 0.5
#define MOST_SLICES_A_REPETITION 64

/* Unless the user says how long a repetition is, one of each case of a map take this long together,
 * within these limits for one. */
#define ALL_REPETITIONS_MS 192
#define LEAST_REPETITION_MS 1
#define MOST_REPETITION_MS 8

/* What other trials have pushed out of the caches is back after three passes over a case's rows. */
#define PASSES_TO_WARM 3
#define MOST_SLICES_TO_WARM 12

/* How many slices' time a turn may take, with its warm-up, before the trial gets fewer turns. */
#define SLICES_A_TURN 3

/* The share of the time cap that goes on repeating a long run, which is steady already. */
#define LONG_RUNS_SHARE 0.04

/* The memory that a frame's other work goes through, a cache line at a time. */
#define OTHER_WORK_BYTES ((size_t)32 << 20)
#define CACHE_LINE 64

/* Rows differ in their cost, and it takes about so many for that to even out. */
#define ROWS_TO_AVERAGE 256

/* Where slices do the same work, other programs can only lengthen some of them. A repetition is
 * then this quantile of its slices, and otherwise their trimmed mean. */
#define STEADY_SHARE 0.25

/* A slow batch is steady already. It gets as many frames as fit in this many times the time of its
 * warm slices. */
#define COLD_TIME_SHARE 4

struct timing_rules rules_for_cases(struct timing_rules rules, size_t count)
{
    if (isnan(rules.repetition_ms))
        rules.repetition_ms =
            fmin(fmax(LEAST_REPETITION_MS, floor(ALL_REPETITIONS_MS / (double)count)),
                 MOST_REPETITION_MS);
    return rules;
}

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

/* Our own engines cost the same for a row in any batch that takes as long as a slice. A plug-in, or
 * a team of threads, may pay much for each call, so those keep their batches whole. */
static bool can_split_batches(const struct bench_case *work)
{
    return !work->plugin && work->threads == 1 && case_workload(work)->row_by_row &&
           (work->phase == PHASE_RUN || work->phase == PHASE_SINGLES);
}

/* Grows the batch, and then the number of calls, until they take a good part of a slice. It starts
 * small, so that a slow case does not spend whole batches on finding that it is slow. */
static bool fit_batch(struct trial *trial, double slice, double *a_call, struct error *error)
{
    const size_t whole = trial->batch_size;
    size_t size = can_split_batches(&trial->result.work) ? 1 : whole;
    for (uint64_t calls = 1;;) {
        double seconds;
        trial_set_batch_size(trial, size);
        if (!time_calls(trial, calls, slice / 4, &seconds, error))
            return false;
        *a_call = seconds / (double)calls;
        if (seconds >= slice / 4)
            break;
        calls *= size == whole ? 4 : 1;
        size = 4 * size < whole ? 4 * size : whole;
    }
    if (size < whole) {
        size_t fitting = (size_t)fmin(ceil((double)size * slice / *a_call), (double)whole);
        *a_call *= (double)fitting / (double)size;
        trial_set_batch_size(trial, fitting);
    }
    return true;
}

/* A long run is a repetition by itself, and so is the one that was timed to plan the others. */
static void plan_long_runs(struct slices *slices, const struct trial *trial,
                           const struct timing_rules *rules, double seconds)
{
    double more = fmin(floor(LONG_RUNS_SHARE * rules->time_cap / seconds), rules->repetitions - 1);
    *slices = (struct slices){1, .pass_seconds = seconds,
                              .interval =
                                  more > 0 ? (size_t)ceil((double)slices_rounds(rules) / more) : 0};
    APPEND_OWNED(&slices->ns, seconds * 1e9 / trial->items);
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
    *slices = (struct slices){(uint64_t)calls,
                              (uint64_t)filling,
                              a_call / trial->items,
                              pass,
                              .interval = (size_t)interval,
                              .is_steady = trial->workload->row_by_row &&
                                           calls * trial->items >= ROWS_TO_AVERAGE};
    return true;
}

bool slices_are_due(const struct slices *slices, size_t round)
{
    return slices->interval && round % slices->interval == 0;
}

static bool take_time(struct slices *slices, struct trial *trial, struct error *error)
{
    double seconds;
    if (!time_calls(trial, slices->calls, INFINITY, &seconds, error))
        return false;
    APPEND_OWNED(&slices->ns, seconds * 1e9 / ((double)slices->calls * trial->items));
    return true;
}

/* The code and the branch predictor are cold after another trial's slice. */
bool slices_take(struct slices *slices, struct trial *trial, struct error *error)
{
    return trial_run(trial, (slices->calls + 2) / 4, error) && take_time(slices, trial, error);
}

bool slices_take_first(struct slices *slices, struct trial *trial, struct error *error)
{
    return trial_run(trial, slices->filling_calls, error) && slices_take(slices, trial, error);
}

/* The first rows of a batch fetch what the later ones read too, so a part of one would seem colder
 * than the whole. */
void frames_plan(struct slices *frames, const struct slices *warm, struct trial *trial,
                 const struct timing_rules *rules)
{
    trial_set_batch_size(trial, (size_t)trial->result.rows);
    double wanted = rules->repetitions * ceil(ROWS_TO_AVERAGE / trial->result.rows);
    double seconds = COLD_TIME_SHARE * rules->repetitions * rules->repetition_ms / 1e3;
    double count = fmax(1, fmin(wanted, seconds / (warm->item_seconds * trial->items)));
    *frames = (struct slices){1, .interval = (size_t)ceil((double)slices_rounds(rules) / count)};
}

static void do_other_work(void *threads, size_t share)
{
    static volatile uint8_t memory[OTHER_WORK_BYTES];
    size_t bytes = OTHER_WORK_BYTES / *(size_t *)threads;
    for (size_t at = share * bytes; at < (share + 1) * bytes; at += CACHE_LINE)
        memory[at]++;
}

bool frames_take(struct slices *frames, struct trial *trial, struct error *error)
{
    size_t threads = (size_t)trial->session.threads;
    if (!threads_share((int)threads, threads, do_other_work, &threads, error))
        return false;
    clock_seconds(); /* so that only the engine is cold, and not the clock */
    return take_time(frames, trial, error);
}

/* Each repetition has slices from all through the run, so that all of them see the same machine. */
struct figures slices_sum_up(const struct slices *slices, const struct timing_rules *rules)
{
    const struct figures *ns = &slices->ns;
    struct figures repetitions = {0};
    size_t count = ns->count < (size_t)rules->repetitions ? ns->count : (size_t)rules->repetitions;
    SCOPED_BLOCK double *own = allocate(ns->count, sizeof *own);
    for (size_t repetition = 0; repetition < count; repetition++) {
        size_t taken = 0;
        for (size_t k = repetition; k < ns->count; k += count)
            own[taken++] = ns->items[k];
        APPEND(&repetitions, slices->is_steady ? percentile_of(own, taken, STEADY_SHARE)
                                               : trimmed_mean_of(own, taken));
    }
    return repetitions;
}
