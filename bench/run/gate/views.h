/* A comparison, for people and for CI services. */
#ifndef RUN_GATE_VIEWS_H
#define RUN_GATE_VIEWS_H

#include "run/gate/comparison.h"
#include "views/table.h"

void view_comparison(struct view *view, const struct comparison *comparison);

/* "Failed: 1 slower, 19 ok." */
const char *comparison_summary(const struct comparison *comparison);

/* The case's name without its rows and engine, unless another case needs them to be told apart. */
const char *finding_short_name(const struct comparison *comparison, const struct finding *finding);

/* Head's time over base's, from lockstep or from stored times; or NaN. */
double finding_ratio(const struct comparison *comparison, const struct finding *finding);

void write_junit(FILE *file, const struct comparison *comparison);

/* The caller releases these documents. */

#define COMPARISON_FORMAT "hitmask-comparison"
#define COMPARISON_VERSION 1

json_t *comparison_json(const struct comparison *comparison);

/* Head's rows as a result file, to be a later comparison's base. */
json_t *baseline_json(const struct comparison *comparison);

/* Bencher Metric Format. */
json_t *bencher_json(const struct comparison *comparison);

/* What github-action-benchmark calls customSmallerIsBetter. */
json_t *github_benchmark_json(const struct comparison *comparison);

/* The slowdown that would have lifted the case's whole interval above the tolerance, had the noise
 * fallen against it; as a share. NaN if the case was not timed. */
double detectable_slowdown(const struct comparison *comparison, const struct finding *finding);

#endif
