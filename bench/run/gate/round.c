#include "run/gate/lockstep.h"

#include <math.h>
#include <sched.h>

#include "support/statistics.h"

/* On a shared machine, a core's speed can change by half every 0.1 ms. */
#define SLICE_SECONDS 25e-6
#define WARMING_SLICE_SECONDS 200e-6
/* The most that a side spends on warming up, and again on its bouts, if its calls are short enough.
 * Longer rounds gain little, since most of the noise lies between one process and the next. */
#define SIDE_SECONDS 0.002
#define CLEAR_GAIN 0.95
#define LEAST_SECONDS 1e-9 /* in place of 0, from a coarse clock */
#define MOST_CALLS 1e9
#define PAGE_BYTES 4096

/* From this tolerance up, in percent, half as many bouts settle a case about as soon. */
#define COARSE_TOLERANCE 2

/* A bout is two turns, with each side going first in one. */
enum { LEAST_BOUTS = 3, MOST_BOUTS = 24, LEVEL_TURNS = 2 };

struct round {
    struct gate_side *sides;
    struct finding *finding;
    double most_bouts;
    enum side_name first; /* to go in the next turn */
    double items[SIDES];
};

static bool blame(const struct round *round, enum side_name side, const struct error *error)
{
    side_blame(&round->sides[side], round->finding, error);
    return false;
}

static enum side_name other(enum side_name side)
{
    return side == BASE ? HEAD : BASE;
}

static bool start_side(struct round *round, enum side_name side)
{
    struct error error;
    return side_start(&round->sides[side], NULL, &error) || blame(round, side, &error);
}

static bool open_side(struct round *round, enum side_name side, size_t padding)
{
    struct error error;
    struct open_reply opened;
    if (!side_open(&round->sides[side], &round->finding->work, padding, &opened, &error))
        return blame(round, side, &error);
    round->items[side] = opened.items;
    return opened.checksum == round->finding->rows[side].checksum ||
           blame(round, side, &(struct error){"its answers differ from one run to the next"});
}

static bool close_side(struct round *round, enum side_name side)
{
    struct error error;
    return side_close(&round->sides[side], &error) || blame(round, side, &error);
}

/* Runs one slice on each side. The order alternates, so that a drift in speed favours neither. */
static bool take_turn(struct round *round, double calls, double seconds[SIDES])
{
    const enum side_name order[] = {round->first, other(round->first)};
    round->first = order[1];
    for (size_t k = 0; k < COUNT_OF(order); k++) {
        struct error error;
        if (!side_run(&round->sides[order[k]], (uint64_t)calls, &seconds[order[k]], &error))
            return blame(round, order[k], &error);
        seconds[order[k]] = fmax(seconds[order[k]], LEAST_SECONDS);
    }
    return true;
}

/* Finds how many calls fill a slice for warming up. */
static bool calibrate(struct round *round, double *calls, double seconds[SIDES])
{
    for (*calls = 1;;) {
        if (!take_turn(round, *calls, seconds))
            return false;
        /* An interruption only ever adds time. */
        double shorter = fmin(seconds[BASE], seconds[HEAD]);
        if (shorter >= WARMING_SLICE_SECONDS / 2 || *calls >= MOST_CALLS ||
            fmax(seconds[BASE], seconds[HEAD]) > SIDE_SECONDS)
            return true;
        *calls = fmin(*calls * 16, ceil(*calls * WARMING_SLICE_SECONDS / shorter));
    }
}

/* A branch predictor takes many passes to learn a case's rows, in which a kernel can get three
 * times as fast, and one side sooner than the other. So turns go on until neither gains. */
static bool warm_up(struct round *round, double *call_seconds)
{
    double calls, best[SIDES], spent = 0;
    if (!calibrate(round, &calls, best))
        return false;
    for (int level = 0; level < LEVEL_TURNS && spent < SIDE_SECONDS;) {
        double seconds[SIDES];
        if (!take_turn(round, calls, seconds))
            return false;
        bool gained = false;
        for (enum side_name side = BASE; side < SIDES; side++) {
            gained |= seconds[side] < CLEAR_GAIN * best[side];
            best[side] = fmin(best[side], seconds[side]);
        }
        level = gained ? 0 : level + 1;
        spent += fmax(seconds[BASE], seconds[HEAD]);
    }
    *call_seconds = fmin(best[BASE], best[HEAD]) / calls;
    return true;
}

