/* Where results go: the terminal, and the files that the user names. */
#ifndef CLI_PUBLISH_H
#define CLI_PUBLISH_H

#include "cli/command.h"
#include "results/result.h"

/* --json, --markdown and --html. */
extern const struct option_group publish_options;

/* Fails now if a file could not be written later. */
bool publish_check(struct error *error);

/* Ranks the results and writes them. The terminal gets its table unless a file is "-". A file that
 * cannot be written does not stop the others. The status is EXIT_BAD_INPUT if that happened or a
 * case failed, else EXIT_CHECK_FAILED if the job is whole and no setting meets a given budget. */
enum exit_status publish(struct results *results, struct error *error);

#endif
