/* Result files: strict JSON with a format version. Later versions only add members. */
#ifndef RESULTS_STORE_H
#define RESULTS_STORE_H

#include "results/result.h"

#define RESULTS_FORMAT "hitmask-results"
#define RESULTS_VERSION 1
#define MAX_SHARDS 10000

/* The results must be ranked. The caller releases the document. */
json_t *results_to_json(const struct results *results);

/* Adds one of our documents, or a hyperfine export, to the results. On failure they are as they
 * were. `name` is for messages. */
bool results_from_json(struct results *results, json_t *document, const char *name,
                       struct error *error);

/* The same from a file; "-" is standard input. */
bool results_read(struct results *results, const char *path, struct error *error);

#endif
