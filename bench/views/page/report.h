/* Results as one HTML page, which needs no other file and no network. */
#pragma once

#include "results/comparison.h"
#include "results/illustration.h"

/* The results must be ranked. "-" is standard output. */
bool report_write_html(const struct results *results, const struct illustrations *illustrations,
                       const char *path, struct error *error);

/* The gate's page. The caller finds any failed write when it closes the file. */
void write_comparison_page(FILE *file, const struct comparison *comparison);
