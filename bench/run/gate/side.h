/* One of the two programs under comparison, spoken to as protocol.h says. */
#pragma once

#include "run/gate/child.h"
#include "run/gate/judge.h"

/* Starts as zeros, with the first four set. */
struct gate_side {
    enum side_name name;
    const char *program;
    const char *plugin; /* answers in place of each case's own engine; or NULL */
    double timeout;     /* seconds */

    /* Only cases that name a plug-in get it, since the others are the library's rows beside it. */
    bool plugin_replaces_only;
    struct child child;
    bool unsupported; /* the last request failed because the worker does not do the case */
};

/* Starts a fresh worker, unless one is running. `wrapper` is the start of its command line and ends
 * with NULL; or it is NULL. */
bool side_start(struct gate_side *side, const char *const *wrapper, struct error *error);

/* Ends the worker. A bad exit is a failure of the comparison if it is head's, else a note. */
void side_stop(struct gate_side *side, struct comparison *comparison);

/* Records a failed request in the finding: as failed if it was head's, and as inconclusive if it
 * was base's or the gate was interrupted. */
void side_blame(const struct gate_side *side, struct finding *finding, const struct error *error);

/* The requests. After a crash or a hang, the worker is no longer running. */

/* Sets the side's row in the finding, and its run. */
bool side_examine(struct gate_side *side, struct finding *finding, struct run *run,
                  struct error *error);

struct open_reply {
    const char *backend;
    uint64_t checksum;
    double items; /* in one call */
};

bool side_open(struct gate_side *side, const struct bench_case *work, size_t padding,
               struct open_reply *opened, struct error *error);
bool side_run(struct gate_side *side, uint64_t calls, double *seconds, struct error *error);
bool side_count(struct gate_side *side, double *items, struct error *error);
bool side_close(struct gate_side *side, struct error *error);
