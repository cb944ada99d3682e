/* Holds the library, or a plug-in, against the classic loops on random edge cases. */
#pragma once

#include <stdio.h>

#include "engines/checker/check.h"

struct verify_options {
    uint64_t seed;
    /* A case is one map, one setting and one batch, and depends only on the seed and its number. */
    uint64_t first_case;
    /* The run ends at the first of these that it meets; 0 is no limit. */
    uint64_t cases, queries;
    double seconds;
    int threads;
    const char *kind;        /* only the cases of this kind, which must exist; or NULL */
    const hm_plugin *plugin; /* what to check, or NULL for the library */
    const char *plugin_path; /* for the commands that replay a failure */
    const char *program;     /* likewise */
    const char *folder;      /* where a failure's files go, or NULL for a new temporary folder */
};

enum verify_result {
    VERIFY_PASSED,
    VERIFY_FAILED,  /* an answer was wrong */
    VERIFY_NOT_RUN, /* out of memory, or the plug-in supports no case; see the error */
};

/* Prints what was checked to `out`, or else the first failure, shrunk, and how to replay it. */
enum verify_result verify(const struct verify_options *options, FILE *out, struct error *error);

/* ---- Its parts ---- */

/* Replaces a failing scenario with the smallest that it can find, and leaves that one's fault. */
void shrink_scenario(struct checker *checker, struct scenario *scenario);

/* Prints a failure so that a person can read it and a shell can replay it. Also saves the
 * scenario's map and rows as files, and warns if it cannot. */
void report_failure(const struct verify_options *options, uint64_t number,
                    const struct scenario *scenario, const struct fault *fault, FILE *out);
