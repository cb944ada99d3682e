/* The end of protocol.h that does the work. */
#ifndef RUN_GATE_WORKER_H
#define RUN_GATE_WORKER_H

#include "support/error.h"

/* Answers requests until standard input ends. */
bool worker_serve(struct error *error);

#endif