/* The side that goes first finds the caches in another state than the second does. Ratios of single
 * turns would so form two clusters, with an unsteady median between them. Bouts cancel that out. */
static bool time_bouts(struct round *round, double *ratio)
{
    double call_seconds, ratios[MOST_BOUTS], ns[SIDES][MOST_BOUTS];
    if (!warm_up(round, &call_seconds))
        return false;
    double calls = fmin(MOST_CALLS, ceil(SLICE_SECONDS / call_seconds));
    size_t bouts = (size_t)fmax(LEAST_BOUTS,
                                fmin(round->most_bouts, SIDE_SECONDS / (2 * calls * call_seconds)));
    for (size_t bout = 0; bout < bouts; bout++) {
        double there[SIDES], back[SIDES];
        if (!take_turn(round, calls, there) || !take_turn(round, calls, back))
            return false;
        for (enum side_name side = BASE; side < SIDES; side++)
            ns[side][bout] = 1e9 * sqrt(there[side] * back[side]) / (calls * round->items[side]);
        ratios[bout] = ns[HEAD][bout] / ns[BASE][bout];
    }
    for (enum side_name side = BASE; side < SIDES; side++) {
        struct result *row = &round->finding->rows[side];
        APPEND(&row->repetitions, median_of(ns[side], bouts));
        row->ns = median_of(row->repetitions.items, row->repetitions.count);
    }
    *ratio = median_of(ratios, bouts);
    return true;
}

/* Keeps the gate and both workers on the core that it is on. A failure is ignored: without pinning,
 * the rounds are only noisier. */
struct pinning {
    struct pinned {
        pid_t pid;
        cpu_set_t before;
    } processes[1 + SIDES];
    size_t count;
};

static void pin(struct pinning *pinning, const struct gate_side sides[SIDES])
{
    const pid_t pids[] = {0, sides[BASE].child.pid, sides[HEAD].child.pid};
    cpu_set_t one = {0};
    int core = sched_getcpu();
    if (core < 0)
        return;
    CPU_SET((size_t)core, &one);
    for (size_t k = 0; k < COUNT_OF(pids); k++) {
        struct pinned *process = &pinning->processes[pinning->count];
        process->pid = pids[k];
        pinning->count += !sched_getaffinity(pids[k], sizeof process->before, &process->before) &&
                          !sched_setaffinity(pids[k], sizeof one, &one);
    }
}

static void unpin(const struct pinning *pinning, const struct gate_side sides[SIDES])
{
    for (size_t k = 0; k < pinning->count; k++) {
        const struct pinned *process = &pinning->processes[k];
        pid_t pid = process->pid;
        /* A worker that has died may have left its number to another process. */
        if (!pid || pid == sides[BASE].child.pid || pid == sides[HEAD].child.pid)
            sched_setaffinity(pid, sizeof process->before, &process->before);
    }
}

double round_time(struct gate_side sides[SIDES], struct finding *finding, double tolerance,
                  struct random *random)
{
    struct round round = {sides, finding,
                          tolerance < COARSE_TOLERANCE ? MOST_BOUTS : MOST_BOUTS / 2.0,
                          .first = random_below(random, 2) ? HEAD : BASE};
    enum side_name first = round.first, second = other(first);
    /* Shifts the heap, so that neither side keeps a lucky alignment from round to round. */
    size_t padding = random_below(random, PAGE_BYTES);
    if (!start_side(&round, first) || !start_side(&round, second))
        return NAN;

    struct pinning pinning = {0};
    if (finding->work.threads == 1)
        pin(&pinning, sides);
    double ratio = NAN;
    bool timed = open_side(&round, first, padding) && open_side(&round, second, padding) &&
                 time_bouts(&round, &ratio) && close_side(&round, first) &&
                 close_side(&round, second);
    unpin(&pinning, sides);
    return timed ? ratio : (double)NAN;
}
