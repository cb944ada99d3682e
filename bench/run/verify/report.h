/* Prints a failure so that a person can read it and a shell can replay it. */
#ifndef RUN_VERIFY_REPORT_H
#define RUN_VERIFY_REPORT_H

#include "run/verify/check.h"
#include "run/verify/verify.h"

/* Also saves the scenario's map and rows as files, and warns if it cannot. */
void report_failure(const struct verify_options *options, uint64_t number,
                    const struct scenario *scenario, const struct fault *fault, FILE *out);

#endif
