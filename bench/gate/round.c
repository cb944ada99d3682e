#include "gate/round.h"

#include <math.h>
#include <sched.h>

#include "support/statistics.h"

#define SLICE_SECONDS 0.0004
#define LEAST_SECONDS 1e-9 /* in place of 0, from a coarse clock */
#define MOST_CALLS 1e9
#define PAGE_BYTES 4096

enum { TURNS = 16, TURNS_OF_SLOW_CASE = 4 };

struct round {
    struct side *sides;
    struct finding *finding;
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
    struct opened opened;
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

/* A slice for each side. The order alternates, so that a drift in speed favours neither. */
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

/* Finds how many calls fill a slice, which warms both sides up too. */
static bool calibrate(struct round *round, double *calls, size_t *turns)
{
    double seconds[SIDES], shorter = 0;
    for (*calls = 1; *calls < MOST_CALLS; *calls *= 4) {
        if (!take_turn(round, *calls, seconds))
            return false;
        /* An interruption only ever adds time. */
        shorter = fmin(seconds[BASE], seconds[HEAD]);
        if (shorter >= SLICE_SECONDS / 2 || fmax(seconds[BASE], seconds[HEAD]) > 50 * SLICE_SECONDS)
            break;
    }
    *turns = shorter > 25 * SLICE_SECONDS * *calls ? TURNS_OF_SLOW_CASE : TURNS;
    *calls = fmin(*calls * 2, ceil(*calls * SLICE_SECONDS / shorter));
    return true;
}

static bool time_turns(struct round *round, double *ratio)
{
    double calls, ratios[TURNS], ns[SIDES][TURNS];
    size_t turns;
    if (!calibrate(round, &calls, &turns))
        return false;
    for (size_t turn = 0; turn < turns; turn++) {
        double seconds[SIDES];
        if (!take_turn(round, calls, seconds))
            return false;
        for (enum side_name side = BASE; side < SIDES; side++)
            ns[side][turn] = 1e9 * seconds[side] / (calls * round->items[side]);
        ratios[turn] = ns[HEAD][turn] / ns[BASE][turn];
    }
    for (enum side_name side = BASE; side < SIDES; side++)
        APPEND(&round->finding->rows[side].repetitions, median_of(ns[side], turns));
    *ratio = median_of(ratios, turns);
    return true;
}

/* Where this is not allowed, the rounds are only noisier. */
static void confine(const struct side sides[SIDES], const cpu_set_t *cores)
{
    sched_setaffinity(0, sizeof *cores, cores);
    for (enum side_name side = BASE; side < SIDES; side++)
        if (sides[side].child.pid)
            sched_setaffinity(sides[side].child.pid, sizeof *cores, cores);
}

double round_time(struct side sides[SIDES], struct finding *finding, struct random *random)
{
    struct round round = {sides, finding, .first = random_below(random, 2) ? HEAD : BASE};
    enum side_name first = round.first, second = other(first);
    /* Shifts the heap, so that neither side keeps a lucky alignment from round to round. */
    size_t padding = random_below(random, PAGE_BYTES);
    if (!start_side(&round, first) || !start_side(&round, second))
        return NAN;

    cpu_set_t allowed, one = {0};
    int core = sched_getcpu();
    bool pins =
        finding->work.threads == 1 && core >= 0 && !sched_getaffinity(0, sizeof allowed, &allowed);
    if (pins) {
        CPU_SET((size_t)core, &one);
        confine(sides, &one);
    }
    double ratio = NAN;
    bool timed = open_side(&round, first, padding) && open_side(&round, second, padding) &&
                 time_turns(&round, &ratio) && close_side(&round, first) &&
                 close_side(&round, second);
    if (pins)
        confine(sides, &allowed);
    return timed ? ratio : (double)NAN;
}
