/* A metric: one row of a workload's table of what it measures. Storage, ranking, budgets, the gate,
 * tables and charts all loop over those tables, so a new row reaches every one of them. */
#pragma once

#include "model/setting.h"

#define MOST_METRICS 24 /* of one workload */

struct result;

enum metric_unit {
    UNIT_COUNT,
    UNIT_NUMBER,
    UNIT_MILLIONS, /* stored as it is, and shown in millions */
    UNIT_SHARE,    /* from 0 to 1, and shown in percent */
    UNIT_PIXELS,   /* shown in metres under world units */
    UNIT_DEGREES,
    UNIT_BYTES,
    UNIT_MILLISECONDS
};

enum metric_direction { NEITHER_IS_BETTER, LOWER_IS_BETTER, HIGHER_IS_BETTER };

/* When the gate fails a row in which it has got worse. Pixels may do so by the rounding rule's
 * epsilon. */
enum metric_gate {
    NOT_GATED,
    GATED_IF_ANSWERS_DIFFER, /* it follows from the answers that the checksum covers */
    ALWAYS_GATED
};

/* Its part in whether a row is within the budget. */
enum metric_role {
    NOT_JUDGED,
    JUDGED_IF_GIVEN,   /* against its budget option; a rate by its upper confidence bound */
    JUDGED_BY_DEFAULT, /* the same, and against DEFAULT_BUDGET if no budget is given at all */
    JUDGED_BESIDE      /* a row over its budget option, or else DEFAULT_BUDGET, meets no budget */
};

/* In the texts, "{}" stands for a figure or a unit. Any text may be NULL. */
struct metric {
    const char *name; /* its member in a result file */
    enum metric_unit unit;
    enum metric_direction better;
    enum metric_gate gate;
    const struct metric *of; /* for a count that is read as a rate: what it is a part of */
    /* Works it out from the rest of the row; NULL if it is measured. Files do not give it back. */
    double (*derive)(const struct result *row);

    const char *title;        /* in a chart and its tips: "error at p99" */
    const char *heading;      /* of its column; "{}" is the unit of length */
    const char *rate_heading; /* of its rate's column; "{}" is the count that it is a part of */
    bool only_if_any;         /* its column is left out where it is 0 */
    const char *meaning;      /* a sentence for the key beneath the tables */

    const struct setting *budget; /* the option that limits it; or NULL */
    enum metric_role role;
    const char *limit_words; /* "missing at most {} of collisions" */
    const char *brief_words; /* "{} missed" */
};

/* The figure that advice and views rest on: the extended score's, if the row has one. NaN if it was
 * not measured. */
double metric_value(const struct metric *metric, const struct result *row);

/* Whether it has an `of`, and the row has some of that. */
bool metric_is_rate(const struct metric *metric, const struct result *row);

/* That figure as a share of its `of`, if it has one. */
double metric_rate(const struct metric *metric, const struct result *row);

/* A figure in the unit that the user is shown: "px", "m", "%", "°" or "". */
double metric_shown(const struct metric *metric, const struct result *row, double value);
const char *metric_symbol(const struct metric *metric, const struct result *row);

/* A figure as a table has it, without a unit of length; NULL for NaN. `row` is for that unit. */
const char *metric_cell(const struct metric *metric, const struct result *row, double value);

/* The row's figure, or its rate if it has one, with the unit: "1.50 px", "2.41%". */
const char *metric_words(const struct metric *metric, const struct result *row);
