/* Times a trial in short slices. Trials take turns slice by slice, so that whatever slows the
 * machine for a moment slows them all alike. */
#pragma once

#include "engines/trial.h"

/* With CACHES_AUTO all cases are timed warm, and those that advice rests on cold too. */
enum caches { CACHES_AUTO, CACHES_WARM, CACHES_COLD, CACHES_BOTH };

struct timing_rules {
    int repetitions;      /* with 0, cases are scored and not timed */
    double repetition_ms; /* each is made of slices that last about this long together; or NaN */
    double time_cap;      /* seconds, for all of one case */
    int caches;           /* enum caches */
};

/* Starts as zeros. */
struct slices {
    uint64_t calls;         /* in one slice */
    uint64_t filling_calls; /* for slices_take_first */
    double item_seconds;    /* roughly, with warm caches */
    double pass_seconds;    /* to go once through all of its rows */
    size_t interval;        /* rounds from one slice to the next */
    bool is_steady;         /* each slice has enough rows to be the same work as any other */
    struct figures ns;      /* for an item, in each slice so far */
};

/* How long some calls take. If that is `enough` seconds, it is the quicker of two tries, since the
 * first may have met a stall. */
bool time_calls(struct trial *trial, uint64_t calls, double enough, double *seconds,
                struct error *error);

/* The rules for a map with so many cases. If the length of a repetition is NaN, it suits them. */
struct timing_rules rules_for_cases(struct timing_rules rules, size_t count);

/* How many rounds it takes to time every trial. */
size_t slices_rounds(const struct timing_rules *rules);

/* Finds how much work fills a slice. It may make the trial's batches smaller, and pauses it unless
 * it `shares_tables` with others, one of which then fills the caches for all. */
bool slices_plan(struct slices *slices, struct trial *trial, const struct timing_rules *rules,
                 bool shares_tables, struct error *error);

/* Whether the trial has a slice in this round. Slow ones have them in few. */
bool slices_are_due(const struct slices *slices, size_t round);

bool slices_take(struct slices *slices, struct trial *trial, struct error *error);

/* The same, after running the trial until the tables that it reads are back in the caches. A
 * program that runs one method would have them there. */
bool slices_take_first(struct slices *slices, struct trial *trial, struct error *error);

/* Plans frames in place of slices. In each, other work pushes the tables out of the caches, and the
 * engine then answers one whole batch. `warm` is the trial's planned slices. */
void frames_plan(struct slices *frames, const struct slices *warm, struct trial *trial,
                 const struct timing_rules *rules);

bool frames_take(struct slices *frames, struct trial *trial, struct error *error);

/* The repetitions, from as many slices or frames as were taken. */
struct figures slices_sum_up(const struct slices *slices, const struct timing_rules *rules);
