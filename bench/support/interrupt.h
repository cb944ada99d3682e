/* Ctrl-C and SIGTERM as a request to stop, so that a command can keep what it has measured. */
#pragma once

#include <stdbool.h>

/* From here on the first signal only makes interrupted() true, and a second ends the program. A
 * read, write or wait goes on after the signal, but poll and sleep return with EINTR. */
void interrupt_catch(void);

/* For a forked copy, which may get each signal twice: from the terminal, and from its parent. */
void interrupt_catch_in_copy(void);

bool interrupted(void);
