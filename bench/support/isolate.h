/* Runs code that may crash or hang in a copy of this process, so that the program outlives it. */
#pragma once

#include "support/json.h"

/* Until this is called, isolate() runs its work in the process itself. So it does if a library has
 * started threads, which a copy would lack. A suspect hangs if it takes over `seconds`. */
void isolation_begin(double seconds);

struct isolated_outcome {
    json_t *reply;     /* the last that the work gave, for the caller to release; or NULL */
    size_t suspect;    /* the last that it named; SIZE_MAX if none */
    const char *cause; /* "crashed (Segmentation fault)"; NULL if it is done */
    bool hung;
};

/* Nothing that `work` changes in memory can be relied on afterwards. Its warnings are not printed.
 */
struct isolated_outcome isolate(void (*work)(void *context), void *context);

/* For the work to call. The clock runs from a suspect's naming until the next, or until it is
 * cleared. */
void isolated_suspect(size_t number);
void isolated_clear(void);

/* Gives an object or a list as the reply, in place of any earlier one, and releases it. */
void isolated_reply(json_t *reply);
