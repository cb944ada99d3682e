/* What the gate found, case by case, and the rules for all that repeats exactly. */
#ifndef RUN_GATE_COMPARISON_H
#define RUN_GATE_COMPARISON_H

#include "results/result.h"
#include "run/gate/interval.h"

enum side_name { BASE, HEAD, SIDES };

extern const char *const side_words[SIDES];

/* From best to worst. */
enum verdict {
    VERDICT_OK,
    VERDICT_FASTER,
    VERDICT_NEW,     /* only head does the case */
    VERDICT_SKIPPED, /* neither plug-in does it */
    VERDICT_INCONCLUSIVE,
    VERDICT_SLOWER,
    VERDICT_MORE_INSTRUCTIONS,
    VERDICT_MORE_ERROR,
    VERDICT_CHANGED_ANSWERS,
    VERDICT_MISSING,
    VERDICT_FAILED
};

enum outcome { OUTCOME_PASSED, OUTCOME_INCONCLUSIVE, OUTCOME_FAILED };

/* As files and tables spell them. */
const char *verdict_word(enum verdict verdict);
const char *outcome_word(enum outcome outcome);

enum outcome verdict_outcome(enum verdict verdict);

struct finding {
    struct bench_case work;
    bool has[SIDES];
    struct result rows[SIDES]; /* it owns their repetitions */
    struct interval ratio;     /* head's time over base's, in lockstep; or NaN */
    size_t rounds;
    enum verdict verdict;
    const char *detail; /* or NULL */
};

enum answer_rule { ANSWERS_SAME, ANSWERS_NO_WORSE };

struct gate_rules {
    double tolerance, instruction_tolerance; /* percent */
    int answers;                             /* enum answer_rule */
    int rounds, max_rounds;
    bool instructions; /* counts are wanted, so that their lack is inconclusive */
};

/* Starts as zeros, with its rules and labels. */
struct comparison {
    struct gate_rules rules;
    const char *labels[SIDES]; /* a program or a file */
    struct run runs[SIDES];    /* `version` is NULL where nothing ran */
    bool stored;               /* base is a file, so that times are only information */
    bool self;                 /* the sides are one program, to measure the machine */
    struct {
        struct finding *items;
        size_t count;
    } findings;
    struct texts notes;    /* how the sides differ */
    struct texts failures; /* of head, outside any one case */
};

void comparison_free(struct comparison *comparison);

/* The finding stays in place until the next is added. */
struct finding *comparison_add(struct comparison *comparison, const struct bench_case *work);

/* A gate that compared no case is inconclusive. */
enum outcome comparison_outcome(const struct comparison *comparison);

/* Notes where two runs differ in CPU, compiler or flags. */
void comparison_note_runs(struct comparison *comparison, const struct run *base,
                          const struct run *head);

/* Gives the finding a copy of one side's row. */
void finding_set_row(struct finding *finding, enum side_name side, const struct result *row);

/* Keeps the worse verdict, and adds the detail unless it is NULL. */
void finding_raise(struct finding *finding, enum verdict verdict, const char *detail);

/* Whether both sides did the case, and nothing is yet held against it. */
bool finding_is_sound(const struct finding *finding);

/* The median of a side's times, in nanoseconds for an item; or NaN. */
double finding_ns(const struct finding *finding, enum side_name side);

/* These judge a finding that has both rows. */
void judge_answers(struct comparison *comparison, struct finding *finding);
void judge_instructions(struct comparison *comparison, struct finding *finding);

#endif
