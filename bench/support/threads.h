/* Shares work out among threads that stay for the next piece. */
#pragma once

#include <stddef.h>

#include "support/error.h"

#define MOST_THREADS 256

/* Calls `work` once for each share, on up to `threads` threads at a time, the caller's among them.
 * Each takes the next share when it is free, and none is waited for until it has taken one. So a
 * thread that gets no core costs nothing, where a barrier would wait for it.
 *
 * It is for one caller at a time. It allocates, and can fail, only while it starts new threads. */
bool threads_share(int threads, size_t shares, void (*work)(void *context, size_t share),
                   void *context, struct error *error);
