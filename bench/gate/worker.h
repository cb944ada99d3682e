/* The end of protocol.h that does the work. */
#ifndef GATE_WORKER_H
#define GATE_WORKER_H

#include "support/error.h"

/* Answers requests until standard input ends. */
bool worker_serve(struct error *error);

#endif
