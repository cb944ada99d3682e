#include "rwlock.h"

#include <pthread.h>

/* Threads that wait for any lock sleep on this one condition. Each takes the mutex before it
 * releases the GIL, so a wake-up cannot slip in between its test of a lock and its sleep. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t released = PTHREAD_COND_INITIALIZER;
static size_t sleepers;
static uint64_t taken;

/* Writers share this while they work without the GIL, and a fork takes it for itself. */
static pthread_rwlock_t fork_lock = PTHREAD_RWLOCK_INITIALIZER;
static unsigned forks;

static void before_fork(void)
{
    pthread_rwlock_wrlock(&fork_lock);
}

static void after_fork_in_parent(void)
{
    pthread_rwlock_unlock(&fork_lock);
}

/* The threads that held locks, or waited for them, do not exist in the child. */
static void after_fork_in_child(void)
{
    pthread_rwlock_init(&fork_lock, NULL);
    pthread_mutex_init(&mutex, NULL);
    pthread_cond_init(&released, NULL);
    sleepers = 0;
    taken++;
    forks++;
}

bool rwlock_register_at_fork(void)
{
    return pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child) == 0 ||
           PyErr_NoMemory();
}

PyThreadState *writer_release_gil(void)
{
    PyThreadState *thread = PyEval_SaveThread();
    pthread_rwlock_rdlock(&fork_lock);
    return thread;
}

void writer_take_gil(PyThreadState *thread)
{
    pthread_rwlock_unlock(&fork_lock);
    PyEval_RestoreThread(thread);
}

static void wait_for_a_release(void)
{
    sleepers++;
    pthread_mutex_lock(&mutex);
    PyThreadState *thread = PyEval_SaveThread();
    pthread_cond_wait(&released, &mutex);
    pthread_mutex_unlock(&mutex);
    PyEval_RestoreThread(thread);
    sleepers--;
}

static void wake_sleepers(void)
{
    if (sleepers == 0)
        return;
    pthread_mutex_lock(&mutex);
    pthread_cond_broadcast(&released);
    pthread_mutex_unlock(&mutex);
}

void rwlock_lock_upgradable(struct rwlock *lock)
{
    if (lock->forks != forks)
        *lock = (struct rwlock){.forks = forks};
    for (const uint64_t ticket = lock->next_ticket++; lock->serving != ticket;)
        wait_for_a_release();
    taken++;
}

void rwlock_upgrade(struct rwlock *lock)
{
    while (lock->readers > 0)
        wait_for_a_release();
    taken++;
}

void rwlock_unlock(struct rwlock *lock)
{
    lock->serving++;
    wake_sleepers();
}

void rwlock_downgrade(struct rwlock *lock)
{
    lock->readers++;
    rwlock_unlock(lock);
}

void rwlock_unlock_read(struct rwlock *lock)
{
    if (--lock->readers == 0)
        wake_sleepers();
}

uint64_t rwlock_acquisitions(void)
{
    return taken;
}

void rwlock_relock(struct rwlock *lock, bool writes)
{
    if (writes)
        lock->serving--;
    else
        lock->readers++;
}
