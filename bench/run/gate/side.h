/* One of the two programs under comparison, spoken to as protocol.h says. */
#pragma once

#include "run/gate/child.h"
#include "run/gate/judge.h"

/* Starts as zeros, with the first four set. */
struct gate_side {
    enum side_name name;
    const char *program; /* NULL for a side that is not run */
    const char *plugin;  /* answers in place of each case's own engine; or NULL */
    double timeout;      /* seconds */

    /* Only cases that name a plug-in get it, since the others are the library's rows beside it. */
    bool plugin_replaces_only;
    struct child child;
    enum {
        FAULT_NONE,
        FAULT_UNSUPPORTED, /* the worker does not do the case */
        FAULT_NO_ROOM,     /* the case's queries or agents do not fit on its map */
        FAULT_REFUSED,     /* it replied with another error */
        FAULT_DIED         /* it crashed, hung, did not keep to the protocol or was interrupted */
    } fault;               /* of the last request */
    struct error error;    /* the same, in words */
};

/* Starts a fresh worker, unless one is running. `wrapper` is the start of its command line and ends
 * with NULL; or it is NULL. */
bool side_start(struct gate_side *side, const char *const *wrapper);

/* Ends the worker. A bad exit is a failure of the comparison if it is head's, else a note. */
void side_stop(struct gate_side *side, struct comparison *comparison);

/* Records the side's fault, if it has one: as failed if it is head's, and as inconclusive if it is
 * base's or the gate was interrupted. */
void side_blame(const struct gate_side *side, struct finding *finding);

/* If the rules ask for it, has callgrind count the instructions of the measured loop, and fills in
 * the count and its backend in each row that the side has. A backend that Valgrind cannot run gets
 * none. Fails if callgrind cannot count this program at all. */
bool count_instructions(struct gate_side *side, struct comparison *comparison, struct error *error);

/* The requests. After a crash or a hang, the worker is no longer running. */

/* Sets the side's row in the finding, and its run. */
bool side_examine(struct gate_side *side, struct finding *finding, struct run *run);

struct open_reply {
    const char *backend;
    uint64_t checksum;
    double items; /* in one call */
};

bool side_open(struct gate_side *side, const struct bench_case *work, size_t padding,
               struct open_reply *opened);
bool side_run(struct gate_side *side, uint64_t calls, double *seconds);
bool side_count(struct gate_side *side, double *items);
bool side_close(struct gate_side *side);

/* Finds fault with what a side has replied, and is false. */
bool side_reject(struct gate_side *side, const char *why);
