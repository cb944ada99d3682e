/* Calls an engine with its arrays between guard pages, so that it cannot stray unnoticed. */
#pragma once

#include "engines/checker/scenario.h"
#include "engines/session.h"

#define GUARD_MAX_ANSWERS (1 << 18) /* in one column */

/* The pages of one thread. Each column has a room there, with forbidden pages on either side. */
uint8_t *guard_create(void);
void guard_destroy(uint8_t *guard);

/* While this is on, a crash inside guard_run is reported and does not end the process. */
void guard_catch_crashes(bool on);

struct guarded_call {
    const struct session *session;
    const struct row *rows; /* `batch.count` of them */
    /* Its inputs are ignored. Its answers are ordinary arrays, which are copied to and fro. */
    hm_batch batch;
    hm_status status;
};

/* Sets `status` and `batch.found`. `random` chooses where the arrays lie. Returns NULL, or a static
 * phrase that says what the engine did wrong. */
const char *guard_run(uint8_t *guard, struct guarded_call *call, struct random *random);
