/* A process that answers each line of JSON with another, and that may crash or hang. */
#pragma once

#include <sys/types.h>

#include "support/json.h"

/* Starts as zeros. */
struct child {
    pid_t pid; /* 0 when it is not running */
    int input, output;
    double timeout; /* seconds, for a reply or for its exit */
};

/* `words` is the command line, and ends with NULL. */
bool child_start(struct child *child, const char *const *words, double timeout,
                 struct error *error);

/* Releases `request`, and returns an object that the caller releases. If there is no such reply in
 * time, or the gate is interrupted, the child is ended and the result is NULL. */
json_t *child_ask(struct child *child, json_t *request, struct error *error);

/* Ends its input, and fails unless it exits with 0 in time. Harmless if it is not running. */
bool child_stop(struct child *child, struct error *error);
