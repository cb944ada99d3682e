/* A lock that many readers share, or one writer has. A thread that must wait lets go of the GIL.
 *
 * No Python code may run between entering and leaving, and no Python object may be made or dropped:
 * a finaliser that used the same mask would wait for ever. */
#pragma once

#include "binding.h"

struct gate {
    PyThread_type_lock turn; /* held by the one thread that has entered */
    PyThread_type_lock busy; /* held while there are readers */
    size_t readers;          /* guarded by the GIL */
};

/* On failure too, the gate must be discarded. */
bool gate_init(struct gate *gate);
void gate_discard(struct gate *gate);

/* Keeps every other thread from entering. Earlier readers may still be at work. */
void gate_enter(struct gate *gate);
/* After entering, waits for those readers. The thread may then write. */
void gate_drain(struct gate *gate);
void gate_leave(struct gate *gate);

/* Leaves as a reader, so that no writer can come between. */
void gate_start_reading(struct gate *gate);
void gate_stop_reading(struct gate *gate);
