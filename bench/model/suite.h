/* A suite: a JSON file that lists cases, as grids (see grid.h).
 *
 *   {"format": "hitmask-suite", "version": 1, "defaults": GRID, "cases": [GRID, ...]}
 */
#pragma once

#include "model/cases.h"

/* The files of data/suites, built into the program. */
extern const struct embedded_file built_in_suites[];

/* A scratch list of its grids. They are checked, have the defaults filled in, and name files as
 * seen from the working directory. */
struct suite ITEMS_OF(struct grid);

/* Reads a built-in suite or a file. */
bool suite_load(const char *name, struct suite *suite, struct error *error);

/* The same for a document, whose entries it changes. `folder` goes before its files' names, and is
 * "" or ends in '/'. */
bool suite_from_json(json_t *document, const char *folder, struct suite *suite,
                     struct error *error);
