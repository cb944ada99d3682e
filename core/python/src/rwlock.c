#include "rwlock.h"

#include <pthread.h>
#include <stdatomic.h>

/* Threads that wait for any lock sleep on this one condition. Each takes the mutex before it
 * releases the GIL, so a wake-up cannot slip in between its test of a lock and its sleep. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t released = PTHREAD_COND_INITIALIZER;
static size_t sleepers;
static uint64_t taken;
static unsigned forks;
static atomic_int writers; /* that are at work without the GIL */

/* Once Python is exiting, other threads never get the GIL again, and so never unlock. A finaliser
 * waits until they have stopped writing, and then has the lock to itself. */
static void take_over(struct rwlock *lock)
{
    while (writers > 0)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    lock->serving = lock->next_ticket - 1;
    lock->readers = 0;
}

static void wait_for_a_release(struct rwlock *lock)
{
    if (!Py_IsInitialized()) {
        take_over(lock);
        return;
    }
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
        wait_for_a_release(lock);
    taken++;
}

void rwlock_upgrade(struct rwlock *lock)
{
    while (lock->readers > 0)
        wait_for_a_release(lock);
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

void rwlock_lock_read(struct rwlock *lock)
{
    rwlock_lock_upgradable(lock);
    rwlock_downgrade(lock);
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

/* ---- Forks ---------------------------------------------------------------------------------- */

struct rwlock fork_lock;

PyThreadState *writer_release_gil(void)
{
    rwlock_lock_read(&fork_lock);
    writers++;
    return PyEval_SaveThread();
}

void writer_take_gil(PyThreadState *thread)
{
    writers--;
    PyEval_RestoreThread(thread);
    rwlock_unlock_read(&fork_lock);
}

/* False during a fork that began before the module was imported. */
static _Thread_local bool has_run_before_fork;

static PyObject *before_fork(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    rwlock_lock_upgradable(&fork_lock);
    rwlock_upgrade(&fork_lock);
    has_run_before_fork = true;
    Py_RETURN_NONE;
}

static PyObject *after_fork_in_parent(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    if (has_run_before_fork)
        rwlock_unlock(&fork_lock);
    Py_RETURN_NONE;
}

/* The threads that held locks, or waited for them, do not exist in the child. */
static PyObject *after_fork_in_child(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing))
{
    pthread_mutex_init(&mutex, NULL);
    pthread_cond_init(&released, NULL);
    sleepers = 0;
    taken++;
    forks++;
    Py_RETURN_NONE;
}

/* Unlike pthread_atfork's, these hooks may release the GIL, which a writer needs to finish. */
bool rwlock_register_at_fork(void)
{
    static PyMethodDef hooks[] = {{"before", before_fork, METH_NOARGS, NULL},
                                  {"after_in_parent", after_fork_in_parent, METH_NOARGS, NULL},
                                  {"after_in_child", after_fork_in_child, METH_NOARGS, NULL}};
    PyObject *keywords = Py_BuildValue(
        "{sNsNsN}", hooks[0].ml_name, PyCFunction_New(&hooks[0], NULL), hooks[1].ml_name,
        PyCFunction_New(&hooks[1], NULL), hooks[2].ml_name, PyCFunction_New(&hooks[2], NULL));
    PyObject *function = keywords ? import_name("os", "register_at_fork") : NULL;
    PyObject *done = function ? PyObject_VectorcallDict(function, NULL, 0, keywords) : NULL;
    Py_XDECREF(keywords);
    Py_XDECREF(function);
    Py_XDECREF(done);
    return done != NULL;
}
