/* A fair read-write lock: threads get it in the order in which they ask. A thread first takes it in
 * upgradable mode, and then upgrades to write, downgrades to read, or unlocks. The GIL guards its
 * members, and a thread that must wait releases the GIL. In a forked child every lock starts
 * unlocked.
 *
 * No Python code may run while a thread holds it, and no Python object may be made or dropped: a
 * finaliser that used the same mask would deadlock. */
#pragma once

#include "binding.h"

/* All zeros is unlocked. */
struct rwlock {
    uint64_t next_ticket, serving; /* a ticket lock, for the upgradable mode */
    size_t readers;
    unsigned forks; /* the process's count of forks when the lock was last used */
};

/* Takes the lock in upgradable mode. That keeps out writers and new readers, but earlier readers
 * may still be at work. */
void rwlock_lock_upgradable(struct rwlock *lock);
/* Waits for those readers. The thread may then write. */
void rwlock_upgrade(struct rwlock *lock);
/* Unlocks from upgradable or write mode. */
void rwlock_unlock(struct rwlock *lock);

void rwlock_lock_read(struct rwlock *lock);
/* Turns upgradable or write mode into read mode, with no writer in between. */
void rwlock_downgrade(struct rwlock *lock);
void rwlock_unlock_read(struct rwlock *lock);

/* A count that changes whenever any thread takes any lock. If it has not changed since a thread
 * unlocked, rwlock_relock undoes that unlocking, ahead of the threads that are waiting. */
uint64_t rwlock_acquisitions(void);
void rwlock_relock(struct rwlock *lock, bool writes);

/* A fork takes this in write mode, so that the child inherits nothing half written. A thread that
 * writes without the GIL holds it in read mode, and takes it after every other lock. */
extern struct rwlock fork_lock;

/* Call it once, on import. */
bool rwlock_register_at_fork(void);

/* PyEval_SaveThread and PyEval_RestoreThread, with fork_lock held between them. */
PyThreadState *writer_release_gil(void);
void writer_take_gil(PyThreadState *thread);
