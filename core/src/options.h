#ifndef HM_OPTIONS_H
#define HM_OPTIONS_H

#include <string.h>

#include "hitmask.h"

/* Copies a caller's options, which may be NULL, over `defaults`. Returns false if they start with
 * another size, and so come from another version of the header. */
static inline bool read_options(void *defaults, uint32_t size, const void *given)
{
    if (given && memcmp(given, &size, sizeof size) != 0)
        return false;
    if (given)
        memcpy(defaults, given, size);
    return true;
}

#endif
