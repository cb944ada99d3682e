/* The library cannot be stopped in the middle of a call. So one that may be long is set aside: it
 * runs in another thread, while the main thread waits for it where Ctrl-C can end the wait. */
#pragma once

#include "binding.h"

/* Whether to set aside work that may take this many nanoseconds. It needs no GIL. */
bool is_long(double nanoseconds);

/* Sets aside a call of one of the module's functions, within which nothing is long. The caller must
 * hold no lock. */
PyObject *call_aside(const char *name, PyObject *arguments);
