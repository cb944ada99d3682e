/* How the program tells its user of errors and warnings. */
#pragma once

#include <stddef.h>

#include "maps/text/error.h"

/* Prints "hitmask: ..." on standard error. */
void error_print(const struct error *error);

/* Prints "hitmask: warning: ..." on standard error and remembers it, unless the same words have
 * been printed before. For the main thread only. */
void warning(const char *format, ...) PRINTF_LIKE(1, 2);

/* The run's warnings in order, without the prefix. Each lasts until warnings_forget, after which it
 * may be given again. */
const struct texts *warnings_given(void);
void warnings_forget(void);

/* While they are muted, warnings are remembered and not printed. */
void warnings_mute(bool mute);
