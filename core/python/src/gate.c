#include "gate.h"

bool gate_init(struct gate *gate)
{
    *gate = (struct gate){PyThread_allocate_lock(), PyThread_allocate_lock(), 0};
    return (gate->turn && gate->busy) || PyErr_NoMemory();
}

void gate_discard(struct gate *gate)
{
    if (gate->turn)
        PyThread_free_lock(gate->turn);
    if (gate->busy)
        PyThread_free_lock(gate->busy);
}

static void acquire(PyThread_type_lock lock)
{
    if (PyThread_acquire_lock(lock, NOWAIT_LOCK))
        return;
    PyThreadState *thread = PyEval_SaveThread();
    PyThread_acquire_lock(lock, WAIT_LOCK);
    PyEval_RestoreThread(thread);
}

void gate_enter(struct gate *gate)
{
    acquire(gate->turn);
}

void gate_drain(struct gate *gate)
{
    if (gate->readers == 0)
        return;
    acquire(gate->busy);
    PyThread_release_lock(gate->busy);
}

void gate_leave(struct gate *gate)
{
    PyThread_release_lock(gate->turn);
}

void gate_start_reading(struct gate *gate)
{
    if (gate->readers++ == 0)
        acquire(gate->busy);
    gate_leave(gate);
}

void gate_stop_reading(struct gate *gate)
{
    if (--gate->readers == 0)
        PyThread_release_lock(gate->busy);
}
