/* What `compare` says to a worker, which is `PROGRAM compare --worker`. The two may be different
 * builds, but must speak one version. Unknown members are ignored.
 *
 * Each request is a JSON object on one line of the worker's standard input, and gets one line on
 * its standard output. The worker exits with 0 at the end of its input.
 *
 *   "request"  with                          reply
 *   hello      version: the gate's           format, version: the worker's
 *   examine    settings                      results: a result file with this one row
 *   open       settings, padding (bytes)     backend, checksum, items (in one call)
 *   run        calls                         seconds
 *   count      nothing                       items, which it answered in MEASURED_LOOP
 *   close      nothing                       nothing
 *
 * A worker adds its "warnings", a list of texts, to a reply in place of printing them. The gate
 * gives each once, whichever worker had it.
 *
 * The last three work on the open case. `settings` leaves out those at their defaults, so that an
 * older worker is not troubled by a new setting. In place of any reply may come
 * {"unsupported": WHY}, for a case that the worker does not know or do, or {"error": WHY}.
 * Beside an error, "no_room" is true if the map was read and the case's rows do not fit on it. */
#pragma once

#include "support/error.h"

#define PROTOCOL_FORMAT "hitmask-worker"
#define PROTOCOL_VERSION 2

/* The function that callgrind is told to count. See probe.h. */
#define MEASURED_LOOP "hitmask_measured_loop"

/* The worker's end: answers requests until standard input ends. */
bool worker_serve(struct error *error);
