/* Keeps OpenMP's environment variables from changing, unseen, what a run measures. */
#pragma once

/* How many of `wanted` threads a parallel region will get. It stops OMP_DYNAMIC and
 * OMP_MAX_ACTIVE_LEVELS from taking any away, but OMP_THREAD_LIMIT is not ours to lift. */
int threads_granted(int wanted);

/* Under OMP_PROC_BIND or OMP_PLACES, the main thread starts out bound to one core, and a process
 * that it starts would inherit that. This gives it back the cores of all the places. */
void threads_unbind(void);
