/* Records in the formats that have one function each. Results must be ranked. The caller finds any
 * failed write when it closes the file. */
#pragma once

#include "model/illustration.h"
#include "results/comparison.h"
#include "views/table.h"

/* One HTML page, which needs no other file and no network. */
void write_results_page(FILE *file, const struct results *results,
                        const struct illustrations *illustrations);
void write_comparison_page(FILE *file, const struct comparison *comparison);

/* One flat table, for pandas or a spreadsheet. Results have a line for each row, with lengths in
 * its user's unit and rates in percent; and one for each size of a stress scene and each of
 * hyperfine's commands. A comparison has one for each case. */
void write_results_csv(FILE *file, const struct results *results);
void write_comparison_csv(FILE *file, const struct comparison *comparison);

void view_comparison(struct view *view, const struct comparison *comparison);
void write_junit(FILE *file, const struct comparison *comparison);

/* Bencher Metric Format, and what github-action-benchmark calls customSmallerIsBetter. The caller
 * releases them. */
json_t *bencher_json(const struct comparison *comparison);
json_t *github_benchmark_json(const struct comparison *comparison);

/* Prints queries or answers on standard output as cells of CSV that read back the same, and NaN as
 * an empty cell. Unless `world` is NULL, frame_convert_row first turns them into its coordinates,
 * for a body of `size`. */
void print_cells(const struct column *columns, size_t count, double *values,
                 const struct map *world, double size);
