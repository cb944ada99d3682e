/* A suite: a JSON file that lists cases, as grids (see cases.h).
 *
 *   {"format": "hitmask-suite", "version": 1, "defaults": GRID, "cases": [GRID, ...]}
 */
#pragma once

#include "model/cases.h"

/* The files of data/suites, built into the program. */
extern const struct embedded_file built_in_suites[];

/* Reads a built-in suite or a file, and returns a JSON array of its grids, which the caller
 * releases. They are checked, have the defaults filled in, and name files as seen from the working
 * directory. NULL on failure. */
json_t *suite_load(const char *name, struct error *error);

/* The same for a document. `folder` goes before its files' names, and is "" or ends in '/'. */
json_t *suite_grids(json_t *document, const char *folder, struct error *error);
