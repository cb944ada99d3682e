/* An output file that is replaced whole or left as it was. */
#pragma once

#include <stdio.h>

#include "support/error.h"

struct output {
    FILE *file;       /* write here; output_close finds any failed write */
    const char *name; /* for messages */
    const char *path; /* past any symbolic links */
    const char *temporary;
};

/* "-" is standard output. A device or fifo is written in place, and a symbolic link is followed.
 * `path` must outlive the output. On failure there is nothing to close. */
bool output_open(struct output *output, const char *path, struct error *error);

/* Marks a file as one that the run has read, so that output_open refuses to replace it. `path` may
 * be NULL. */
void output_spare(const char *path);

/* Whether writing to `path`, which may be NULL, would replace a file that holds something. */
bool output_would_replace(const char *path);

/* A new name for partial results: "a.partial.json" for "a.json", then "a.partial-2.json". */
const char *output_beside(const char *path);

/* Puts the new file in place, unless a write failed. Either way the output is closed. */
bool output_close(struct output *output, struct error *error);

/* Fails if a write to standard output has failed. */
bool output_flush(struct error *error);

/* Closes the output and leaves the older file. Harmless on one that is zeroed or closed. */
void output_discard(struct output *output);

/* Whether the file of `--option` could be opened, so that a long run can fail before it starts. It
 * also fails if another option has claimed that file under any name. `path` may be NULL. */
bool output_claim(const char *option, const char *path, struct error *error);

/* Whether a claimed file is standard output, so that nothing else may be printed there. */
bool output_stdout_is_claimed(void);
