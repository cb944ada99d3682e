/* The stored forms of the records: strict JSON with a format version. Later versions only add
 * members. The caller releases the documents that these functions return. */
#pragma once

#include "results/comparison.h"
#include "support/record.h"

#define RESULTS_FORMAT "hitmask-results"
#define RESULTS_VERSION 1
#define COMPARISON_FORMAT "hitmask-comparison"
#define COMPARISON_VERSION 1
#define MAX_SHARDS 10000

extern const struct record results_record, result_record, stress_series_record;

/* The results must be ranked. */
json_t *results_to_json(const struct results *results);

/* Writes that document a row at a time, since all of it can take many times the rows' memory. */
void results_print(const struct results *results, FILE *file);

/* Adds one of our documents, or a hyperfine export, to the results. On failure they are as they
 * were. `name` is for messages. */
bool results_from_json(struct results *results, json_t *document, const char *name,
                       struct error *error);

json_t *comparison_to_json(const struct comparison *comparison);

/* Head's rows as a result file, to be a later comparison's base. */
json_t *baseline_to_json(const struct comparison *comparison);

bool is_comparison(const json_t *document);

/* `comparison` starts as zeros. */
bool comparison_from_json(struct comparison *comparison, json_t *document, const char *name,
                          struct error *error);

/* ---- The one step that brings what an older release stored up to date, as it is read ---- */

void migrate_results(struct results *results);
void migrate_comparison(struct comparison *comparison, const json_t *document);
