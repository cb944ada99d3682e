/* A read-write lock that serves threads in the order of their coming. The GIL guards its members,
 * and a thread that must wait releases the GIL. In a forked child every lock starts unlocked.
 *
 * No Python code may run while a thread holds it, and no Python object may be made or dropped: a
 * finaliser that used the same mask would wait for ever. */
#pragma once

#include "binding.h"

/* All zeros is unlocked. */
struct gate {
    uint64_t next_ticket,
        serving; /* the thread with ticket `serving` has entered, or is about to */
    size_t readers;
    unsigned forks; /* how many forks the process had been through when it was last used */
};

/* For the module's start. */
bool gates_init(void);

/* Keeps every other thread from entering. Earlier readers may still be at work. */
void gate_enter(struct gate *gate);
/* After entering, waits for those readers. The thread may then write. */
void gate_drain(struct gate *gate);
void gate_leave(struct gate *gate);

/* Leaves as a reader, so that no writer can come between. */
void gate_start_reading(struct gate *gate);
void gate_stop_reading(struct gate *gate);

/* A count that changes whenever any thread takes any lock. If it has not changed since a thread
 * let go of a lock, gate_resume takes that back, ahead of those who are waiting. */
uint64_t gates_taken(void);
void gate_resume(struct gate *gate, bool writes);

/* PyEval_SaveThread and PyEval_RestoreThread for a writer. A fork waits until it is done, so that
 * the child inherits nothing half written. */
PyThreadState *writer_release_gil(void);
void writer_take_gil(PyThreadState *thread);
