/* Records as one flat table of CSV, for pandas or a spreadsheet. */
#pragma once

#include <stdio.h>

#include "results/results.h"

/* A line for each row, with lengths in its user's unit and rates in percent; and one for each size
 * of a stress scene and each of hyperfine's commands. The results must be ranked. */
void write_results_csv(FILE *file, const struct results *results);

/* A line for each case of what comparison_to_json() made, which this releases. */
void write_comparison_csv(FILE *file, json_t *comparison);
