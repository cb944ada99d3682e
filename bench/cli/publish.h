/* Where results go: the terminal, and the files that the user names. */
#pragma once

#include "cli/command.h"
#include "model/cases.h"
#include "results/comparison.h"

/* --json, --csv, --markdown and --html; and those with the gate's own formats and --save. */
extern const struct option_group publish_options, publish_gate_options;

/* --all, for the commands that give advice. */
extern const struct option_group terminal_options;

/* How many of the file options are given, and what --save names or NULL. */
size_t publish_file_count(void);
const char *publish_baseline_path(void);

/* Fails now if a file could not be written later, or is one that the cases read. They may be NULL.
 */
bool publish_check(const struct cases *cases, struct error *error);

/* Ranks the results and writes them. The terminal gets its table unless a file is "-". A file that
 * cannot be written does not stop the others. The status is EXIT_BAD_INPUT if that happened or a
 * case failed, else EXIT_INCONCLUSIVE if a run was interrupted, else EXIT_CHECK_FAILED if the job
 * is whole and no setting meets a given budget. */
enum exit_status publish(struct results *results, struct error *error);

/* The same for a comparison. Once the files are written, the status is its outcome. */
enum exit_status publish_comparison(const struct comparison *comparison);

/* Writes only the file of --save, from a comparison that has no base. */
enum exit_status publish_baseline(const struct comparison *comparison, struct error *error);
