/* A comparison, for people and for CI services. */
#pragma once

#include "results/comparison.h"
#include "views/table.h"

void view_comparison(struct view *view, const struct comparison *comparison);

void write_junit(FILE *file, const struct comparison *comparison);

/* Bencher Metric Format, and what github-action-benchmark calls customSmallerIsBetter. The caller
 * releases them. */
json_t *bencher_json(const struct comparison *comparison);
json_t *github_benchmark_json(const struct comparison *comparison);
