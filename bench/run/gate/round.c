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

static enum side_name other(enum side_name side)
{
    return side == BASE ? HEAD : BASE;
}

static bool open_side(struct round *round, enum side_name side, size_t padding)
{
    struct open_reply opened;
    if (!side_open(&round->sides[side], &round->finding->work, padding, &opened))
        return false;
    round->items[side] = opened.items;
    return opened.checksum == round->finding->rows[side].checksum ||
           side_reject(&round->sides[side], "its answers differ from one run to the next");
}

/* Runs one slice on each side. The order alternates, so that a drift in speed favours neither. */
static bool take_turn(struct round *round, double calls, double seconds[SIDES])
{
    const enum side_name order[] = {round->first, other(round->first)};
    round->first = order[1];
    for (size_t k = 0; k < COUNT_OF(order); k++) {
        if (!side_run(&round->sides[order[k]], (uint64_t)calls, &seconds[order[k]]))
            return false;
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

/* Keeps the gate and both workers to these cores. A failure is ignored: without pinning, the rounds
 * are only noisier. */
static void pin(const struct gate_side sides[SIDES], const cpu_set_t *cores)
{
    const pid_t pids[] = {0, sides[BASE].child.pid, sides[HEAD].child.pid};
    for (size_t k = 0; k < COUNT_OF(pids); k++)
        sched_setaffinity(pids[k], sizeof *cores, cores);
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
    cpu_set_t allowed = {0}, current = {0};
    if (!sched_getaffinity(0, sizeof allowed, &allowed))
        CPU_SET((size_t)sched_getcpu(), &current);

    bool started = side_start(&sides[first], NULL);
    started &= side_start(&sides[second], NULL);
    pin(sides, finding->work.threads == 1 ? &current : &allowed);
    double ratio = NAN;
    bool timed = started && open_side(&round, first, padding) &&
                 open_side(&round, second, padding) && time_bouts(&round, &ratio) &&
                 side_close(&sides[first]) && side_close(&sides[second]);
    pin(sides, &allowed);
    side_blame(&sides[BASE], finding);
    side_blame(&sides[HEAD], finding);
    return timed ? ratio : (double)NAN;
}
