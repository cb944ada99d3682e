/* Prints a failure so that a person can read it and a shell can replay it. */
#ifndef VERIFY_REPORT_H
#define VERIFY_REPORT_H

#include "verify/check.h"
#include "verify/verify.h"

/* Also saves the scenario's map and rows as files, and warns if it cannot. */
void report_failure(const struct verify_options *options, uint64_t number,
                    const struct scenario *scenario, const struct fault *fault, FILE *out);

#endif
