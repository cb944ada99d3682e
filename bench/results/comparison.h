/* What the gate found, case by case. Texts are interned, and a figure not measured is NaN. */
#pragma once

#include "results/results.h"
#include "support/statistics.h"

enum side_name { BASE, HEAD, SIDES };

extern const char *const side_words[SIDES];

/* From best to worst. */
enum verdict {
    VERDICT_OK,
    VERDICT_FASTER,
    VERDICT_NEW,     /* only head does the case */
    VERDICT_SKIPPED, /* neither plug-in does it, or its map has no room for it */
    VERDICT_INCONCLUSIVE,
    VERDICT_SLOWER,
    VERDICT_MORE_INSTRUCTIONS,
    VERDICT_OVER_BUDGET,
    VERDICT_MORE_ERROR,
    VERDICT_CHANGED_ANSWERS,
    VERDICT_MISSING,
    VERDICT_FAILED
};

enum gate_outcome { OUTCOME_PASSED, OUTCOME_INCONCLUSIVE, OUTCOME_FAILED };

/* As files and tables spell them. */
extern const char *const verdict_words[], *const outcome_words[];

enum gate_outcome verdict_outcome(enum verdict verdict);

/* What the gate found in one case. A file keeps no `work`, and of the rows only what views show. */
struct finding {
    struct bench_case work;
    const char *name;
    const char *short_name; /* without the batches and engine, unless they tell two cases apart */
    bool has[SIDES];        /* which sides did the case */
    struct result rows[SIDES];
    struct interval ratio; /* head's time over base's, in lockstep */
    size_t rounds;
    double detects; /* under --self: the least slowdown, as a share, that noise could not hide */
    enum verdict verdict;
    const char *detail; /* or NULL */
};

enum answer_rule { ANSWERS_SAME, ANSWERS_NO_WORSE };

struct gate_rules {
    double tolerance, instruction_tolerance; /* percent */
    int answers;                             /* enum answer_rule */
    int rounds, max_rounds;
    bool instructions;  /* counts are wanted, so that their lack is inconclusive */
    bool skips_no_room; /* we chose the cases, so one that does not fit its map is not bad input */
};

/* Starts as zeros, with its rules and origins. */
struct comparison {
    struct gate_rules rules;
    struct side_origin {
        const char *label; /* a program or a file */
        struct run run;    /* `version` is NULL where nothing ran */
    } origins[SIDES];
    bool stored;      /* base is a file, so that times are only information */
    bool self;        /* the sides are one program, to measure the machine */
    bool interrupted; /* so that some cases may be unfinished, and the gate cannot pass */
    struct ITEMS_OF(struct finding) findings;
    struct texts notes;    /* how the sides differ */
    struct texts failures; /* of head, outside any one case */
};

/* A gate that compared no case is inconclusive. */
enum gate_outcome comparison_outcome(const struct comparison *comparison);

/* "Failed: 1 slower, 19 ok." */
const char *comparison_summary(const struct comparison *comparison);

/* Whether both sides did the case, and nothing is held against it. */
bool finding_is_sound(const struct finding *finding);

/* Head's time over base's, from lockstep or from stored times. */
double finding_ratio(const struct comparison *comparison, const struct finding *finding);

/* How far the ratio's interval reaches from 1, as a share. */
double finding_noise(const struct finding *finding);
